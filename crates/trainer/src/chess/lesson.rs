//! Learning from records, and the error on those that are held out.

use rookroll_ai::training::nnue::Nnue;
use rookroll_core::cpu::{Cpu, Task};

use super::model::Model;
use super::sample::Sample;
use super::targets::Example;

/// A lesson has so many batches of records.
const BATCHES: usize = 625;
const BATCH: usize = 8_000;

/// Learning from the next records of a shuffled list, which starts again at its end. Drawing them at random would add
/// noise, as some would come twice before others came at all.
pub(super) struct Lesson<'a> {
    pub(super) model: Model<'a>,
    pub(super) examples: &'a [Example],
    /// The learning rate at the start and at the end.
    pub(super) rates: [f32; 2],
    /// How hard the weights are pulled back to the anchor's, for each unit of the learning rate.
    pub(super) decay: f32,
    pub(super) anchor: &'a [f32],
    /// How many lessons came before.
    pub(super) stage: u64,
}

impl Task for Lesson<'_> {
    /// The root of the mean squared error.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        let Self { mut model, examples, rates: [first, last], decay, anchor, stage } = self;
        let first_example = stage * (BATCHES * BATCH) as u64 % examples.len() as u64;
        let mut examples = examples[first_example as usize..].iter().chain(examples.iter().cycle());
        let mut squares = 0.0;
        for batch in 0..BATCHES {
            for example in examples.by_ref().take(BATCH) {
                squares += f64::from(model.learn(&Sample::new(cpu, example)));
            }
            model.step(first + (last - first) * batch as f32 / BATCHES as f32, decay, anchor);
        }
        (squares / (BATCHES * BATCH) as f64).sqrt()
    }
}

pub(super) struct HeldOut<'a> {
    pub(super) network: &'a Nnue,
    pub(super) examples: &'a [Example],
}

impl Task for HeldOut<'_> {
    /// The root of the mean squared error.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        let mut squares = 0.0;
        for example in self.examples {
            let sample = Sample::new(cpu, example);
            let error = sample.expected_points(self.network, &sample.accumulators(self.network)) - sample.target;
            squares += f64::from(error * error);
        }
        (squares / self.examples.len() as f64).sqrt()
    }
}
