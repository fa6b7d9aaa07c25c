//! Every square that each piece could ever stand on, or more.
//!
//! It starts from the guess that nothing moves and nothing is taken, and gives up a part of the guess whenever the
//! rest allows a move against it. What is left at the end holds after any series of moves.

use crate::{Bitboard, Chess, Color, Piece, Position, Rank, Role, Square, attacks};

/// Where the pieces may go. Each is known by the square on which it stands now.
pub(super) struct Reach<'a> {
    position: &'a Chess,
    regions: [Bitboard; 64],
    /// The pieces that never move and are never taken.
    walls: Bitboard,
    /// The pawns that never capture and are never taken.
    file_bound: Bitboard,
}

impl<'a> Reach<'a> {
    /// Gives `None` if a pawn may promote or capture en passant now.
    pub(super) fn of(position: &'a Chess) -> Option<Self> {
        if position.en_passant().is_some() {
            return None;
        }
        let board = position.board();
        let mut reach = Self {
            position,
            regions: core::array::from_fn(|index| Bitboard(1 << index)),
            walls: board.occupied(),
            file_bound: board.by_role(Role::Pawn),
        };
        // In Chess960 a king and a rook that have no other move may still castle.
        for color in Color::ALL {
            let rooks = position.castling_rooks() & board.by_color(color);
            if rooks.any() && position.is_chess960() {
                reach.walls -= rooks | position.king(color);
            }
        }
        loop {
            let white_grew = reach.widen(Color::White)?;
            let black_grew = reach.widen(Color::Black)?;
            if !white_grew && !black_grew {
                return Some(reach);
            }
        }
    }

    /// Where the piece that stands here now may ever stand.
    pub(super) fn region(&self, home: Square) -> Bitboard {
        self.regions[home.index()]
    }

    /// Where any of these pieces may ever stand.
    pub(super) fn regions(&self, homes: Bitboard) -> Bitboard {
        homes.into_iter().fold(Bitboard::EMPTY, |all, home| all | self.region(home))
    }

    /// What that side's pieces, the king aside, may ever attack.
    pub(super) fn attacks(&self, color: Color) -> Bitboard {
        let board = self.position.board();
        let mut attacked = Bitboard::EMPTY;
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            attacked |= steps(role.of(color), self.regions(board.pieces(color, role)));
        }
        attacked
    }

    /// What that side's walls attack for ever, from too near for anything to come between.
    fn guarded_by(&self, color: Color) -> Bitboard {
        let board = self.position.board();
        let guarded = |role: Role| steps(role.of(color), board.pieces(color, role) & self.walls);
        Role::ALL.into_iter().fold(Bitboard::EMPTY, |all, role| all | guarded(role))
    }

    /// Lets one side move as far as the present guess allows. Returns whether that changed the guess.
    fn widen(&mut self, us: Color) -> Option<bool> {
        let board = self.position.board();
        let before = (self.walls, self.file_bound);
        let victims = board.by_color(!us) - board.by_role(Role::King);
        let prey = self.regions(victims);
        let guarded = self.guarded_by(!us);
        let mut grew = false;
        for home in board.by_color(us) {
            let piece = board.role_of_occupant(home).of(us);
            let region = match piece.role {
                Role::Pawn => self.pawn_region(us, home, prey)?,
                Role::King => flood(piece, self.region(home), !self.walls - guarded),
                _ => flood(piece, self.region(home), !self.walls),
            };
            if region != self.region(home) {
                self.regions[home.index()] = region;
                self.walls -= home;
                grew = true;
            }
        }
        let king = Role::King.of(us);
        let attacked = self.attacks(us) | (steps(king, self.region(self.position.king(us))) - guarded);
        for victim in victims & (self.walls | self.file_bound) {
            if (self.region(victim) & attacked).any() {
                self.walls -= victim;
                self.file_bound -= victim;
            }
        }
        Some(grew || before != (self.walls, self.file_bound))
    }

    /// Gives `None` if the pawn may promote. A capture en passant needs no rule of its own, as the square that a pawn
    /// passes is in its region.
    fn pawn_region(&mut self, us: Color, home: Square, prey: Bitboard) -> Option<Bitboard> {
        let mut region = self.region(home);
        loop {
            let captures = attacks::pawns(us, region) & prey;
            if captures.any() {
                self.file_bound -= home;
            }
            let wider = region | captures | (region.forward(us) - self.walls - self.file_stops(us, home));
            if (wider & Rank::Eighth.relative_to(us)).any() {
                return None;
            }
            if wider == region {
                return Some(region);
            }
            region = wider;
        }
    }

    /// Two pawns that keep to one file cannot pass each other: the squares at which that stops this one.
    fn file_stops(&self, us: Color, home: Square) -> Bitboard {
        let mut stops = Bitboard::EMPTY;
        if self.file_bound.contains(home) {
            for other in self.file_bound & home.file() {
                if other.rank().relative_to(us) > home.rank().relative_to(us) {
                    let region = self.region(other);
                    stops |= us.pick(region.last(), region.first());
                }
            }
        }
        stops
    }
}

/// What a piece attacks from any of these squares, with a slider going one step only.
fn steps(piece: Piece, from: Bitboard) -> Bitboard {
    let up_and_down = |squares: Bitboard, ranks: u32| Bitboard(squares.0 << (8 * ranks) | squares.0 >> (8 * ranks));
    let beside = from.west() | from.east();
    match piece.role {
        Role::Pawn => beside.forward(piece.color),
        Role::Knight => up_and_down(beside, 2) | up_and_down(from.west().west() | from.east().east(), 1),
        Role::Bishop => up_and_down(beside, 1),
        Role::Rook => beside | up_and_down(from, 1),
        Role::Queen | Role::King => beside | up_and_down(beside | from, 1),
    }
}

/// The region and all that the piece can walk to from it over `open` squares.
pub(super) fn flood(piece: Piece, mut region: Bitboard, open: Bitboard) -> Bitboard {
    loop {
        let wider = region | steps(piece, region) & open;
        if wider == region {
            return region;
        }
        region = wider;
    }
}
