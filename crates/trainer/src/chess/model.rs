//! How the chess network learns: the gradient of its error, and a step against it.

use rookroll_ai::training::nnue::{ACCUMULATOR_ONE, HALF, Nnue, OUTPUT_ONE, Row, WIDTH};

use super::sample::Sample;
use super::weights::{self, BIASES, FEATURES, Floats, INPUTS, OUTPUTS, round};
use crate::adam::Adam;

/// So many rows of slopes stay in the cache until they are added up by input.
const CHUNK: usize = 1_024;
/// What stands for 1.0 in an accumulator's slope. Whole numbers halve the cost of adding them up.
const SLOPE_ONE: f32 = 32_768.0;

/// The weights that are learning, and the engine's network that they round to. The forward pass uses that network, so
/// the loss is the one that the engine will have.
pub(super) struct Model<'a> {
    optimiser: &'a mut Adam,
    pub(super) network: Nnue,
    /// Gradients by a sum of rows.
    slopes: Vec<Row>,
    /// For each input, the slopes of the sums that it is part of.
    users: Vec<Vec<u16>>,
}

impl<'a> Model<'a> {
    #[inline(always)]
    pub(super) fn new(optimiser: &'a mut Adam) -> Self {
        let network = weights::quantise(optimiser.weights.as_chunks_mut().0);
        Self { optimiser, network, slopes: Vec::new(), users: vec![Vec::new(); INPUTS] }
    }

    /// Adds a sample's gradient of the squared error of the expected points, and returns that error.
    #[inline(always)]
    pub(super) fn learn(&mut self, sample: &Sample) -> f32 {
        let sums = sample.accumulators(&self.network);
        let predicted = sample.expected_points(&self.network, &sums);
        let error = predicted - sample.target;
        let slope = 4.0 * error * predicted * (1.0 - predicted);

        let gradient = self.optimiser.gradient.as_chunks_mut::<WIDTH>().0;
        gradient[BIASES][sample.bucket] += slope;
        let mut by_sum = [Row::ZERO; 2];
        for side in 0..2 {
            let weights = &self.network.outputs[sample.bucket].weights[side];
            let by_weight = &mut gradient[OUTPUTS + 2 * sample.bucket + side];
            by_sum[side] = screlu_backward(&sums[side], weights, slope, by_weight);
        }
        for side in 0..2 {
            let mut by_features = by_sum[side];
            by_features.0[HALF..].copy_from_slice(&by_sum[1 - side].0[..HALF]);
            self.keep_slopes(by_sum[side], 0, sample.squares(side));
            self.keep_slopes(by_features, FEATURES, sample.features[side].as_slice());
        }
        if self.slopes.len() >= CHUNK {
            self.gather_slopes();
        }
        error * error
    }

    /// Ends a batch. The weights then go so much of the way back to the anchor's, for each unit of the rate, so that
    /// they do not keep the noise they learn.
    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32, decay: f32, anchor: &[f32]) {
        self.gather_slopes();
        weights::share_gradient(self.optimiser.gradient.as_chunks_mut().0);
        self.optimiser.step(rate);
        let rows = self.optimiser.weights.as_chunks_mut::<WIDTH>().0;
        for (index, (row, anchor)) in rows.iter_mut().zip(anchor.as_chunks::<WIDTH>().0).enumerate() {
            let pull = rate * decay * weights::share_of_decay(index);
            for (weight, anchor) in row.iter_mut().zip(anchor) {
                // Numbers that decay to subnormal would slow the processor down.
                *weight += if weight.abs() < 1e-20 { 0.0 } else { (anchor - *weight) * pull };
            }
        }
        self.network = weights::quantise(rows);
    }

    #[inline(always)]
    fn keep_slopes(&mut self, slopes: Row, first_input: usize, inputs: &[u16]) {
        let index = self.slopes.len() as u16;
        self.slopes.push(slopes);
        for &input in inputs {
            self.users[first_input + usize::from(input)].push(index);
        }
    }

    /// Adding up by input, in registers, is quicker than adding each sample to all of its rows.
    #[inline(always)]
    fn gather_slopes(&mut self) {
        let gradient = self.optimiser.gradient.as_chunks_mut::<WIDTH>().0;
        for (row, users) in gradient.iter_mut().zip(&mut self.users) {
            if users.is_empty() {
                continue;
            }
            let mut sum = Row::ZERO;
            for &user in users.iter() {
                let slopes = &self.slopes[usize::from(user)];
                for unit in 0..WIDTH {
                    sum.0[unit] = sum.0[unit].saturating_add(slopes.0[unit]);
                }
            }
            for (slope, sum) in row.iter_mut().zip(sum.0) {
                *slope += f32::from(sum) / SLOPE_ONE;
            }
            users.clear();
        }
        self.slopes.clear();
    }
}

/// From the slope by the output: adds to the gradient by the weights, and gives the slopes by the accumulator.
#[inline(always)]
fn screlu_backward(sum: &Row, weights: &Row, slope: f32, gradient: &mut Floats) -> Row {
    let one = f32::from(ACCUMULATOR_ONE);
    let by_weight = slope / (one * one);
    // The clamp keeps the slopes within 16 bits.
    let by_sum = (2.0 * slope).clamp(-0.99, 0.99) * SLOPE_ONE / (one * f32::from(OUTPUT_ONE));
    let mut slopes = Row::ZERO;
    let weights = *weights;
    for (unit, weight_slope) in gradient.iter_mut().enumerate() {
        let clipped = f32::from(sum.0[unit].clamp(0, ACCUMULATOR_ONE));
        *weight_slope += by_weight * clipped * clipped;
        slopes.0[unit] = round(by_sum * f32::from(weights.0[unit]) * if clipped < one { clipped } else { 0.0 });
    }
    slopes
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;
    use rookroll_core::cpu::Portable;

    use super::super::record::{Label, pack};
    use super::*;

    #[test]
    fn it_learns_exclusive_or_and_the_file_keeps_it() {
        let samples = [("P6P", 0.2), ("P7", 0.9), ("7P", 0.9), ("8", 0.2)].map(|(pawns, target)| {
            let position = format!("4k3/3p4/8/8/8/8/{pawns}/4K3 w - -").parse().unwrap();
            Sample::new(Portable, &(pack(&position, Label { score: 0, td_return: target, result: None }), target))
        });
        let mut optimiser = weights::untrained(&mut ChaCha8Rng::seed_from_u64(1));
        let mut model = Model::new(&mut optimiser);
        for step in 0..100 {
            samples.iter().for_each(|sample| _ = model.learn(sample));
            model.step(0.004 * (1.0 - step as f32 / 100.0), 0.0, &[]);
        }
        let network = Nnue::from_bytes(&model.network.to_bytes()).unwrap();
        assert!(Model::new(&mut weights::resembling(&network)).network == model.network);
        for sample in samples {
            let predicted = sample.expected_points(&network, &sample.accumulators(&network));
            assert!((predicted - sample.target).abs() < 0.05, "{predicted} for {}", sample.target);
        }
    }
}
