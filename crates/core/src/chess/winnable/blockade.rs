//! Whether pieces that keep to their regions could form a mate at all.

use super::reach::Reach;
use crate::{Bitboard, Chess, Color, Position, Role, Square, attacks};

/// Whether the pawns are locked so that `winner` can never mate.
pub(super) fn is_blockaded(position: &Chess, winner: Color) -> bool {
    let Some(reach) = Reach::of(position) else { return false };
    let board = position.board();
    let attacked = reach.attacks(winner);
    let net = Net {
        reach: &reach,
        attacked,
        winning_king: reach.region(position.king(winner)),
        blockers: board.by_color(!winner) - board.by_role(Role::King),
    };
    let checks = reach.region(position.king(!winner)) & attacked;
    !checks.into_iter().any(|king| net.may_close_on(king))
}

/// What could take a king's flights away.
struct Net<'a> {
    reach: &'a Reach<'a>,
    /// By the winner's pieces other than the king.
    attacked: Bitboard,
    /// The region of the winner's king.
    winning_king: Bitboard,
    /// The loser's pieces other than the king.
    blockers: Bitboard,
}

impl Net<'_> {
    fn may_close_on(&self, king: Square) -> bool {
        let flights = attacks::king(king) - self.attacked;
        let posts = self.winning_king - attacks::king(king) - king;
        let mut near_posts = posts.into_iter().filter(|post| post.distance(king) == 2);
        posts.any() && self.may_block(flights) || near_posts.any(|post| self.may_block(flights - attacks::king(post)))
    }

    /// Each square needs a piece of its own. Counting by colour as well keeps a bishop from standing in for another.
    fn may_block(&self, squares: Bitboard) -> bool {
        let has_enough = |wanted: Bitboard| {
            let able = self.blockers.into_iter().filter(|&blocker| (self.reach.region(blocker) & wanted).any());
            able.count() >= wanted.len()
        };
        (squares - self.reach.regions(self.blockers)).is_empty()
            && [squares, squares & Bitboard::LIGHT, squares - Bitboard::LIGHT].into_iter().all(has_enough)
    }
}
