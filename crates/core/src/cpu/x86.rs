//! The x86-64-v3 paths: AVX2, BMI and POPCNT, with PEXT where that is fast.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::{Cpu, avx2};
use crate::attacks::dense::{BISHOP, DENSE, ROOK};
use crate::{Bitboard, Board, Color, Piece, Square, attacks};

/// Only this module makes one, after asking the CPU, so holding it proves that the instructions are there.
#[derive(Clone, Copy, Debug)]
pub(super) struct V3<const PEXT: bool>(());

const UNKNOWN: u8 = 0;
const FAST_PEXT: u8 = 1;
const SLOW_PEXT: u8 = 2;
const ABSENT: u8 = 3;

static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);

impl<const PEXT: bool> V3<PEXT> {
    /// If this is the CPU's fastest path.
    #[inline(always)]
    pub(super) fn if_fastest() -> Option<Self> {
        let wanted = if PEXT { FAST_PEXT } else { SLOW_PEXT };
        let found = FOUND.load(Relaxed);
        (found == wanted || found == UNKNOWN && ask_and_remember() == wanted).then_some(Self(()))
    }

    /// If the CPU can take this path at all.
    #[inline(always)]
    pub(super) fn if_possible() -> Option<Self> {
        let found = match FOUND.load(Relaxed) {
            UNKNOWN => ask_and_remember(),
            found => found,
        };
        (found != ABSENT).then_some(Self(()))
    }

    #[inline(always)]
    fn look_up(self, slider: usize, square: Square, occupied: Bitboard) -> Bitboard {
        let blockers = DENSE.blockers[slider][square.index()];
        let start = DENSE.starts[slider][square.index()];
        // SAFETY: `self` proves BMI2. PEXT gives less than 2 to the number of blockers, and from each start the table
        // has that many elements.
        Bitboard(unsafe { *DENSE.attacks.get_unchecked(start + _pext_u64(occupied.0, blockers) as usize) })
    }
}

impl<const PEXT: bool> Cpu for V3<PEXT> {
    const NAME: &'static str = if PEXT { "x86-64-v3" } else { "x86-64-v3 without PEXT" };
    const AVX2: bool = true;

    #[inline(always)]
    fn bishop_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        if PEXT { self.look_up(BISHOP, square, occupied) } else { attacks::bishop(square, occupied) }
    }

    #[inline(always)]
    fn rook_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        if PEXT { self.look_up(ROOK, square, occupied) } else { attacks::rook(square, occupied) }
    }

    #[inline(always)]
    fn moved(self, board: &Board, piece: Piece, from: Square, to: Square) -> Board {
        // SAFETY: `self` proves AVX2.
        unsafe { avx2::moved(board, piece, from, to) }
    }

    #[inline(always)]
    fn is_attacked(self, board: &Board, square: Square, by: Color) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe { avx2::is_attacked(board, square, by) }
    }

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        #[inline(never)]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the CPU has each of these features.
        unsafe { with_features(work) }
    }
}

#[cold]
fn ask_and_remember() -> u8 {
    let found = if cfg!(any(miri, target_env = "sgx")) || !has_features() {
        ABSENT
    } else if has_slow_pext(cpuid(0).ebx, cpuid(1).eax) {
        SLOW_PEXT
    } else {
        FAST_PEXT
    };
    FOUND.store(found, Relaxed);
    found
}

#[allow(unused_unsafe)] // Newer compilers count CPUID as safe.
fn cpuid(leaf: u32) -> CpuidResult {
    // SAFETY: every x86-64 CPU has CPUID.
    unsafe { __cpuid_count(leaf, 0) }
}

// The standard library's detection needs `std`, and cannot tell a slow PEXT.
fn has_features() -> bool {
    let all = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
    let fma = 12;
    let popcnt = 23;
    let osxsave = 27;
    let avx = 28;
    let bmi1 = 3;
    let avx2 = 5;
    let bmi2 = 8;
    let lzcnt = 5;
    cpuid(0).eax >= 7
        && all(cpuid(1).ecx, &[fma, popcnt, osxsave, avx])
        && all(cpuid(7).ebx, &[bmi1, avx2, bmi2])
        && all(cpuid(0x8000_0001).ecx, &[lzcnt])
        // SAFETY: OSXSAVE, checked above, allows XGETBV. The two bits say that the system saves the vector registers.
        && unsafe { _xgetbv(0) } & 0b110 == 0b110
}

/// Before Zen 3, AMD (and Hygon) run PEXT in microcode, far slower than the portable look-up.
fn has_slow_pext(vendor: u32, signature: u32) -> bool {
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&vendor.to_le_bytes(), b"Auth" | b"Hygo") && family < 0x19
}

#[cfg(test)]
mod tests {
    #[test]
    fn pext_is_slow_on_zen_1_and_2_only() {
        let is_slow = |vendor: &[u8; 4], signature| super::has_slow_pext(u32::from_le_bytes(*vendor), signature);
        assert!(is_slow(b"Auth", 0x0080_0f11), "Zen 1");
        assert!(is_slow(b"Auth", 0x0087_0f10), "Zen 2");
        assert!(!is_slow(b"Auth", 0x00a0_0f11), "Zen 3");
        assert!(!is_slow(b"Genu", 0x0003_06c3), "Haswell");
    }
}
