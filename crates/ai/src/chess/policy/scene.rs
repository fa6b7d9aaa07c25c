//! The inputs of a quiet move.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Chess, Color, Move, Position, Role, Square, attacks};

use super::layout::{ATTACK, SAFETY, SEQUEL};
use crate::chess::reach::{bit, reach};
use crate::chess::threats::Threats;
use crate::chess::worker::Frame;

/// What the moves of a position have in common, worked out once.
pub(in crate::chess) struct Scene {
    us: Color,
    occupied: Bitboard,
    their_king: Bitboard,
    /// Where it could step to.
    flights: Bitboard,
    /// 1 if a pawn of ours hangs, and 2 if a piece does.
    danger: usize,
    threats: Threats,
    defended: Bitboard,
    /// By role, the squares on which it would be defended. A piece attacks the one that it goes to, so it needs another.
    support: [Bitboard; 6],
    /// Our men that are attacked and have no defender.
    hanging: Bitboard,
    /// Our men whose moves may discover a check.
    discoverers: Bitboard,
    /// By our role, their men that are worth more.
    greater: [Bitboard; 6],
    /// Their men that nothing defends and we do not attack yet.
    loose_pawns: Bitboard,
    loose_pieces: Bitboard,
    /// Where the last move of each side went.
    their_last: Bitboard,
    our_last: Bitboard,
    killer: Move,
}

impl Scene {
    /// `frames` end with the position's own, and include the root's.
    #[inline(always)]
    pub(in crate::chess) fn new(cpu: impl Cpu, position: &Chess, threats: &Threats, frames: &[Frame]) -> Self {
        let board = position.board();
        let us = position.turn();
        let pawns = board.by_role(Role::Pawn);
        let their_king = position.king(!us);
        let theirs = board.by_color(!us) - their_king;
        let pieces = theirs - pawns;
        let majors = theirs & board.straight_sliders();
        let queens = theirs & board.by_role(Role::Queen);
        let [defended, twice] = defence(cpu, position);
        let hanging = (board.by_color(us) & threats.all) - defended;
        let loose = theirs - threats.all - defended;
        let is_piece_in_danger = threats.endanger(position) | (hanging - pawns).any();
        let ply = frames.len() - 1;
        Self {
            us,
            occupied: board.occupied(),
            their_king: their_king.into(),
            flights: attacks::king(their_king) - theirs - defended,
            danger: if is_piece_in_danger { 2 } else { bit(hanging) },
            threats: *threats,
            defended,
            support: [defended, twice, twice, twice, twice, twice],
            hanging,
            discoverers: discoverers(position),
            greater: [pieces, majors, majors, queens, Bitboard::EMPTY, Bitboard::EMPTY],
            loose_pawns: loose & pawns,
            loose_pieces: loose - pawns,
            their_last: frames[ply - 1].mv.to().into(),
            our_last: frames[ply.saturating_sub(2)].mv.to().into(),
            killer: frames[ply].killer,
        }
    }

    /// What the man attacks or defends after the move.
    #[inline(always)]
    pub(in crate::chess) fn hits(&self, cpu: impl Cpu, mv: Move) -> Bitboard {
        reach(cpu, mv.role().of(self.us), mv.to(), self.occupied - mv.from()) - mv.from()
    }

    /// Whether a move may discover a check, or gives one that leaves the king at most one step.
    #[inline(always)]
    pub(in crate::chess) fn is_forcing(&self, mv: Move, hits: Bitboard) -> bool {
        (hits & self.their_king).any() & !(self.flights - hits).several() | self.discoverers.contains(mv.from())
    }

    #[inline(always)]
    pub(in crate::chess) fn inputs(&self, mv: Move, hits: Bitboard) -> [usize; 3] {
        let role = mv.role().index();
        let exposure = self.exposure(mv);
        let risk = exposure.saturating_sub(1).min(2);
        let check = bit(hits & self.their_king).max(2 * bit(self.discoverers & mv.from()));
        let attack = ((role * 5 + self.attack(role, hits)) * 3 + check) * 3 + risk;
        let mut sequel = role;
        for holds in [
            self.our_last.contains(mv.from()),
            (hits & self.their_last).any(),
            mv == self.killer,
            mv.is_castle() | mv.promotion().is_some(),
            (hits & self.hanging).any(),
        ] {
            sequel = sequel * 2 + usize::from(holds);
        }
        [
            SAFETY + ((role * 4 + self.plight(mv)) * 5 + exposure) * 3 + self.danger,
            ATTACK + attack * 2 + self.danger / 2,
            SEQUEL + sequel,
        ]
    }

