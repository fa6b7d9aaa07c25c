//! The endings that cannot be won, which self-play meets too seldom for the network to learn.
//!
//! They change only the evaluation, and never cut the search off. So it still finds the mates and the captures that
//! are the exceptions to each rule. `cargo xtask ci --suites` holds them against the Syzygy tables.

use rookroll_core::{Bitboard, Board, Chess, Color, File, Position, Rank, Role, Square};

use super::evaluation::material;
use super::king_and_pawn;

/// No rule is asked about a fuller board.
const MOST_MEN: usize = 9;
const FEW_MEN: usize = 4;
/// What is left of a lead that cannot win still keeps the engine from giving its men away.
const SHRINK: i32 = 64;
/// The least that a pawn is worth if it is sure to win, and what each rank adds.
const WON_PAWN: i32 = 300;
const WON_PAWN_STEP: i32 = 20;
/// The least that a rook leads by against a minor piece that is badly placed. The network sees only that most such
/// endings are drawn.
const ROOK_WITH_CHANCES: i32 = 140;

#[inline(always)]
pub(super) fn applies(position: &Chess) -> bool {
    position.board().occupied().len() <= MOST_MEN
}

/// Corrects a lead of the side to move by what is known of the ending.
pub(super) fn correct(position: &Chess, lead: i32) -> i32 {
    let mover = position.turn();
    // The quiescence search sees no stalemate, and many of these draws rest on one.
    if Side::of(position.board(), mover).officers.is_empty() && !position.has_legal_move() {
        return 0;
    }
    for color in [mover, !mover] {
        if let Some(least) = Ending::new(position, color).least_lead() {
            return if color == mover { lead.max(least) } else { lead.min(-least) };
        }
    }
    let leader = if lead > 0 { mover } else { !mover };
    if Ending::new(position, leader).cannot_be_won() { lead / SHRINK } else { lead }
}

/// Whether the evaluation should be taken as it is. What searches have learned in like positions would blur a known
/// draw, and among very few men like positions are not alike.
pub(super) fn is_settled(position: &Chess) -> bool {
    let leader = if material(position.board()) > 0 { Color::White } else { Color::Black };
    position.board().occupied().len() <= FEW_MEN || Ending::new(position, leader).cannot_be_won()
}

/// One side's men.
struct Side {
    king: Square,
    pawns: Bitboard,
    knights: Bitboard,
    bishops: Bitboard,
    rooks: Bitboard,
    queens: Bitboard,
    /// All but the king and the pawns.
    officers: Bitboard,
}

impl Side {
    fn of(board: &Board, color: Color) -> Self {
        let men = |role| board.pieces(color, role);
        Self {
            king: board.king(color).unwrap_or(Square::A1),
            pawns: men(Role::Pawn),
            knights: men(Role::Knight),
            bishops: men(Role::Bishop),
            rooks: men(Role::Rook),
            queens: men(Role::Queen),
            officers: board.by_color(color) - men(Role::King) - men(Role::Pawn),
        }
    }

    /// The square of its one man beside the king, if that is among these.
    fn only(&self, men: Bitboard) -> Option<Square> {
        (self.officers | self.pawns).single().filter(|&square| men.contains(square))
    }

    fn is_bare(&self) -> bool {
        (self.officers | self.pawns).is_empty()
    }
}

/// A position, turned so that the side that tries to win plays up the board.
struct Ending {
    attacker: Side,
    defender: Side,
    is_attackers_turn: bool,
}

impl Ending {
    fn new(position: &Chess, attacker: Color) -> Self {
        let board = if attacker == Color::White { *position.board() } else { position.board().mirror() };
        Self {
            attacker: Side::of(&board, Color::White),
            defender: Side::of(&board, Color::Black),
            is_attackers_turn: position.turn() == attacker,
        }
    }

    /// The attacker's pawn, if it is the only man beside the kings.
    fn lone_pawn(&self) -> Option<Square> {
        self.attacker.only(self.attacker.pawns).filter(|_| self.defender.is_bare())
    }

    fn least_lead(&self) -> Option<i32> {
        self.won_pawn().or_else(|| self.rook_with_chances())
    }

    fn rook_with_chances(&self) -> Option<i32> {
        self.attacker.only(self.attacker.rooks)?;
        self.defender.only(self.defender.knights | self.defender.bishops)?;
        (!self.is_rook_held()).then_some(ROOK_WITH_CHANCES)
    }

    /// The least lead of a lone pawn that wins.
    fn won_pawn(&self) -> Option<i32> {
        let pawn = self.lone_pawn()?;
        let is_won = king_and_pawn::is_won(pawn, self.attacker.king, self.defender.king, self.is_attackers_turn);
        is_won.then(|| WON_PAWN + WON_PAWN_STEP * pawn.rank().index() as i32)
    }

    fn cannot_be_won(&self) -> bool {
        if self.attacker.pawns.is_empty() {
            return self.has_too_little() || self.is_rook_held() || self.is_queen_held();
        }
        if self.lone_pawn().is_some() {
            return self.won_pawn().is_none();
        }
        self.is_rook_pawn_held() || self.is_corner_fortress()
    }

