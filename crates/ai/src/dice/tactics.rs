//! The inputs that say what each face could do.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Bitboard, Board, Color, Rank, Role, Square, attacks};

use super::inputs::{CAPTURES, FLIGHTS, SHIELDS, THREATS, king};

/// The tactical inputs of a position.
#[derive(Clone, Debug)]
pub struct Tactics {
    /// Thirteen a side, and at most eight shields a king.
    inputs: [u16; 2 * (13 + 8)],
    len: usize,
}

impl Tactics {
    /// Works them out for the side to move.
    #[must_use]
    #[inline(always)]
    pub fn new(cpu: impl Cpu, board: &Board, mover: Color) -> Self {
        let mut tactics = Self { inputs: [0; 2 * (13 + 8)], len: 2 * 13 };
        let white = Army::new(cpu, board, Color::White);
        let black = Army::new(cpu, board, Color::Black);
        tactics.add_side(board, &white, &black, mover.index());
        tactics.add_side(board, &black, &white, (!mover).index());
        tactics
    }

    /// The inputs that are on.
    #[must_use]
    #[inline(always)]
    pub fn inputs(&self) -> &[u16] {
        &self.inputs[..self.len]
    }

    /// `side` is 0 if `us` is to move, and otherwise 1.
    #[inline(always)]
    fn add_side(&mut self, board: &Board, us: &Army, them: &Army, side: usize) {
        let danger = Danger::new(board, us, them);
        let faces = [
            us.face_inputs(board, them, &danger, Role::Pawn, side),
            us.face_inputs(board, them, &danger, Role::Knight, side),
            us.face_inputs(board, them, &danger, Role::Bishop, side),
            us.face_inputs(board, them, &danger, Role::Rook, side),
            us.face_inputs(board, them, &danger, Role::Queen, side),
            us.face_inputs(board, them, &danger, Role::King, side),
        ];
        let first = 13 * us.color.index();
        self.inputs[first..first + 12].copy_from_slice(faces.as_flattened());
        let steps = us.moves[Role::King.index()];
        let safe = (steps - them.covered).len().min(4);
        let unsafe_steps = (steps & them.covered).len().min(4);
        self.inputs[first + 12] = (FLIGHTS.start + (side * 5 + safe) * 5 + unsafe_steps) as u16;

        for slider in danger.lined_up {
            if let Some(shield) = (attacks::between(us.king, slider) & board.occupied()).single() {
                let role = |square: Square| board.role_at(square).map_or(0, Role::index);
                let kind = usize::from(!board.by_color(us.color).contains(shield)) * 6 + role(shield);
                self.inputs[self.len] = (SHIELDS.start + (side * 12 + kind) * 3 + role(slider) - 2) as u16;
                self.len += 1;
            }
        }
    }
}

/// What bears on one side's king.
struct Danger {
    attackers: Bitboard,
    /// Where a piece would shield the king from an attacker.
    blocks: Bitboard,
    /// The sliders that would attack it on an empty board.
    lined_up: Bitboard,
}

impl Danger {
    #[inline(always)]
    fn new(board: &Board, us: &Army, them: &Army) -> Self {
        let theirs = board.by_color(them.color);
        let sliders = attacks::bishop_rays(us.king) & board.diagonal_sliders()
            | attacks::rook_rays(us.king) & board.straight_sliders();
        let mut danger = Self { attackers: Bitboard::EMPTY, blocks: Bitboard::EMPTY, lined_up: sliders & theirs };
        if them.covered.contains(us.king) {
            for role in Role::ALL {
                danger.attackers |= us.exposed_to[role.index()] & board.by_role(role) & theirs;
            }
            for attacker in danger.attackers {
                danger.blocks |= attacks::between(us.king, attacker);
            }
        }
        danger
    }
}

/// One side's reach, by role.
struct Army {
    color: Color,
    king: Square,
    /// Where the role can move to.
    moves: [Bitboard; 6],
    /// From where an enemy of that role would attack the king.
    exposed_to: [Bitboard; 6],
    /// Every square that the side attacks or defends.
    covered: Bitboard,
}

impl Army {
    #[inline(always)]
    fn new(cpu: impl Cpu, board: &Board, color: Color) -> Self {
        let occupied = board.occupied();
        let king = king(board, color);
        let pawns = board.pieces(color, Role::Pawn);
        let mut reach = [Bitboard::EMPTY; 6];
        reach[0] = attacks::pawns(color, pawns);
        for from in board.pieces(color, Role::Knight) {
            reach[1] |= attacks::knight(from);
        }
        for from in board.pieces(color, Role::Bishop) {
            reach[2] |= cpu.bishop_attacks(from, occupied);
        }
        for from in board.pieces(color, Role::Rook) {
            reach[3] |= cpu.rook_attacks(from, occupied);
        }
        for from in board.pieces(color, Role::Queen) {
            reach[4] |= cpu.bishop_attacks(from, occupied) | cpu.rook_attacks(from, occupied);
        }
        reach[5] = attacks::king(king);
        let mut moves = reach;
        let mut covered = Bitboard::EMPTY;
        for set in &mut moves {
            covered |= *set;
            *set -= board.by_color(color);
        }
        let single = pawns.forward(color) - occupied;
        moves[0] = moves[0] & occupied | single | ((single & Rank::Third.relative_to(color)).forward(color) - occupied);
        let diagonal = cpu.bishop_attacks(king, occupied);
        let straight = cpu.rook_attacks(king, occupied);
        let exposed_to =
            [attacks::pawn(color, king), attacks::knight(king), diagonal, straight, diagonal | straight, reach[5]];
        Self { color, king, moves, exposed_to, covered }
    }

    #[inline(always)]
    fn face_inputs(&self, board: &Board, them: &Self, danger: &Danger, role: Role, side: usize) -> [u16; 2] {
        const MOBILITY: [u8; 16] = [0, 1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5];
        let face = side * 6 + role.index();
        let moves = self.moves[role.index()];
        let bit = |set: Bitboard| usize::from(set.any());

        let mobility = usize::from(MOBILITY[moves.len().min(15)]);
        let posts = moves & them.exposed_to[role.index()];
        let threat = ((face * 6 + mobility) * 2 + bit(moves & them.king)) * 3 + bit(posts) + bit(posts - them.covered);

        let prey = (moves & board.occupied()) - them.king;
        let above_pawn = prey - board.by_role(Role::Pawn);
        let victim = bit(prey)
            + bit(above_pawn)
            + bit(above_pawn - board.by_role(Role::Knight))
            + bit(prey & board.straight_sliders())
            + bit(prey & board.by_role(Role::Queen));
        let answer = bit(moves & danger.attackers) * 2 + bit(moves & danger.blocks);
        let capture = ((face * 6 + victim) * 2 + bit(prey - them.covered)) * 4 + answer;

        [(THREATS.start + threat) as u16, (CAPTURES.start + capture) as u16]
    }
}
