//! The x86-64-v3 path: AVX2, BMI and a fast PEXT.
#![allow(unsafe_code)]

use core::arch::x86_64::{__cpuid_count, _pext_u64, _xgetbv, CpuidResult};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::Cpu;
use crate::attacks::dense::{BISHOP, Entry, ROOK};
use crate::{Bitboard, Square};

/// Only [`V3::detect`] makes one, so holding it proves that the instructions are there.
#[derive(Clone, Copy, Debug)]
pub(super) struct V3(());

const UNKNOWN: u8 = 0;
const PRESENT: u8 = 1;
const ABSENT: u8 = 2;

static FOUND: AtomicU8 = AtomicU8::new(UNKNOWN);

impl V3 {
    #[inline(always)]
    pub(super) fn detect() -> Option<Self> {
        let found = FOUND.load(Relaxed);
        (found == PRESENT || found == UNKNOWN && ask_and_remember()).then_some(Self(()))
    }

    #[inline(always)]
    fn look_up(self, entry: &Entry, occupied: Bitboard) -> Bitboard {
        // SAFETY: `self` proves BMI2. PEXT gives less than 2 to the number of blockers, which is the slice's length.
        Bitboard(unsafe { *entry.attacks.get_unchecked(_pext_u64(occupied.0, entry.blockers) as usize) })
    }
}

impl Cpu for V3 {
    const NAME: &'static str = "x86-64-v3";
    const AVX2: bool = true;

    #[inline(always)]
    fn bishop_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.look_up(&BISHOP[square.index()], occupied)
    }

    #[inline(always)]
    fn rook_attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.look_up(&ROOK[square.index()], occupied)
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
fn ask_and_remember() -> bool {
    let present = !cfg!(any(miri, target_env = "sgx")) && has_features() && !has_slow_pext();
    FOUND.store(if present { PRESENT } else { ABSENT }, Relaxed);
    present
}

#[allow(unused_unsafe)] // Newer compilers count CPUID as safe.
fn cpuid(leaf: u32) -> CpuidResult {
    // SAFETY: every x86-64 CPU has CPUID.
    unsafe { __cpuid_count(leaf, 0) }
}

// The standard library's detection needs `std`, and cannot tell a slow PEXT.
fn has_features() -> bool {
    let all = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
    let (fma, popcnt, osxsave, avx, bmi1, avx2, bmi2, lzcnt) = (12, 23, 27, 28, 3, 5, 8, 5);
    cpuid(0).eax >= 7
        && all(cpuid(1).ecx, &[fma, popcnt, osxsave, avx])
        && all(cpuid(7).ebx, &[bmi1, avx2, bmi2])
        && all(cpuid(0x8000_0001).ecx, &[lzcnt])
        // SAFETY: OSXSAVE, checked above, allows XGETBV. The two bits say that the system saves the vector registers.
        && unsafe { _xgetbv(0) } & 0b110 == 0b110
}

/// Before Zen 3, AMD (and Hygon) run PEXT in microcode, far slower than the portable look-up.
fn has_slow_pext() -> bool {
    let signature = cpuid(1).eax;
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&cpuid(0).ebx.to_le_bytes(), b"Auth" | b"Hygo") && family < 0x19
}
