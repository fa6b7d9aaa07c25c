//! Learning from games that have been played.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::chess_evaluation::{UNIT, material};
use rookroll_ai::training::chess_inputs::{self as inputs, Inputs};
use rookroll_core::cpu::{Cpu, Task};

use super::example::Example;
use crate::model::Model;

/// A lesson has so many batches of examples.
const BATCHES: usize = 600;
const BATCH: usize = 1_000;

/// Learning from examples that are drawn at random from some stages.
pub(super) struct Lesson<'a> {
    pub(super) model: Model<'a>,
    pub(super) stages: &'a [Vec<Example>],
    /// The learning rate at the start and at the end.
    pub(super) rates: [f32; 2],
    /// How hard the first layer is pulled to zero, for each unit of the learning rate.
    pub(super) decay: f32,
    pub(super) rng: &'a mut ChaCha8Rng,
}

impl Task for Lesson<'_> {
    /// The root of the mean squared error.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        let Self { mut model, stages, rates: [first, last], decay, rng } = self;
        model.shrink(1.0 - (first + last) / 2.0 * BATCHES as f32 * decay);
        let mut draw = || {
            let examples = &stages[rng.random_range(0..stages.len())];
            examples[rng.random_range(0..examples.len())]
        };
        let mut squares = 0.0;
        for batch in 0..BATCHES {
            for example in std::iter::repeat_with(&mut draw).take(BATCH).collect::<Vec<_>>() {
                let Some(view) = example.view() else { continue };
                let (active, prior) = (Inputs::of(cpu, &view), material(&view) as f32 / UNIT);
                squares += f64::from(model.learn(active.as_slice(), inputs::head(&view), prior, example.target()));
            }
            model.optimiser.step(first + (last - first) * batch as f32 / BATCHES as f32);
        }
        (squares / (BATCHES * BATCH) as f64).sqrt()
    }
}
