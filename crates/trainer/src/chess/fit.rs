//! Fitting the weights of the evaluation's terms to examples.

use rookroll_ai::training::chess_evaluation::{FULL_PHASE, FULL_SCALE, Weights, phase, scale};
use rookroll_ai::training::chess_terms::{self as terms, Tally};
use rookroll_ai::training::logistic;
use rookroll_core::cpu::Portable;
use rookroll_core::{Color, Position};

use super::self_play::{Example, SCALE};
use crate::adam::Adam;

const BATCH: usize = 1_024;
/// How hard each weight but the material's is pulled to zero, so that rare terms do not learn noise.
const SHRINK: f32 = 1e-6;

/// All that is known at the start: the usual values of the pieces.
pub(super) fn untrained() -> Adam {
    let mut weights = vec![0.0; 2 * terms::COUNT];
    for (pair, worth) in weights[2 * terms::MATERIAL.start..].chunks_mut(2).zip([100.0, 300.0, 300.0, 500.0, 900.0]) {
        pair.fill(worth);
    }
    Adam::new(weights, 3_000.0)
}

pub(super) fn rounded(optimiser: &Adam) -> Weights {
    Weights::from_pairs(
        optimiser.weights.as_chunks().0.iter().map(|pair: &[f32; 2]| pair.map(|weight| weight.round() as i16)),
    )
}

struct Counts(Vec<(usize, f32)>);

impl Tally for Counts {
    #[inline(always)]
    fn add(&mut self, term: usize, count: i32) {
        self.0.push((term, count as f32));
    }
}

/// Goes through the examples once, with the rate falling evenly between two values. Returns the error.
pub(super) fn epoch(optimiser: &mut Adam, examples: &[Example], rates: [f32; 2]) -> f64 {
    let (mut counts, mut squares) = (Counts(Vec::new()), 0.0);
    for (index, batch) in examples.chunks(BATCH).enumerate() {
        for (position, target) in batch {
            let (board, weights) = (position.board(), optimiser.weights.as_chunks::<2>().0);
            counts.0.clear();
            terms::count(Portable, board, position.turn(), &mut counts);
            let add = |sums: [f32; 2], &(term, count): &(usize, f32)| {
                [0, 1].map(|half| sums[half] + count * weights[term][half])
            };
            let [middle, ending] = counts.0.iter().fold([0.0; 2], add);
            let scale =
                scale(board, if ending >= 0.0 { Color::White } else { Color::Black }) as f32 / FULL_SCALE as f32;
            let share = phase(board) as f32 / FULL_PHASE as f32;
            let shares = [share * scale, (1.0 - share) * scale];
            let error = logistic((middle * shares[0] + ending * shares[1]) / SCALE) - target;
            for &(term, count) in &counts.0 {
                optimiser.gradient[2 * term] += error * count * shares[0];
                optimiser.gradient[2 * term + 1] += error * count * shares[1];
            }
            squares += f64::from(error * error);
        }
        for (slope, weight) in optimiser.gradient.iter_mut().zip(&optimiser.weights).skip(2 * terms::MATERIAL.end) {
            *slope += SHRINK * batch.len() as f32 * weight;
        }
        optimiser.step(rates[0] + (rates[1] - rates[0]) * (index * BATCH) as f32 / examples.len() as f32);
    }
    (squares / examples.len() as f64).sqrt()
}
