//! What a move's text says, before a position gives it a meaning.

use rookroll_core::{CastlingSide, File, Rank, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(super) shape: Shape,
    pub(crate) mark: Mark,
    pub(crate) says_en_passant: bool,
    /// Whether it starts with a `P`.
    pub(crate) says_pawn: bool,
    /// Whether it is spelled as the PGN standard asks.
    pub(crate) standard: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Pass,
    Castle(CastlingSide),
    Move(Pattern),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub(super) mover: Mover,
    pub(super) from_file: Option<File>,
    pub(super) from_rank: Option<Rank>,
    pub(super) capture: bool,
    pub(super) to_file: File,
    /// Only a pawn's capture may go without, as in `ed`.
    pub(super) to_rank: Option<Rank>,
    pub(super) promotion: Option<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mover {
    Role(Role),
    /// Two full squares, whatever stands on the first.
    Coordinates,
    /// A small `b`: the b-pawn if it can, else a bishop.
    PawnElseBishop,
    /// `B` in text that is all capitals, where neither reading comes first.
    PawnOrBishop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    None,
    Check,
    Mate,
    /// `++` is mate to some and double check to others.
    CheckOrMate,
}

#[inline(always)]
pub(super) fn file(byte: u8) -> Option<File> {
    File::from_index(byte.wrapping_sub(b'a').into())
}

#[inline(always)]
pub(super) fn rank(byte: u8) -> Option<Rank> {
    Rank::from_index(byte.wrapping_sub(b'1').into())
}

pub(super) fn officer(byte: u8) -> Option<Role> {
    Role::from_char(byte.into()).filter(|&role| role != Role::Pawn && byte.is_ascii_uppercase())
}

impl Shape {
    /// The same move, if the PGN standard spells it as `text`. There a small `b` is always a file.
    pub(super) fn as_standard(self, text: &[u8]) -> Option<Self> {
        let pattern = match self {
            Self::Pass => return (text == b"--").then_some(self),
            Self::Castle(_) => return matches!(text, b"O-O" | b"O-O-O").then_some(self),
            Self::Move(pattern) => pattern,
        };
        let role = match pattern.mover {
            Mover::Role(role) => role,
            Mover::PawnElseBishop => Role::Pawn,
            Mover::Coordinates | Mover::PawnOrBishop => return None,
        };
        let Pattern { from_file, from_rank, capture, to_file, to_rank, promotion, .. } = pattern;
        let is_complete = match (role, from_file) {
            (Role::Pawn, Some(file)) => capture && from_rank.is_none() && file.index().abs_diff(to_file.index()) == 1,
            (Role::Pawn, None) => !capture && from_rank.is_none(),
            _ => promotion.is_none(),
        };
        let letter = |role: Role| role.to_char().to_ascii_uppercase();
        let standard = [
            (role != Role::Pawn).then(|| letter(role)),
            from_file.map(File::to_char),
            from_rank.map(Rank::to_char),
            capture.then_some('x'),
            Some(to_file.to_char()),
            Some(to_rank?.to_char()),
            promotion.map(|_| '='),
            promotion.map(letter),
        ];
        let is_equal = standard.into_iter().flatten().eq(text.iter().map(|&byte| char::from(byte)));
        (is_complete && is_equal).then_some(Self::Move(Pattern { mover: Mover::Role(role), ..pattern }))
    }
}

impl Spelling {
    pub(crate) fn is_pass(&self) -> bool {
        matches!(self.shape, Shape::Pass)
    }

    /// Whether it is a pawn's move with no letter for the pawn.
    pub(crate) fn is_bare_pawn(&self) -> bool {
        self.standard && matches!(self.shape, Shape::Move(Pattern { mover: Mover::Role(Role::Pawn), .. }))
    }

    /// Whether it is unlikely to be a word of prose.
    pub(crate) fn names_a_square(&self) -> bool {
        matches!(self.shape, Shape::Move(Pattern { to_rank: Some(_), .. }))
    }

    /// Whether it is written as engines do, with no marks at all.
    pub(crate) fn is_coordinates(&self) -> bool {
        matches!(self.shape, Shape::Move(Pattern { mover: Mover::Coordinates, capture: false, .. }))
    }

    /// What the text says about a capture, if its style says anything.
    #[inline]
    pub(crate) fn says_capture(&self) -> Option<bool> {
        match self.shape {
            Shape::Move(pattern) if !self.is_coordinates() => Some(pattern.capture),
            _ => None,
        }
    }
}
