//! A network in floating point, and how it learns.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rookroll_ai::training::layers::{HEADS, HIDDEN, Head, Layers, ONE, Row, WIDTH, sum_in_halves};
use rookroll_ai::training::logistic;

use crate::adam::Adam;

/// Keeps every quantised sum within its integer type.
const WEIGHT_LIMIT: f32 = 4.0;

// A head's weights: for each first-layer unit a row into the second layer, then the biases, the weights of the
// output, and a row whose first number is the output's bias.
const BIASES: usize = WIDTH;
const OUTPUTS: usize = WIDTH + 1;
const OUTPUT_BIAS: usize = WIDTH + 2;
const HEAD_ROWS: usize = WIDTH + 3;

/// The weights, in one run of numbers: the first layer's rows, then the heads.
pub(crate) struct Model<'a> {
    inputs: usize,
    pub(crate) optimiser: &'a mut Adam,
}

impl<'a> Model<'a> {
    pub(crate) fn new(optimiser: &'a mut Adam) -> Self {
        Self { inputs: (optimiser.weights.len() - HEADS * HEAD_ROWS * HIDDEN) / WIDTH, optimiser }
    }

    /// Random weights. Only the first `width` units get any, and the others never learn.
    pub(crate) fn untrained(inputs: usize, width: usize, rng: &mut ChaCha8Rng) -> Adam {
        let mut weights = Vec::new();
        let mut random = |scale: f32| rng.random_range(-scale..scale);
        weights.extend((0..inputs * WIDTH).map(|i| if i % WIDTH < width { 0.002 + random(0.03) } else { 0.0 }));
        // All heads start alike, so that they ask the same of the first layer.
        let scale = |row: usize| {
            if row < WIDTH {
                0.15
            } else if row == OUTPUTS {
                0.4
            } else {
                0.01
            }
        };
        let head: Vec<f32> = (0..HEAD_ROWS * HIDDEN).map(|i| random(scale(i / HIDDEN))).collect();
        weights.extend(head.repeat(HEADS));
        Adam::new(weights, WEIGHT_LIMIT)
    }

    /// The weights of a network that has been trained, to go on from.
    pub(crate) fn trained(layers: &Layers) -> Adam {
        let real = |weight: i16| f32::from(weight) / f32::from(ONE);
        let mut weights: Vec<f32> = layers.rows.iter().flat_map(|row| row.0.map(real)).collect();
        for head in &layers.heads {
            weights.extend((0..WIDTH).flat_map(|first| head.weights.iter().map(move |row| real(row.0[first]))));
            weights.extend(head.biases);
            weights.extend(head.outputs);
            weights.extend([head.output_bias; HIDDEN]);
        }
        Adam::new(weights, WEIGHT_LIMIT)
    }

    /// Leaves these inputs out for good, provided that no example sets them.
    pub(crate) fn silence(&mut self, inputs: std::ops::Range<usize>) {
        self.optimiser.weights[inputs.start * WIDTH..inputs.end * WIDTH].fill(0.0);
    }

    /// Adds one example's gradient of the cross-entropy, and returns its squared error. The network learns what to add
    /// to `prior`, in log-odds.
    #[inline(always)]
    pub(crate) fn learn(&mut self, inputs: &[u16], head: usize, prior: f32, target: f32) -> f32 {
        let (rows, heads) = self.optimiser.weights.split_at(self.inputs * WIDTH);
        let (row_slopes, head_slopes) = self.optimiser.gradient.split_at_mut(self.inputs * WIDTH);
        let weights = &heads.as_chunks::<HIDDEN>().0[head * HEAD_ROWS..][..HEAD_ROWS];
        let slopes = &mut head_slopes.as_chunks_mut::<HIDDEN>().0[head * HEAD_ROWS..][..HEAD_ROWS];

        // Half a row at a time fits the registers.
        let mut first = [0.0; WIDTH];
        for (half, first) in first.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            let mut sums = [0.0; 64];
            for &input in inputs {
                add_scaled(&mut sums, &rows.as_chunks().0[usize::from(input) * (WIDTH / 64) + half], 1.0);
            }
            *first = sums;
        }
        let mut active = [0; WIDTH];
        let mut count = 0;
        for (unit, &sum) in first.iter().enumerate() {
            active[count] = unit;
            count += usize::from(sum > 0.0);
        }
        let mut second = weights[BIASES];
        for &unit in &active[..count] {
            add_scaled(&mut second, &weights[unit], first[unit].min(1.0));
        }
        for sum in &mut second {
            *sum = sum.max(0.0);
        }
        let error = logistic(dot(&second, &weights[OUTPUTS]) + weights[OUTPUT_BIAS][0] + prior) - target;