    /// One knight, bishops of one colour, or two knights with no pawn to lift the stalemate.
    fn has_too_little(&self) -> bool {
        let Side { officers, knights, bishops, .. } = self.attacker;
        if officers == bishops {
            return (bishops & Bitboard::LIGHT).is_empty() || (bishops - Bitboard::LIGHT).is_empty();
        }
        officers == knights && (knights.len() == 1 || knights.len() == 2 && self.defender.pawns.is_empty())
    }

    /// A rook beats a bishop only near a corner of the bishop's colour, and a knight only in a corner or far from its king.
    fn is_rook_held(&self) -> bool {
        let defender = &self.defender;
        if self.attacker.only(self.attacker.rooks).is_none() {
            return false;
        }
        let is_near = |corner: Square, reach: u8| defender.king.distance(corner) <= reach;
        if let Some(bishop) = defender.only(defender.bishops) {
            let corners = if bishop.is_light() { [Square::A8, Square::H1] } else { [Square::A1, Square::H8] };
            return !is_on_edge(defender.king) || !corners.into_iter().any(|corner| is_near(corner, 2));
        }
        let is_cornered = [Square::A1, Square::A8, Square::H1, Square::H8].into_iter().any(|corner| is_near(corner, 1));
        defender.only(defender.knights).is_some_and(|knight| is_near(knight, 2) && !is_cornered)
    }

    /// A rook's or bishop's pawn on its seventh rank holds a queen by stalemate, unless her king is near.
    fn is_queen_held(&self) -> bool {
        let Some(queen) = self.attacker.only(self.attacker.queens) else { return false };
        let Some(pawn) = self.defender.only(self.defender.pawns) else { return false };
        if pawn.rank() != Rank::Second || queen == Square::new(pawn.file(), Rank::First) {
            return false;
        }
        let on_queenside =
            |square: Square| if pawn.file() < File::E { square } else { Square::ALL[square.index() ^ 7] };
        let king = on_queenside(self.attacker.king);
        let defender = on_queenside(self.defender.king);
        // How many moves her king needs to reach one of the squares from which it helps to mate.
        let moves_to = |posts: &[Square]| posts.iter().map(|&post| king.distance(post)).min().unwrap_or(0);
        match on_queenside(pawn) {
            Square::A2 => defender.distance(Square::A1) <= 1 && moves_to(&[Square::B3, Square::C2]) > 2,
            Square::C2 if defender.file() < File::C => {
                defender.distance(Square::A1) <= 1 && moves_to(&[Square::B3, Square::D2]) > 1
            }
            Square::C2 => defender.distance(Square::C1) <= 1 && moves_to(&[Square::B3, Square::D2, Square::E2]) > 2,
            _ => false,
        }
    }

    /// Pawns on one rook's file, with nothing that can drive the king out of their corner.
    fn is_rook_pawn_held(&self) -> bool {
        let Side { pawns, officers, bishops, knights, .. } = self.attacker;
        let Some(front) = pawns.last() else { return false };
        let next_file = match front.file() {
            File::A => File::B,
            File::H => File::G,
            _ => return false,
        };
        // A pawn on the next file could be made to offer them a way off theirs.
        let may_leave_file = self.defender.pawns.into_iter().any(|pawn| pawn.file() == next_file);
        if may_leave_file || pawns.into_iter().any(|pawn| pawn.file() != front.file()) {
            return false;
        }
        let king = self.defender.king;
        let corner = Square::new(front.file(), Rank::Eighth);
        if officers.is_empty() {
            return [front.file(), next_file].contains(&king.file()) && king.rank() > front.rank();
        }
        let has_wrong_bishops =
            officers == bishops && bishops.into_iter().all(|bishop| bishop.is_light() != corner.is_light());
        let has_run_too_far = officers == knights && !knights.several() && front.rank() == Rank::Seventh;
        king.distance(corner) <= 1 && (has_wrong_bishops || has_run_too_far && !pawns.several())
    }

    /// A pawn on the sixth rank near a corner, which its own bishop or a pawn in its way makes useless.
    fn is_corner_fortress(&self) -> bool {
        let Side { pawns, officers, bishops, .. } = self.attacker;
        let Some(pawn) = pawns.single().filter(|_| officers == bishops && !bishops.several()) else { return false };
        let corner = match pawn {
            Square::A6 | Square::B6 => Square::A8,
            Square::G6 | Square::H6 => Square::H8,
            _ => return false,
        };
        let king = self.defender.king;
        let ahead = Square::new(pawn.file(), Rank::Seventh);
        let is_rook_pawn = pawn.file() == corner.file();
        let is_shut_in = !is_rook_pawn && bishops.contains(Square::new(corner.file(), Rank::Seventh));
        if is_shut_in && [corner, ahead].contains(&king) {
            return true;
        }
        // A king outside the corner holds too, unless the bishop can keep it from the square in front of a rook's pawn.
        let may_stay_outside =
            bishops.single().is_some_and(|bishop| !is_rook_pawn || bishop.is_light() == corner.is_light());
        let is_near = king.rank() >= Rank::Seventh && king.distance(ahead) <= self.attacker.king.distance(ahead).min(2);
        self.defender.only(self.defender.pawns) == Some(ahead)
            && (king.distance(corner) <= 1 || may_stay_outside && is_near)
    }
}

fn is_on_edge(square: Square) -> bool {
    [File::A, File::H].contains(&square.file()) || [Rank::First, Rank::Eighth].contains(&square.rank())
}
