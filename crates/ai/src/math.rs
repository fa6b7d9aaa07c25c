//! Arithmetic that gives the same bits on every machine, which the system's `exp` does not promise.

/// `1 / (1 + e^-x)`, to about five digits.
#[must_use]
#[inline(always)]
pub fn logistic(x: f32) -> f32 {
    // e^-x = 2^whole * 2^part. The offset makes the cast round down.
    let power = (-x * std::f32::consts::LOG2_E).clamp(-60.0, 60.0) + 127.0;
    let whole = power as i32;
    let part = power - whole as f32;
    let two_to_part = 1.0 + part * (0.693_04 + part * (0.241_28 + part * (0.052_24 + part * 0.013_44)));
    1.0 / (1.0 + f32::from_bits((whole as u32) << 23) * two_to_part)
}

/// Stirs a number into one that looks random.
#[inline(always)]
pub(crate) fn scramble(bits: u64) -> u64 {
    let fold = |bits: u64| {
        let wide = u128::from(bits) * 0x9e37_79b9_7f4a_7c15;
        (wide >> 64) as u64 ^ wide as u64
    };
    fold(fold(bits ^ 0x5851_f42d_4c95_7f2d))
}

/// Spreads keys evenly over a table of any length, by their high bits.
#[inline(always)]
pub(crate) fn slot_of(key: u64, length: usize) -> usize {
    ((u128::from(key) * length as u128) >> 64) as usize
}

/// A roughly normal number with mean 0 and deviation 1, fixed by `bits`.
pub(crate) fn noise(bits: u64) -> f32 {
    let bits = scramble(bits);
    let sum: f32 = [0, 16, 32, 48].into_iter().map(|shift| f32::from((bits >> shift) as u16) / 65_535.0 - 0.5).sum();
    sum * 3f32.sqrt()
}

#[cfg(test)]
mod tests {
    #[test]
    fn logistic_is_close_to_the_real_one() {
        for x in (-2000..2000).map(|x| x as f32 / 16.0) {
            assert!((super::logistic(x) - 1.0 / (1.0 + (-x).exp())).abs() < 1e-5, "{x}");
        }
    }
}