        slopes[OUTPUT_BIAS][0] += error;
        add_scaled(&mut slopes[OUTPUTS], &second, error);
        let mut second_slopes = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            second_slopes[unit] = if second[unit] > 0.0 { error * weights[OUTPUTS][unit] } else { 0.0 };
        }
        add_scaled(&mut slopes[BIASES], &second_slopes, 1.0);
        let mut first_slopes = [0.0; WIDTH];
        for &unit in &active[..count] {
            add_scaled(&mut slopes[unit], &second_slopes, first[unit].min(1.0));
            first_slopes[unit] = if first[unit] < 1.0 { dot(&weights[unit], &second_slopes) } else { 0.0 };
        }
        for &input in inputs {
            add_scaled(&mut row_slopes.as_chunks_mut().0[usize::from(input)], &first_slopes, 1.0);
        }
        error * error
    }

    /// The network that the engine would use.
    #[inline(always)]
    pub(crate) fn quantise(&self) -> Layers {
        let whole = |weight: f32| (weight * f32::from(ONE)).round_ties_even() as i16;
        let (rows, heads) = self.optimiser.weights.split_at(self.inputs * WIDTH);
        let mut layers = Layers { rows: vec![Row::ZERO; self.inputs], heads: Vec::new() };
        for (row, weights) in layers.rows.iter_mut().zip(rows.as_chunks::<WIDTH>().0) {
            for (number, &weight) in row.0.iter_mut().zip(weights) {
                *number = whole(weight);
            }
        }
        for head in heads.as_chunks::<HIDDEN>().0.chunks(HEAD_ROWS) {
            let weights = std::array::from_fn(|second| Row(std::array::from_fn(|first| whole(head[first][second]))));
            layers.heads.push(Head {
                weights,
                biases: head[BIASES],
                outputs: head[OUTPUTS],
                output_bias: head[OUTPUT_BIAS][0],
            });
        }
        layers
    }
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], scale: f32) {
    for i in 0..N {
        sums[i] += terms[i] * scale;
    }
}

#[inline(always)]
fn dot(a: &[f32; HIDDEN], b: &[f32; HIDDEN]) -> f32 {
    let mut products = [0.0; HIDDEN];
    for i in 0..HIDDEN {
        products[i] = a[i] * b[i];
    }
    sum_in_halves(products)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn it_learns_exclusive_or_and_survives_quantising() {
        let mut optimiser = Model::untrained(4, WIDTH, &mut ChaCha8Rng::seed_from_u64(1));
        let mut model = Model::new(&mut optimiser);
        let examples = [([0, 2], 0.2), ([0, 3], 0.9), ([1, 2], 0.9), ([1, 3], 0.2)];
        for _ in 0..300 {
            for (inputs, target) in examples {
                model.learn(&inputs, 1, 0.0, target);
            }
            model.optimiser.step(0.003);
        }
        let layers = model.quantise();
        assert_eq!(Model::new(&mut Model::trained(&layers)).quantise().to_bytes(), layers.to_bytes());
        for ([a, b], target) in examples {
            let mut sum = layers.rows[usize::from(a)];
            sum.add(&layers.rows[usize::from(b)]);
            assert!((logistic(layers.heads[1].forward(rookroll_core::cpu::Portable, sum)) - target).abs() < 0.02);
        }
    }
}
