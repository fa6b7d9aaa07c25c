//! The network's arithmetic.
//!
//! Inlined into a CPU path, the plain loops here become that path's vector instructions. They work on whole numbers,
//! or in a fixed order, so every path gets exactly the same result.

use rookroll_core::cpu::Cpu;

/// Units in the first layer.
pub const WIDTH: usize = 128;
/// Units in the second layer.
pub const HIDDEN: usize = 16;
/// The later layers come in several copies, and the position picks one.
pub const HEADS: usize = 4;
/// The whole number that stands for 1.0.
pub const ONE: i16 = 1024;

/// A number for each unit of the first layer: one input's weights, or a sum of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

impl Row {
    /// The sum of no inputs.
    pub const ZERO: Self = Self([0; WIDTH]);

    /// Switches an input on.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    /// Switches an input off.
    #[inline(always)]
    pub fn subtract(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_sub(other.0[unit]);
        }
    }

    // Inlined sixteen times over, it would not be vectorised well.
    #[inline(never)]
    #[allow(dead_code)] // With NEON or in wasm, only the tests use it.
    fn dot(&self, other: &Self) -> i32 {
        let mut sum = 0i32;
        for unit in 0..WIDTH {
            sum = sum.wrapping_add(i32::from(self.0[unit]) * i32::from(other.0[unit]));
        }
        sum
    }
}

/// The second layer and the output.
#[derive(Clone, Debug)]
pub struct Head {
    /// For each unit of the second layer.
    pub weights: [Row; HIDDEN],
    /// For each unit of the second layer.
    pub biases: [f32; HIDDEN],
    /// From each unit of the second layer.
    pub outputs: [f32; HIDDEN],
    /// Of the output.
    pub output_bias: f32,
}

impl Head {
    /// The log-odds for a sum of inputs. The first layer is clipped to between 0 and 1, and the second below at 0.
    #[must_use]
    #[inline(always)]
    pub fn forward(&self, cpu: impl Cpu, mut sums: Row) -> f32 {
        for sum in &mut sums.0 {
            *sum = (*sum).clamp(0, ONE);
        }
        let dots = self.dots(cpu, &sums);
        let mut terms = [0.0; HIDDEN];
        for unit in 0..HIDDEN {
            let input = dots[unit] as f32 / (f32::from(ONE) * f32::from(ONE)) + self.biases[unit];
            terms[unit] = if input > 0.0 { input } else { 0.0 } * self.outputs[unit];
        }
        sum_in_halves(terms) + self.output_bias
    }

    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    fn dots(&self, cpu: impl Cpu, inputs: &Row) -> [i32; HIDDEN] {
        #[cfg(target_arch = "x86_64")]
        if let Some(dots) = super::avx2::dots(cpu, inputs, &self.weights) {
            return dots;
        }
        #[cfg(target_feature = "simd128")]
        return super::simd128::dots(inputs, &self.weights);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        return super::neon::dots(inputs, &self.weights);
        #[cfg(not(any(target_feature = "simd128", all(target_arch = "aarch64", target_feature = "neon"))))]
        self.weights.each_ref().map(|weights| inputs.dot(weights))
    }
}

/// Adds in a fixed order that suits vector instructions. `N` is a power of two.
#[must_use]
#[inline(always)]
pub fn sum_in_halves<const N: usize>(mut terms: [f32; N]) -> f32 {
    let mut half = N / 2;
    while half > 0 {
        for i in 0..half {
            terms[i] += terms[i + half];
        }
        half /= 2;
    }
    terms[0]
}

/// All the weights.
#[derive(Clone, Debug)]
pub struct Layers {
    /// For each input.
    pub rows: Vec<Row>,
    /// [`HEADS`] of them.
    pub heads: Vec<Head>,
}

#[cfg(test)]
mod tests {
    use rookroll_core::cpu::{Task, on_every_path};

    use super::*;

    struct Compare;

    /// Numbers from all over the range, so that sums wrap too.
    fn row(seed: usize) -> Row {
        Row(std::array::from_fn(|unit| ((seed * WIDTH + unit).wrapping_mul(0x9e37_79b9) >> 11) as i16))
    }

    impl Task for Compare {
        type Output = ();

        #[inline(always)]
        fn run<C: Cpu>(self, cpu: C) {
            let weights = std::array::from_fn(row);
            let head = Head { weights, biases: [0.0; HIDDEN], outputs: [0.0; HIDDEN], output_bias: 0.0 };
            for inputs in (HIDDEN..40).map(row) {
                assert_eq!(head.dots(cpu, &inputs), weights.each_ref().map(|weights| inputs.dot(weights)));
            }
        }
    }

    #[test]
    fn every_path_gives_the_plain_dot_products() {
        on_every_path(|| Compare).for_each(drop);
    }
}
