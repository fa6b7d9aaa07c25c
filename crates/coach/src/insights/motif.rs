//! The tactic by which a line wins.

use rookroll_core::{Chess, Move, Piece, Position, Rank, Role, Square, attacks};
use serde::Serialize;

/// A tactic that a mistake allowed or missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Motif {
    /// One man attacks two, and takes one of them.
    Fork,
    /// A piece stands before a greater one on a line, and one of them is taken.
    Pin,
    /// A piece stands before one that is no greater, and moves away so that this is taken.
    Skewer,
    /// A rook or a queen mates along the back rank, where the king's own men shut it in.
    BackRank,
    /// In Dice Chess, the king is left where the next roll may take it.
    OpenKing,
}

impl Motif {
    /// The tactic with which the side to move wins along this line, if it is one of these. The line must be legal.
    ///
    /// ```
    /// use rookroll_coach::insights::Motif;
    /// use rookroll_core::Game;
    ///
    /// let mut game: Game = Game::new("r3k3/8/8/3N4/8/8/7P/4K3 w - -".parse()?);
    /// for uci in ["d5c7", "e8d7", "c7a8"] {
    ///     game.play_uci(uci)?;
    /// }
    /// assert_eq!(Motif::of_line(game.start(), game.moves()), Some(Motif::Fork));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn of_line(start: &Chess, line: &[Move]) -> Option<Self> {
        let end = line.iter().fold(*start, |position, &mv| position.after_unchecked(mv));
        if end.is_checkmate() {
            return (end.turn() != start.turn() && is_back_rank_mate(&end)).then_some(Self::BackRank);
        }
        let &[first, reply, capture, ..] = line else { return None };
        let threat = start.after_unchecked(first);
        let answered = threat.after_unchecked(reply);
        let taken = answered.captured(capture).filter(|&role| role != Role::Pawn)?;
        // Taking back, or giving as much as is taken, is no gain.
        let is_retaken = line.get(3).is_some_and(|retake| retake.to() == capture.to());
        let given = threat.captured(reply).map_or(0, worth) + if is_retaken { worth(capture.role()) } else { 0 };
        if worth(taken) <= given {
            return None;
        }
        if capture.from() == first.to() && is_fork(&threat, first.to(), capture.to()) {
            return Some(Self::Fork);
        }
        along_a_line(&threat, reply, capture)
    }
}

/// The values that players count by. Nothing outweighs the king.
fn worth(role: Role) -> u8 {
    [1, 3, 3, 5, 9, 100][role.index()]
}

/// Whether the man on `square` attacks `prey` and another piece, each of them greater than it or unguarded.
fn is_fork(position: &Chess, square: Square, prey: Square) -> bool {
    let board = position.board();
    let Some(forker) = board.piece_at(square) else { return false };
    let is_in_danger = |&target: &Square| {
        let role = board.role_at(target).unwrap_or(Role::Pawn);
        role != Role::Pawn && (worth(role) > worth(forker.role) || board.attackers(target, !forker.color).is_empty())
    };
    let attacked = attacks::piece(forker, square, board.occupied()) & board.by_color(!forker.color);
    let targets: Vec<Square> = attacked.into_iter().filter(is_in_danger).collect();
    targets.len() >= 2 && targets.contains(&prey)
}

/// A pin or a skewer in `position`, where the defender is to make `reply` and then suffers `capture`.
fn along_a_line(position: &Chess, reply: Move, capture: Move) -> Option<Motif> {
    let board = position.board();
    let attacker = !position.turn();
    let mut sliders = (board.by_color(attacker) & (board.diagonal_sliders() | board.straight_sliders())).into_iter();
    sliders.find_map(|square| {
        let slider = board.piece_at(square)?;
        pairs(position, slider, square).find_map(|[front, behind]| {
            let front_role = board.role_at(front)?;
            let behind_role = board.role_at(behind)?;
            let is_pin = worth(behind_role) > worth(front_role);
            if reply.from() == front && capture.from() == square && capture.to() == behind {
                return Some(if is_pin { Motif::Pin } else { Motif::Skewer });
            }
            // A piece is held only by one behind it that is worth more than the pinner.
            let is_held = is_pin && worth(behind_role) > worth(slider.role);
            let takes_pinner = reply.from() == front && reply.to() == square;
            let last_stand = if takes_pinner { square } else { front };
            (is_held && capture.to() == last_stand).then_some(Motif::Pin)
        })
    })
}

/// The enemy men that a slider attacks, each with the enemy man that stands next behind it.
fn pairs(position: &Chess, slider: Piece, square: Square) -> impl Iterator<Item = [Square; 2]> {
    let occupied = position.board().occupied();
    let enemies = position.board().by_color(!slider.color);
    let seen = attacks::piece(slider, square, occupied);
    (seen & enemies).into_iter().filter_map(move |front| {
        let behind = (attacks::piece(slider, square, occupied - front) - seen) & enemies;
        Some([front, behind.single()?])
    })
}

fn is_back_rank_mate(position: &Chess) -> bool {
    let board = position.board();
    let mated = position.turn();
    let king = position.king(mated);
    let back_rank = Rank::First.relative_to(mated);
    let checkers = board.attackers(king, !mated) & board.straight_sliders() & back_rank;
    let walls = (attacks::king(king) - back_rank) & board.by_color(mated);
    // A queen that stands next to the king covers the flights by herself.
    let is_from_afar = (checkers - attacks::king(king)).any() || (checkers & board.by_role(Role::Rook)).any();
    king.rank() == back_rank && is_from_afar && walls.several()
}