    /// Where the man stands, it is safe, attacked, attacked and undefended, or attacked by a lesser one.
    #[inline(always)]
    fn plight(&self, mv: Move) -> usize {
        let by_lesser = self.threats.by_lesser[mv.role().index()];
        levels(mv.from(), [self.threats.all, (self.threats.all - self.defended) | by_lesser, by_lesser])
    }

    /// Where it goes, it is safe, undefended, attacked, both, or attacked by a lesser one.
    #[inline(always)]
    fn exposure(&self, mv: Move) -> usize {
        let attacked = self.threats.all;
        let support = self.support[mv.role().index()];
        let by_lesser = self.threats.by_lesser[mv.role().index()];
        levels(mv.to(), [attacked | !support, attacked, (attacked - support) | by_lesser, by_lesser])
    }

    /// It attacks nothing new, a loose pawn, a loose piece, a greater piece, or two such pieces.
    #[inline(always)]
    fn attack(&self, role: usize, hits: Bitboard) -> usize {
        let prey = hits & (self.greater[role] | self.loose_pieces);
        let of_pieces = bit(prey) + bit(hits & self.greater[role]).max(2 * usize::from(prey.several()));
        bit(prey | hits & self.loose_pawns) + of_pieces
    }
}

/// The squares that the mover attacks, and those that it attacks twice.
#[inline(always)]
fn defence(cpu: impl Cpu, position: &Chess) -> [Bitboard; 2] {
    let board = position.board();
    let us = position.turn();
    let pushed = board.pieces(us, Role::Pawn).forward(us);
    let mut once = pushed.west() | pushed.east();
    let mut twice = pushed.west() & pushed.east();
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
        for square in board.pieces(us, role) {
            let attacked = reach(cpu, role.of(us), square, board.occupied());
            twice |= once & attacked;
            once |= attacked;
        }
    }
    [once, twice]
}

#[inline(always)]
fn discoverers(position: &Chess) -> Bitboard {
    let board = position.board();
    let king = position.king(!position.turn());
    let diagonal = attacks::bishop_rays(king) & board.diagonal_sliders();
    let straight = attacks::rook_rays(king) & board.straight_sliders();
    let mut found = Bitboard::EMPTY;
    for slider in (diagonal | straight) & board.by_color(position.turn()) {
        let between = attacks::between(king, slider) & board.occupied();
        found |= if between.several() { Bitboard::EMPTY } else { between };
    }
    found
}

/// How many of these sets hold the square. Each lies within the one before.
#[inline(always)]
fn levels<const N: usize>(square: Square, sets: [Bitboard; N]) -> usize {
    let mut count = 0;
    for set in sets {
        count += usize::from(set.contains(square));
    }
    count
}

#[cfg(test)]
mod tests {
    use rookroll_core::cpu::Portable;

    use super::*;

    #[test]
    fn it_tells_what_a_move_flees_risks_and_attacks() {
        let position: Chess = "r3k3/8/4p3/1p1N3p/8/8/4B3/4R1K1 w - -".parse().unwrap();
        let threats = Threats::against_mover(Portable, &position);
        let scene = Scene::new(Portable, &position, &threats, &[Frame::of_root(&position); 2]);
        let describe = |uci: &str| {
            let mv = position.parse_uci(uci).unwrap();
            let hits = scene.hits(Portable, mv);
            [scene.plight(mv), scene.exposure(mv), scene.attack(mv.role().index(), hits)]
        };
        assert_eq!(scene.danger, 2);
        assert_eq!(describe("d5c7"), [3, 1, 3], "it flees a pawn, and attacks the rook");
        assert_eq!(describe("d5e7"), [3, 3, 0], "the king can take it");
        assert_eq!(describe("e2c4"), [0, 4, 0], "a pawn can take it");
        assert_eq!(describe("e2f1"), [0, 0, 0], "it stays safe");
    }
}
