//! The second layer in NEON. Four rows share each load of the inputs, and are added up together.
#![allow(unsafe_code)]

use std::arch::aarch64::{
    int16x8_t, int32x4_t, vdupq_n_s32, vget_low_s16, vld1q_s16, vmlal_high_s16, vmlal_s16, vpaddq_s32,
};
use std::mem::transmute;

use super::layers::{HIDDEN, Row, WIDTH};

/// The dot product of `inputs` with each row of weights.
#[inline(always)]
pub(super) fn dots(inputs: &Row, weights: &[Row; HIDDEN]) -> [i32; HIDDEN] {
    let mut dots = [0; HIDDEN];
    for (dots, weights) in dots.as_chunks_mut::<4>().0.iter_mut().zip(weights.as_chunks::<4>().0) {
        // SAFETY: this module is compiled only for a target with NEON, and a vector is as good as four `i32`.
        *dots = unsafe {
            let mut sums = [vdupq_n_s32(0); 4];
            for part in 0..WIDTH / 8 {
                let input = vector(inputs, part);
                for (sum, row) in sums.iter_mut().zip(weights) {
                    let weight = vector(row, part);
                    *sum = vmlal_s16(*sum, vget_low_s16(input), vget_low_s16(weight));
                    *sum = vmlal_high_s16(*sum, input, weight);
                }
            }
            let [a, b, c, d] = sums;
            transmute::<int32x4_t, [i32; 4]>(vpaddq_s32(vpaddq_s32(a, b), vpaddq_s32(c, d)))
        };
    }
    dots
}

#[inline(always)]
fn vector(row: &Row, part: usize) -> int16x8_t {
    let numbers: &[i16; 8] = &row.0.as_chunks().0[part];
    // SAFETY: the target has NEON, and the load takes these eight numbers.
    unsafe { vld1q_s16(numbers.as_ptr()) }
}
