//! Learning from records, and the error on those that are held out.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::chess_evaluation::{UNIT, evaluate_view, material};
use rookroll_ai::training::chess_inputs::{self as inputs, Inputs};
use rookroll_ai::training::{layers::Layers, logistic};
use rookroll_core::cpu::{Cpu, Task};

use super::record::{self, Record};
use crate::model::Model;

/// A lesson has so many batches of records.
const BATCHES: usize = 500;
const BATCH: usize = 4_000;

/// Learning from records that are drawn at random.
pub(super) struct Lesson<'a> {
    pub(super) model: Model<'a>,
    pub(super) records: &'a [Record],
    pub(super) score_weight: f32,
    /// The learning rate at the start and at the end.
    pub(super) rates: [f32; 2],
    /// How hard the first layer is pulled back to the anchor's, for each unit of the learning rate.
    pub(super) decay: f32,
    pub(super) anchor: &'a [f32],
    pub(super) rng: &'a mut ChaCha8Rng,
}

impl Task for Lesson<'_> {
    /// The root of the mean squared error.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        let Self { mut model, records, score_weight, rates: [first, last], decay, anchor, rng } = self;
        let mut squares = 0.0;
        for batch in 0..BATCHES {
            // Fetched in a loop of their own, the records' cache misses overlap.
            let drawn: Vec<Record> = (0..BATCH).map(|_| records[rng.random_range(0..records.len())]).collect();
            for record in &drawn {
                let view = record::board(record);
                let prior = material(&view) as f32 / UNIT;
                let target = target(record, score_weight);
                squares +=
                    f64::from(model.learn(Inputs::of(cpu, &view).as_slice(), inputs::head(&view), prior, target));
            }
            let rate = first + (last - first) * batch as f32 / BATCHES as f32;
            model.optimiser.step(rate);
            model.pull_towards(anchor, rate * decay);
        }
        (squares / (BATCHES * BATCH) as f64).sqrt()
    }
}

pub(super) struct HeldOut<'a> {
    pub(super) network: &'a Layers,
    pub(super) records: &'a [Record],
    pub(super) score_weight: f32,
}

impl Task for HeldOut<'_> {
    /// The root of the mean squared error.
    type Output = f64;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> f64 {
        let mut squares = 0.0;
        for record in self.records {
            let lead = evaluate_view(cpu, self.network, &record::board(record));
            let error = logistic(lead as f32 / UNIT) - target(record, self.score_weight);
            squares += f64::from(error * error);
        }
        (squares / self.records.len() as f64).sqrt()
    }
}

/// The mover's expected points: the TD(λ) return, blended with so much of the search's own score.
#[inline(always)]
fn target(record: &Record, score_weight: f32) -> f32 {
    let label = record::label(record);
    score_weight * logistic(f32::from(label.score) / UNIT) + (1.0 - score_weight) * label.td_return
}
