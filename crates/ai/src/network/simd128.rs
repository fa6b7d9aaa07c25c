//! The second layer in wasm's vectors, which the compiler does not find by itself.

use std::arch::wasm32::{i16x8, i32x4_add, i32x4_dot_i16x8, i32x4_extract_lane, i32x4_splat, v128};

use super::layers::{HIDDEN, Row, WIDTH};

/// The dot product of `inputs` with each row of weights.
#[inline(always)]
pub(super) fn dots(inputs: &Row, weights: &[Row; HIDDEN]) -> [i32; HIDDEN] {
    let mut dots = [0; HIDDEN];
    for (dot, row) in dots.iter_mut().zip(weights) {
        let mut sum = i32x4_splat(0);
        for part in 0..WIDTH / 8 {
            sum = i32x4_add(sum, i32x4_dot_i16x8(vector(inputs, part), vector(row, part)));
        }
        let low = i32x4_extract_lane::<0>(sum).wrapping_add(i32x4_extract_lane::<1>(sum));
        let high = i32x4_extract_lane::<2>(sum).wrapping_add(i32x4_extract_lane::<3>(sum));
        *dot = low.wrapping_add(high);
    }
    dots
}

/// It compiles to one load.
#[inline(always)]
fn vector(row: &Row, part: usize) -> v128 {
    let [a, b, c, d, e, f, g, h] = row.0.as_chunks::<8>().0[part];
    i16x8(a, b, c, d, e, f, g, h)
}
