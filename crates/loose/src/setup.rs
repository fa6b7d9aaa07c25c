//! Questions that have an answer on any board.

use rookroll_core::{Bitboard, Board, CastlingSide, Color, Rank, Role, Setup, Square, attacks};

/// The setup without the rights that its pieces rule out. Of several rooks on one wing, the outermost keeps its right.
#[must_use]
pub fn with_possible_rights(mut setup: Setup) -> Setup {
    setup.drop_impossible_rights();
    for color in Color::ALL {
        let home = Rank::First.relative_to(color);
        let Some(king) = (setup.board.pieces(color, Role::King) & home).first() else { continue };
        let rooks = setup.castling_rooks & home;
        let on_wing = |rook: Option<Square>, side| rook.filter(|&rook| wing_of(king, rook) == side);
        setup.castling_rooks -= rooks;
        setup.castling_rooks |= on_wing(rooks.first(), CastlingSide::Queenside);
        setup.castling_rooks |= on_wing(rooks.last(), CastlingSide::Kingside);
    }
    setup
}

pub(crate) fn wing_of(king: Square, target: Square) -> CastlingSide {
    if target.file() > king.file() { CastlingSide::Kingside } else { CastlingSide::Queenside }
}

/// The pieces that attack that side's king. Without a king there are none.
#[must_use]
pub fn checkers(board: &Board, color: Color) -> Bitboard {
    board.king(color).map_or(Bitboard::EMPTY, |king| board.attackers(king, !color))
}

/// The line, from edge to edge, on which `square` alone parts that side's king from an enemy bishop, rook or queen.
/// It does not matter what stands on the square, if anything.
#[must_use]
pub fn pin_line(board: &Board, color: Color, square: Square) -> Option<Bitboard> {
    let king = board.king(color)?;
    let diagonal = attacks::bishop_rays(king) & board.diagonal_sliders();
    let straight = attacks::rook_rays(king) & board.straight_sliders();
    let occupied = board.occupied() | square;
    let is_shielded = |slider: &Square| attacks::between(king, *slider) & occupied == Bitboard::from(square);
    let pinner = ((diagonal | straight) & board.by_color(!color)).into_iter().find(is_shielded)?;
    Some(attacks::line(king, pinner))
}

/// Whether that side's pieces could never mate, wherever they and the opponent's stood. It looks at the material alone;
/// [`Chess::can_mate`](rookroll_core::Chess::can_mate) also proves blocked positions.
#[must_use]
pub fn lacks_mating_material(board: &Board, color: Color) -> bool {
    let men = |color| board.by_color(color) - board.by_role(Role::King);
    let ours = men(color);
    let bishops = board.by_role(Role::Bishop);
    let knights = board.by_role(Role::Knight);
    if (ours - knights - bishops).any() {
        false
    } else if (ours & knights).any() {
        // A knight with one helper mates only a king that his own men hem in. A queen beside him would take the knight.
        board.by_color(color).len() <= 2 && (men(!color) - board.by_role(Role::Queen)).is_empty()
    } else if ours.any() {
        let share_a_color = (bishops & Bitboard::LIGHT).is_empty() || (bishops - Bitboard::LIGHT).is_empty();
        share_a_color && (knights | board.by_role(Role::Pawn)).is_empty()
    } else {
        true
    }
}
