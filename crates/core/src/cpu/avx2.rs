//! A board as two vectors of four sets. Neither function branches, as the CPU cannot predict the moves of a game.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use crate::attacks::APPROACHES;
use crate::masks::Masks;
use crate::{Bitboard, Board, Color, Piece, Square};

/// Pawns, knights, bishops and rooks; then queens, kings, White and Black.
#[inline(always)]
fn vectors(board: &Board) -> [__m256i; 2] {
    // SAFETY: a board is eight sets in that order, and any 64 bytes are two vectors.
    unsafe { transmute(*board) }
}

/// # Safety
///
/// The CPU must have AVX2.
#[inline(always)]
pub(super) unsafe fn moved(board: &Board, piece: Piece, from: Square, to: Square) -> Board {
    let [low, high] = vectors(board);
    let full = vectors(&Masks::of(piece).full);
    // SAFETY: the caller vouches for AVX2, and any 64 bytes are a board.
    unsafe {
        let both = _mm256_set1_epi64x((Bitboard::from(from) | to).0 as i64);
        let target = _mm256_set1_epi64x(Bitboard::from(to).0 as i64);
        transmute::<[__m256i; 2], Board>([
            _mm256_or_si256(_mm256_andnot_si256(both, low), _mm256_and_si256(full[0], target)),
            _mm256_or_si256(_mm256_andnot_si256(both, high), _mm256_and_si256(full[1], target)),
        ])
    }
}

/// # Safety
///
/// The CPU must have AVX2.
#[inline(always)]
pub(super) unsafe fn is_attacked(board: &Board, square: Square, by: Color) -> bool {
    let [low, high] = vectors(board);
    // SAFETY: the caller vouches for AVX2, and any 32 bytes are a vector.
    unsafe {
        let [rising, falling, by_white, by_black]: &[__m256i; 4] = transmute(&APPROACHES[square.index()]);
        let white = _mm256_permute4x64_epi64::<0xaa>(high);
        let black = _mm256_permute4x64_epi64::<0xff>(high);
        let occupied = _mm256_or_si256(white, black);
        let theirs = by.pick(white, black);
        let queens = _mm256_permute4x64_epi64::<0x00>(high);
        let sliders = _mm256_and_si256(_mm256_or_si256(_mm256_permute4x64_epi64::<0xfa>(low), queens), theirs);
        let leapers = _mm256_and_si256(_mm256_permute2x128_si256::<0x20>(low, high), theirs);
        // Upwards the nearest piece is the lowest bit. Downwards it is the highest, which decides a comparison.
        let above = _mm256_and_si256(*rising, occupied);
        let nearest = _mm256_and_si256(_mm256_sub_epi64(_mm256_setzero_si256(), above), above);
        let below = _mm256_and_si256(*falling, occupied);
        let from_below = _mm256_cmpgt_epi64(_mm256_and_si256(sliders, below), _mm256_andnot_si256(sliders, below));
        let slides = _mm256_or_si256(_mm256_and_si256(nearest, sliders), from_below);
        let hits = _mm256_or_si256(slides, _mm256_and_si256(leapers, *by.pick(by_white, by_black)));
        _mm256_testz_si256(hits, hits) == 0
    }
}
