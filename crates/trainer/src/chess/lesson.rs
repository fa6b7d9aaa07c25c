//! Learning from records, and the error on those that are held out.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::nnue::Nnue;
use rookroll_core::cpu::{Cpu, Task};

use super::model::Model;
use super::sample::Sample;
use super::targets::Example;

/// A lesson has so many batches of records.
const BATCHES: usize = 625;
const BATCH: usize = 8_000;

/// Learning from records that are drawn at random.
pub(super) struct Lesson<'a> {
    pub(super) model: Model<'a>,
    pub(super) examples: &'a [Example],
    /// The learning rate at the start and at the end.
    pub(super) rates: [f32; 2],
    /// How hard the weights are pulled back to the anchor's, for each unit of the learning rate.
    pub(super) decay: f32,
    pub(super) anchor: &'a [f32],
    pub(super) rng: &'a mut ChaCha8Rng,
}

impl Task for Lesson<'_> {
    /// The root of the mean squared error.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        let Self { mut model, examples, rates: [first, last], decay, anchor, rng } = self;
        let mut squares = 0.0;
        for batch in 0..BATCHES {
            // Fetched in a loop of their own, the records' cache misses overlap.
            let drawn: Vec<Example> = (0..BATCH).map(|_| examples[rng.random_range(0..examples.len())]).collect();
            for example in &drawn {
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
