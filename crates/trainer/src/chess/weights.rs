//! The chess network's weights in floating point, and the network that they round to.
//!
//! They are rows of [`WIDTH`] numbers. A square's row in the network is the sum of its own, one for its rank and one for
//! its file, so that it learns from its neighbours too (a factoriser). The output buckets share a pair of rows likewise.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::nnue::planes::PLANES;
use rookroll_ai::training::nnue::{ACCUMULATOR_ONE, OUTPUT_BUCKETS, OUTPUT_ONE, SQUARES, UNIT, WIDTH};
use rookroll_ai::training::nnue::{Nnue, Output, Row, features};

use crate::adam::Adam;

pub(super) const FEATURES: usize = SQUARES;
pub(super) const INPUTS: usize = FEATURES + features::COUNT;
const RANKS: usize = INPUTS;
const FILES: usize = RANKS + 8 * PLANES;
pub(super) const OUTPUTS: usize = FILES + 8 * PLANES;
const SHARED_OUTPUT: usize = OUTPUTS + 2 * OUTPUT_BUCKETS;
pub(super) const BIASES: usize = SHARED_OUTPUT + 2;
const ROWS: usize = BIASES + 1;

const LIMIT: f32 = 3.0;

pub(super) type Floats = [f32; WIDTH];

/// Random weights.
pub(super) fn untrained(rng: &mut ChaCha8Rng) -> Adam {
    let mut weights = vec![0.0; ROWS * WIDTH];
    weights[RANKS * WIDTH..OUTPUTS * WIDTH].fill_with(|| 0.003 + rng.random_range(-0.03..0.03));
    weights[SHARED_OUTPUT * WIDTH..BIASES * WIDTH].fill_with(|| rng.random_range(-0.1..0.1));
    Adam::new(weights, LIMIT)
}

/// Weights that round to this network.
pub(super) fn resembling(network: &Nnue) -> Adam {
    let real = |row: &Row, one: i16| row.0.map(|number| f32::from(number) / f32::from(one));
    let mut weights = vec![[0.0; WIDTH]; ROWS];
    for (own, row) in weights.iter_mut().zip(network.squares.iter().chain(&network.features)) {
        *own = real(row, ACCUMULATOR_ONE);
    }
    for (bucket, output) in network.outputs.iter().enumerate() {
        weights[OUTPUTS + 2 * bucket] = real(&output.weights[0], OUTPUT_ONE);
        weights[OUTPUTS + 2 * bucket + 1] = real(&output.weights[1], OUTPUT_ONE);
        weights[BIASES][bucket] = f32::from(output.bias) / UNIT as f32;
    }
    Adam::new(weights.into_flattened(), LIMIT)
}

/// How much of the decay a row feels. The fewer games a row hears from, the more noise it learns.
#[inline(always)]
pub(super) fn share_of_decay(row: usize) -> f32 {
    match row {
        ..FEATURES => 1.0,
        FEATURES..RANKS => 0.3,
        RANKS..OUTPUTS => 0.2,
        OUTPUTS..SHARED_OUTPUT => 0.1,
        _ => 0.0,
    }
}

#[inline(always)]
fn factors(square: usize) -> [usize; 2] {
    [RANKS + square / 8, FILES + square / 64 * 8 + square % 8]
}

/// Gives the shared rows the gradients of the rows that they are part of.
#[inline(always)]
pub(super) fn share_gradient(gradient: &mut [Floats]) {
    for square in 0..SQUARES {
        for factor in factors(square) {
            gradient[factor] = add(&gradient[factor], &gradient[square]);
        }
    }
    for row in 0..2 * OUTPUT_BUCKETS {
        let shared = SHARED_OUTPUT + row % 2;
        gradient[shared] = add(&gradient[shared], &gradient[OUTPUTS + row]);
    }
}

/// The engine's network. An output weight that has outgrown its range is cut back first.
#[inline(always)]
pub(super) fn quantise(weights: &mut [Floats]) -> Nnue {
    let mut network =
        Nnue { squares: vec![Row::ZERO; SQUARES], features: vec![Row::ZERO; features::COUNT], outputs: Vec::new() };
    for (square, row) in network.squares.iter_mut().enumerate() {
        let [rank, file] = factors(square);
        *row = round_row(&add(&weights[square], &add(&weights[rank], &weights[file])), ACCUMULATOR_ONE);
    }
    for (row, own) in network.features.iter_mut().zip(&weights[FEATURES..]) {
        *row = round_row(own, ACCUMULATOR_ONE);
    }
    for bucket in 0..OUTPUT_BUCKETS {
        let mut output = Output { weights: [Row::ZERO; 2], bias: round(weights[BIASES][bucket] * UNIT as f32) };
        for (side, row) in output.weights.iter_mut().enumerate() {
            let shared = weights[SHARED_OUTPUT + side];
            let own = &mut weights[OUTPUTS + 2 * bucket + side];
            for unit in 0..WIDTH {
                own[unit] = own[unit].clamp(-1.0 - shared[unit], 1.0 - shared[unit]);
            }
            *row = round_row(&add(own, &shared), OUTPUT_ONE);
        }
        network.outputs.push(output);
    }
    network
}

#[inline(always)]
fn add(first: &Floats, second: &Floats) -> Floats {
    let mut sum = *first;
    for unit in 0..WIDTH {
        sum[unit] += second[unit];
    }
    sum
}

#[inline(always)]
fn round_row(weights: &Floats, one: i16) -> Row {
    let mut row = Row::ZERO;
    for (number, weight) in row.0.iter_mut().zip(weights) {
        *number = round(weight * f32::from(one));
    }
    row
}

/// The addition leaves the nearest whole number in the low bits. A cast would not be vectorised.
#[inline(always)]
pub(super) fn round(number: f32) -> i16 {
    (number + (3 << 22) as f32).to_bits() as i16
}
