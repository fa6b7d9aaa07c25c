//! From any spelling to its move, or to the reason why there is none.

use rookroll_core::{Bitboard, Board, File, IllegalMove, Move, Position, Rank, Role, Square, UciMove, attacks};

use super::SanError;
use super::spelling::{Mover, Pattern, Shape, Spelling};
use crate::AnyPosition;

type Resolved<P> = Result<Move, SanError<<P as Position>::Error>>;

/// The pieces of the side to move, other than pawns, that have a way to `to`, pinned or not.
#[inline(always)]
pub(super) fn reaching<P: Position>(position: &P, role: Role, to: Square) -> Bitboard {
    let us = position.turn();
    unblocked_among(position.board(), position.board().pieces(us, role) & attacks::unblocked(role.of(us), to), to)
}

/// Those of these pieces that have nothing between them and `to`.
#[inline(always)]
pub(super) fn unblocked_among(board: &Board, mut pieces: Bitboard, to: Square) -> Bitboard {
    for from in pieces {
        if (attacks::between(to, from) & board.occupied()).any() {
            pieces -= from;
        }
    }
    pieces
}

impl Spelling {
    /// The one legal move that fits.
    pub(crate) fn resolve<P: Position>(&self, position: &P) -> Resolved<P> {
        let checked = |mv: Move| position.check_move(mv).map(|()| mv);
        let resolved = match &self.shape {
            Shape::Move(pattern) => pattern.resolve(position),
            Shape::Pass => checked(Move::PASS).map_err(SanError::Illegal),
            Shape::Castle(side) => {
                position.state().castle(*side).map_err(P::Error::from).and_then(checked).map_err(SanError::Illegal)
            }
        };
        resolved.map_err(|error| game_over(position).unwrap_or(error))
    }

    /// Whether a legal move fits, after some roll if that must come first.
    pub(crate) fn may_fit(&self, position: &AnyPosition) -> bool {
        #[cfg(feature = "dice")]
        if let Some(dice) = position.dice().filter(|_| position.needs_roll()) {
            return self.resolve(&AnyPosition::from(dice.with_rule(rookroll_dice::Rule::Pass))).is_ok();
        }
        self.resolve(position).is_ok()
    }

    /// Whether the text says where a piece comes from although no other of its kind has a way there.
    pub(crate) fn says_too_much<P: Position>(&self, position: &P, mv: Move) -> bool {
        let Shape::Move(Pattern { from_file, from_rank, .. }) = self.shape else { return false };
        mv.role() != Role::Pawn
            && (from_file.is_some() || from_rank.is_some())
            && reaching(position, mv.role(), mv.to()).len()
                < 1 + usize::from(from_file.is_some()) + usize::from(from_rank.is_some())
    }
}

#[cold]
fn game_over<P: Position>(position: &P) -> Option<SanError<P::Error>> {
    position.outcome().filter(|_| position.legal_moves().is_empty()).map(SanError::GameOver)
}

impl Pattern {
    fn origins(&self) -> Bitboard {
        self.from_file.map_or(Bitboard::FULL, Bitboard::from) & self.from_rank.map_or(Bitboard::FULL, Bitboard::from)
    }

    /// Tries every piece that could be meant, and keeps the most telling refusal.
    fn resolve<P: Position>(&self, position: &P) -> Resolved<P> {
        let (Mover::Role(role), Some(rank)) = (self.mover, self.to_rank) else { return self.resolve_loose(position) };
        let to = Square::new(self.to_file, rank);
        let piece = role.of(position.turn());
        let standing = position.board().pieces(piece.color, role);
        let mut suspects = standing & self.origins();
        // A bare square is never a capture.
        if role == Role::Pawn && !self.capture && self.from_file.is_none() {
            suspects &= Bitboard::from(to.file());
        }
        let narrowed = self.origins() != Bitboard::FULL;
        let mut best = (0, SanError::Unreachable { piece, standing, narrowed, to });
        let mut legal = None;
        let mut origins = Bitboard::EMPTY;
        for from in suspects {
            let uci = UciMove::Move { from, to, promotion: self.promotion };
            let weight = match position.state().interpret(uci) {
                // Only a king's move with its origin spelled out may stand for castling.
                Ok(_) | Err(_) if role == Role::King && from.distance(to) > 1 && self.from_file.is_none() => continue,
                Ok(mv) if mv.is_castle() && self.from_file.is_none() => continue,
                Err(IllegalMove::OutOfReach { .. }) => u8::from(narrowed && role != Role::Pawn),
                Err(IllegalMove::Blocked { .. }) => 2,
                Err(_) => 3,
                Ok(_) => 4,
            };
            match position.resolve(uci) {
                Ok(mv) => {
                    legal = Some(mv);
                    origins |= from;
                }
                Err(error) if weight > best.0 => best = (weight, SanError::Illegal(error)),
                Err(_) => {}
            }
        }
        match legal {
            Some(_) if origins.several() => Err(SanError::Ambiguous { role: Some(role), from: origins, to: Some(to) }),
            Some(mv) => Ok(mv),
            None => Err(best.1),
        }
    }

    /// A spelling that leaves the piece or the rank open.
    #[cold]
    fn resolve_loose<P: Position>(&self, position: &P) -> Resolved<P> {
        let Some(rank) = self.to_rank else { return self.resolve_files(position) };
        let to = Square::new(self.to_file, rank);
        if let (Mover::Coordinates, Some(from)) = (self.mover, self.origins().single()) {
            return coordinates(position, from, to, self.promotion);
        }
        let as_pawn = Self { mover: Mover::Role(Role::Pawn), ..*self };
        let as_bishop = Self { mover: Mover::Role(Role::Bishop), from_file: None, ..*self };
        match (as_pawn.resolve(position), as_bishop.resolve(position)) {
            (Ok(pawn), Ok(bishop)) if self.mover == Mover::PawnOrBishop => {
                Err(SanError::Ambiguous { role: None, from: Bitboard::from(pawn.from()) | bishop.from(), to: Some(to) })
            }
            (Ok(mv), _) | (_, Ok(mv)) => Ok(mv),
            (Err(SanError::Unreachable { .. }), Err(error)) | (_, Err(error @ SanError::Ambiguous { .. })) => {
                Err(error)
            }
            (Err(error), Err(_)) => Err(error),
        }
    }

    fn resolve_files<P: Position>(&self, position: &P) -> Resolved<P> {
        let on_rank = |rank| Self { to_rank: Some(rank), ..*self }.resolve(position).ok();
        let moves: Vec<Move> = Rank::ALL.into_iter().filter_map(on_rank).collect();
        match moves[..] {
            [] => Err(SanError::NoCapture),
            [mv] => Ok(mv),
            _ => {
                let from = moves.iter().map(|mv| mv.from()).collect();
                Err(SanError::Ambiguous { role: Some(Role::Pawn), from, to: None })
            }
        }
    }
}

fn coordinates<P: Position>(position: &P, from: Square, to: Square, promotion: Option<Role>) -> Resolved<P> {
    let resolved = position.resolve(UciMove::Move { from, to, promotion });
    // In Chess960 people still write castling as the king's own way, which is clear if that is over one step.
    let far = from.distance(to) > 1 && matches!(to.file(), File::C | File::G) && promotion.is_none();
    let castles = |mv: &Move| far && mv.is_castle() && mv.from() == from && mv.destination() == to;
    resolved.or_else(|error| position.legal_moves().into_iter().find(castles).ok_or(SanError::Illegal(error)))
}
