//! The value of a position without search: the material, and what the network makes of the rest.

use std::sync::{Arc, OnceLock};

use rookroll_core::cpu::Cpu;
use rookroll_core::{Board, Color, Role, Square};

use super::exchange::worth;
use super::nnue::features::officers;
use super::nnue::{Accumulators, Nnue};

/// The network that the crate holds.
#[must_use]
pub fn shipped() -> Arc<Nnue> {
    static LOADED: OnceLock<Arc<Nnue>> = OnceLock::new();
    let read = || Nnue::from_bytes(crate::network::shipped::shipped_file!("chess"));
    LOADED.get_or_init(|| Arc::new(read().expect("the tests load every shipped network"))).clone()
}

/// The lead of the side to move, in centipawns.
#[inline(always)]
pub fn evaluate(cpu: impl Cpu, network: &Nnue, accumulators: &mut Accumulators, board: &Board, turn: Color) -> i32 {
    let sign = turn.pick(1, -1);
    match mop_up(board) {
        Some(lead) => sign * lead,
        None => sign * material(board) + network.evaluate(cpu, accumulators, board, turn),
    }
}

/// White's lead by the usual values. It gives training a start, and ranks leads that games show as equally won.
#[must_use]
#[inline(always)]
pub fn material(board: &Board) -> i32 {
    let mut lead = 0;
    for role in Role::ALL {
        let count = |color: Color| board.pieces(color, role).len() as i32;
        lead += worth(role) * (count(Color::White) - count(Color::Black));
    }
    lead
}

/// White's lead if a bare king can be mated by force: it is driven to a corner, and the other king comes up. Games
/// cannot teach this, because all such positions are equally won.
#[must_use]
#[inline(always)]
pub fn mop_up(board: &Board) -> Option<i32> {
    let hunter = if board.by_color(Color::White).several() { Color::White } else { Color::Black };
    let prey = board.by_color(!hunter).single()?;
    let king = board.king(hunter)?;
    let bishops = board.by_role(Role::Bishop);
    let has_major = board.straight_sliders().any();
    if !has_major && (bishops.is_empty() || officers(board, hunter) < 6) {
        return None;
    }
    let steps = |a: Square, b: Square| {
        (a.file().index().abs_diff(b.file().index()) + a.rank().index().abs_diff(b.rank().index())) as i32
    };
    let nearest = |corners: [Square; 2]| steps(prey, corners[0]).min(steps(prey, corners[1]));
    let dark = nearest([Square::A1, Square::H8]);
    let light = nearest([Square::A8, Square::H1]);
    // A bishop and a knight mate only in the bishop's corners.
    let corner = match bishops.single().filter(|_| !has_major) {
        Some(bishop) => 2 * if bishop.is_light() { light } else { dark },
        None => dark.min(light),
    };
    Some(material(board) + hunter.pick(1, -1) * (1_800 - 35 * corner - 20 * steps(king, prey)))
}

#[cfg(test)]
mod tests {
    use rookroll_core::cpu::{Portable, Task, dispatch};
    use rookroll_core::{Chess, Position};

    use super::*;

    struct Evaluate(Chess);

    impl Task for Evaluate {
        type Output = i32;

        fn run<C: Cpu>(self, cpu: C) -> i32 {
            evaluate(cpu, &shipped(), &mut Accumulators::default(), self.0.board(), self.0.turn())
        }
    }

    fn lead(fen: &str) -> i32 {
        dispatch(Evaluate(fen.parse().unwrap()))
    }

    #[test]
    fn neither_the_colour_the_wing_the_cpu_nor_what_came_before_changes_a_value() {
        let mut position = Chess::new();
        let mut kept = Accumulators::default();
        for ply in 0..3_000 {
            let mut swapped = position.to_setup();
            (swapped.board, swapped.turn) = (Board::EMPTY, !position.turn());
            (swapped.castling_rooks, swapped.en_passant) = (rookroll_core::Bitboard::EMPTY, None);
            for (square, piece) in position.board().iter() {
                swapped.board.set(Square::ALL[square.index() ^ 63], Some(piece.role.of(!piece.color)));
            }
            let updated = evaluate(Portable, &shipped(), &mut kept, position.board(), position.turn());
            assert_eq!(updated, dispatch(Evaluate(swapped.try_into().unwrap())), "{position}");
            let moves = position.legal_moves();
            let pick = (crate::math::scramble(ply) as usize).checked_rem(moves.len());
            position = pick.map_or_else(Chess::new, |pick| position.after_unchecked(moves[pick]));
        }
    }

    #[test]
    fn a_knight_up_at_the_start_is_about_three_pawns() {
        let with_the_move = lead("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
        let without_it = -lead("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -");
        assert!((270..450).contains(&with_the_move.midpoint(without_it)), "{with_the_move} and {without_it}");
    }

    #[test]
    fn it_has_learned_more_than_the_material() {
        let leads = [
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
            "rnbqkbnr/pppppppp/8/8/8/4K3/PPPPPPPP/RNBQ1BNR w kq -",
            "8/8/3k1r2/8/8/2RBK3/8/8 w - -",
            "7k/7p/P7/8/8/8/8/6K1 w - -",
        ]
        .map(lead);
        let [start, king_in_the_open, bishop_without_pawns, pawn_that_queens] = leads;
        assert!(start.abs() < 60 && king_in_the_open < start - 60, "{leads:?}");
        // By material alone these would be 320 and 0.
        assert!(bishop_without_pawns < 150 && pawn_that_queens > 200, "{leads:?}");
    }
}
