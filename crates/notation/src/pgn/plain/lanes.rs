//! Four bitboards side by side: one AVX2 register where the CPU has it, and else an array.
//!
//! The compiler does not vectorise the array by itself, and the register takes a third off the time of a game.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array::from_fn;

use rookroll_core::cpu::Cpu;

#[derive(Clone, Copy)]
pub(super) struct Lanes<C>(C, pub(super) [u64; 4]);

/// Returns the vector form if `C` proves AVX2. Each name is taken as a register.
macro_rules! with_avx2 {
    ($cpu:expr, [$($name:ident = $lanes:expr),*], $vector:expr) => {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: a value of `C` exists, which proves AVX2. Any 32 bytes are valid as either type.
            return Lanes($cpu, unsafe {
                $(let $name = std::mem::transmute::<[u64; 4], __m256i>($lanes);)*
                std::mem::transmute::<__m256i, [u64; 4]>($vector)
            });
        }
    };
}

macro_rules! lanewise {
    ($(#[$doc:meta])* $name:ident, $vector:ident, $scalar:expr) => {
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name(self, other: Self) -> Self {
            with_avx2!(self.0, [a = self.1, b = other.1], $vector(a, b));
            let scalar: fn(u64, u64) -> u64 = $scalar;
            Self(self.0, from_fn(|lane| scalar(self.1[lane], other.1[lane])))
        }
    };
}

impl<C: Cpu> Lanes<C> {
    #[inline(always)]
    pub(super) fn new(cpu: C, lanes: [u64; 4]) -> Self {
        Self(cpu, lanes)
    }

    #[inline(always)]
    pub(super) fn splat(cpu: C, all: u64) -> Self {
        with_avx2!(cpu, [], _mm256_set1_epi64x(all as i64));
        Self(cpu, [all; 4])
    }

    lanewise!(and, _mm256_and_si256, |a, b| a & b);
    lanewise!(or, _mm256_or_si256, |a, b| a | b);
    lanewise!(xor, _mm256_xor_si256, |a, b| a ^ b);
    lanewise!(minus, _mm256_sub_epi64, u64::wrapping_sub);
    lanewise!(
        /// All ones where `self` is the greater as a signed number.
        greater,
        _mm256_cmpgt_epi64,
        |a, b| if a as i64 > b as i64 { !0 } else { 0 }
    );

    /// The first lane twice, then the second twice.
    #[inline(always)]
    pub(super) fn double_first_two(self) -> Self {
        with_avx2!(self.0, [a = self.1], _mm256_permute4x64_epi64::<0b01_01_00_00>(a));
        Self(self.0, from_fn(|lane| self.1[lane / 2]))
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: as in `with_avx2`.
            return unsafe {
                let lanes = std::mem::transmute::<[u64; 4], __m256i>(self.1);
                _mm256_testz_si256(lanes, lanes) == 0
            };
        }
        self.1 != [0; 4]
    }
}
