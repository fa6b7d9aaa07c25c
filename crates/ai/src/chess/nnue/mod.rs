//! The chess network, which is efficiently updatable (NNUE).
//!
//! Each side has an accumulator: the sum of a row of weights for every square of the [planes], as that side sees them.
//! The [features] are added to its first half. The output weighs the squares of both sides' clipped numbers (SCReLU).
//! All of it is in whole numbers, so every CPU gets the same result.

mod accumulator;
pub mod features;
mod file;
pub mod planes;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Board, Color};

pub use accumulator::Accumulators;
use features::Features;
use planes::PLANES;

/// The numbers in one side's accumulator.
pub const WIDTH: usize = 128;
/// Those of them that the features reach.
pub const HALF: usize = WIDTH / 2;
/// The inputs of the planes.
pub const SQUARES: usize = PLANES * 64;
/// The output layer has so many copies, and the number of men picks one.
pub const OUTPUT_BUCKETS: usize = 8;
/// What stands for 1.0 in an accumulator.
pub const ACCUMULATOR_ONE: i16 = 255;
/// What stands for 1.0 in an output weight. None exceeds it, so a product with an activation fits 16 bits.
pub const OUTPUT_ONE: i16 = 128;
/// The centipawns that one unit of the output stands for. As log-odds, the output gives the expected points.
pub const UNIT: i32 = 170;

/// One input's weights, or a sum of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

impl Row {
    /// The sum of no inputs.
    pub const ZERO: Self = Self([0; WIDTH]);

    /// The sum of the rows of these inputs.
    #[must_use]
    #[inline(always)]
    pub fn sum(rows: &[Self], inputs: &[u16]) -> Self {
        let mut sum = Self::ZERO;
        for &input in inputs {
            let row = &rows[usize::from(input)];
            for unit in 0..WIDTH {
                sum.0[unit] = sum.0[unit].wrapping_add(row.0[unit]);
            }
        }
        sum
    }
}

/// One copy of the output layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// For the mover's accumulator, and for the other side's.
    pub weights: [Row; 2],
    /// In centipawns.
    pub bias: i16,
}

/// All the weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nnue {
    /// [`SQUARES`] of them. A side's own king is always there, so its rows hold the biases.
    pub squares: Vec<Row>,
    /// One for each feature: a half for the accumulator of the side that has it, and a half for the other's.
    pub features: Vec<Row>,
    /// One for each output bucket.
    pub outputs: Vec<Output>,
}

/// The copy of the output layer for this board.
#[must_use]
#[inline(always)]
pub fn output_bucket(board: &Board) -> usize {
    (board.occupied().len().saturating_sub(1) / 4).min(OUTPUT_BUCKETS - 1)
}

impl Nnue {
    /// What the network adds to the mover's lead in material, in centipawns.
    #[inline(always)]
    pub(super) fn evaluate(&self, cpu: impl Cpu, accumulators: &mut Accumulators, board: &Board, turn: Color) -> i32 {
        let entry = accumulators.follow(self, board);
        let features = Features::of(cpu, board, turn, &entry.planes);
        self.output(&self.with_features(&entry.sums, &features), turn, output_bucket(board))
    }

    /// White's and Black's accumulators, once their features are in them.
    #[must_use]
    #[inline(always)]
    pub fn with_features(&self, sums: &[Row; 2], features: &[Features; 2]) -> [Row; 2] {
        let added =
            [Row::sum(&self.features, features[0].as_slice()), Row::sum(&self.features, features[1].as_slice())];
        let mut sums = *sums;
        for side in 0..2 {
            for unit in 0..HALF {
                let both = added[side].0[unit].wrapping_add(added[1 - side].0[HALF + unit]);
                sums[side].0[unit] = sums[side].0[unit].wrapping_add(both);
            }
        }
        sums
    }

    /// The output for White's and Black's accumulators, in centipawns for the side to move.
    #[must_use]
    #[inline(always)]
    pub fn output(&self, [white, black]: &[Row; 2], turn: Color, bucket: usize) -> i32 {
        let Output { weights, bias } = &self.outputs[bucket];
        let sum = screlu_dot(white, &weights[turn.index()]) + screlu_dot(black, &weights[(!turn).index()]);
        let one = i64::from(ACCUMULATOR_ONE).pow(2) * i64::from(OUTPUT_ONE);
        (sum * i64::from(UNIT) / one) as i32 + i32::from(*bias)
    }
}

/// Multiplying by the weight before squaring keeps both factors in 16 bits, which vector instructions are quick at.
#[inline(always)]
fn screlu_dot(accumulator: &Row, weights: &Row) -> i64 {
    let mut sum = 0i32;
    for unit in 0..WIDTH {
        let clipped = accumulator.0[unit].clamp(0, ACCUMULATOR_ONE);
        sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weights.0[unit])) * i32::from(clipped));
    }
    sum.into()
}
