//! The value of a position without search: the terms times their learned weights.

use std::sync::{Arc, OnceLock};

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Board, Chess, Color, Position, Role, Square};

use super::terms::{self, COUNT, Tally};

/// The phase of the starting material. Bare kings have phase 0.
pub const FULL_PHASE: i32 = 24;
/// The scale of an ending that is as winnable as its lead suggests.
pub const FULL_SCALE: i32 = 64;

const MAGIC: &[u8; 6] = b"RREV\x01\x00";

/// A middlegame and an ending weight for each term, in centipawns.
#[derive(Clone, Debug)]
pub struct Weights {
    /// The ending's weight in the high half, so that one addition serves both.
    packed: Arc<[i32; COUNT.next_power_of_two()]>,
}

impl Weights {
    /// The weights that the crate holds.
    #[must_use]
    pub fn shipped() -> Self {
        static LOADED: OnceLock<Weights> = OnceLock::new();
        let load =
            || Self::from_bytes(include_bytes!("../../weights/chess.eval")).expect("the tests load these weights");
        LOADED.get_or_init(load).clone()
    }

    /// From a pair for each term.
    pub fn from_pairs(pairs: impl IntoIterator<Item = [i16; 2]>) -> Self {
        let mut packed = [0; COUNT.next_power_of_two()];
        for (slot, [middle, ending]) in packed.iter_mut().zip(pairs) {
            *slot = (i32::from(ending) << 16).wrapping_add(middle.into());
        }
        Self { packed: Arc::new(packed) }
    }

    /// Reads `RREV`, the format version and the pairs, all little-endian in 16 bits.
    #[must_use]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let pairs = bytes.strip_prefix(MAGIC).filter(|pairs| pairs.len() == 4 * COUNT)?.as_chunks().0.iter();
        Some(Self::from_pairs(pairs.map(|&[a, b, c, d]| [i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d])])))
    }

    /// The reverse of [`from_bytes`](Self::from_bytes).
    #[cfg(feature = "training")]
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.packed[..COUNT].iter().flat_map(|&packed| unpack(packed));
        MAGIC.iter().copied().chain(numbers.flat_map(|number| (number as i16).to_le_bytes())).collect()
    }

    /// The lead of the side to move, in centipawns.
    #[must_use]
    #[inline(always)]
    pub fn evaluate(&self, cpu: impl Cpu, position: &Chess) -> i32 {
        let board = position.board();
        let mut sum = Sum { weights: &self.packed, packed: 0 };
        terms::count(cpu, board, position.turn(), &mut sum);
        let ([middle, ending], phase) = (unpack(sum.packed), phase(board));
        let leader = if ending >= 0 { Color::White } else { Color::Black };
        let lead = (middle * phase + ending * (FULL_PHASE - phase)) * scale(board, leader) / (FULL_PHASE * FULL_SCALE);
        position.turn().pick(1, -1) * (lead + leader.pick(1, -1) * mating_progress(board, leader))
    }
}

#[inline(always)]
fn unpack(packed: i32) -> [i32; 2] {
    [i32::from(packed as i16), packed.wrapping_add(0x8000) >> 16]
}

struct Sum<'a> {
    weights: &'a [i32; COUNT.next_power_of_two()],
    packed: i32,
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn add(&mut self, term: usize, count: i32) {
        self.packed = self.packed.wrapping_add(self.weights[term % self.weights.len()].wrapping_mul(count));
    }
}

/// How much of the middlegame is left.
#[must_use]
#[inline(always)]
pub fn phase(board: &Board) -> i32 {
    let minors = board.by_role(Role::Knight) | board.by_role(Role::Bishop);
    ((minors.len() + 2 * board.by_role(Role::Rook).len() + 4 * board.by_role(Role::Queen).len()) as i32).min(FULL_PHASE)
}

/// A side's pieces, in pawns, without its pawns.
#[inline(always)]
fn officers(board: &Board, color: Color) -> usize {
    let count = |role: Role| board.pieces(color, role).len();
    3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
}

/// How much of its lead a side can turn into a win: some endings are drawn whatever the count says.
#[must_use]
#[inline(always)]
pub fn scale(board: &Board, leader: Color) -> i32 {
    if phase(board) > 10 {
        return FULL_SCALE;
    }
    let (pawns, bishops) = (board.pieces(leader, Role::Pawn).len() as i32, board.by_role(Role::Bishop));
    let (ours, theirs) = (officers(board, leader), officers(board, !leader));
    let two_knights = ours == 6 && board.pieces(leader, Role::Knight).several();
    match (pawns, ours, theirs) {
        (0, ..=3, _) => 2,
        (0, _, _) if ours <= theirs + 3 || two_knights => 12,
        (_, 3, 3) if (bishops & Bitboard::LIGHT).any() && (bishops - Bitboard::LIGHT).any() => 22 + 4 * pawns,
        _ if ours <= theirs + 3 => (40 + 7 * pawns).min(FULL_SCALE),
        _ => FULL_SCALE,
    }
}

/// Against a bare king: drives it to a corner and brings the other king up. Games cannot teach this, because all such
/// positions are equally won.
#[inline(always)]
fn mating_progress(board: &Board, leader: Color) -> i32 {
    let (Some(prey), Some(king)) = (board.by_color(!leader).single(), board.king(leader)) else { return 0 };
    if officers(board, leader) < 5 || scale(board, leader) < FULL_SCALE {
        return 0;
    }
    let steps = |a: Square, b: Square| {
        (a.file().index().abs_diff(b.file().index()) + a.rank().index().abs_diff(b.rank().index())) as i32
    };
    let nearest = |corners: [Square; 2]| steps(prey, corners[0]).min(steps(prey, corners[1]));
    let (dark, light) = (nearest([Square::A1, Square::H8]), nearest([Square::A8, Square::H1]));
    // A bishop and a knight mate only in the bishop's corners.
    let corner = match board.by_role(Role::Bishop).single().filter(|_| board.straight_sliders().is_empty()) {
        Some(bishop) => 2 * if bishop.is_light() { light } else { dark },
        None => dark.min(light),
    };
    900 - 35 * corner - 20 * steps(king, prey)
}
