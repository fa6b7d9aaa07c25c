//! What a move's text says, before a position gives it a meaning.

use rookroll_core::{CastlingSide, File, Rank, Role};

use super::forgiving;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(super) shape: Shape,
    pub(crate) mark: Mark,
    pub(crate) says_en_passant: bool,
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

#[inline(always)]
pub(super) fn officer(byte: u8) -> Option<Role> {
    const ROLES: [Option<Role>; 256] = {
        let mut roles = [None; 256];
        let mut index = 1;
        while index < Role::ALL.len() {
            roles[Role::ALL[index].to_char().to_ascii_uppercase() as usize] = Some(Role::ALL[index]);
            index += 1;
        }
        roles
    };
    ROLES[usize::from(byte)]
}

impl Spelling {
    #[inline(always)]
    pub(super) fn new(shape: Shape, standard: bool) -> Self {
        Self { shape, mark: Mark::None, says_en_passant: false, standard }
    }

    /// The move at the start of `bytes` in any spelling, with its marks, and its length.
    pub(crate) fn parse_prefix(bytes: &[u8]) -> Option<(Self, usize)> {
        Self::parse_standard_prefix(bytes).or_else(|| forgiving::parse(bytes, Self::standard(bytes)))
    }

    /// As [`parse_prefix`](Self::parse_prefix), if the next bytes show that neither `e.p.` nor a mark is to come.
    #[inline(always)]
    pub(crate) fn parse_standard_prefix(bytes: &[u8]) -> Option<(Self, usize)> {
        let (spelling, len) = Self::standard(bytes).filter(|(spelling, _)| !spelling.is_pass())?;
        let (mark, len) = match bytes[len..] {
            [b'+', ..] => (Mark::Check, len + 1),
            [b'#', ..] => (Mark::Mate, len + 1),
            _ => (Mark::None, len),
        };
        let ends = match bytes[len..] {
            [b' ' | b'\n', ref next @ ..] | [b'\r', b'\n', ref next @ ..] => match *next {
                [first, second, ..] => {
                    let may_be_en_passant = (first | 0x20 == b'e') & matches!(second | 0x20, b'.' | b'p');
                    let may_be_bracketed = (first == b'(') & (second | 0x20 == b'e');
                    matches!(first, b'$'..=b'*' | b'0'..=b'{') & !may_be_en_passant & !may_be_bracketed
                }
                _ => false,
            },
            [b'!' | b'?' | b')' | b'{', ..] | [] => true,
            _ => false,
        };
        ends.then_some((Self { mark, ..spelling }, len))
    }

    /// The standard move at the start of `bytes`, without its mark, and its length.
    #[inline(always)]
    pub(super) fn standard(bytes: &[u8]) -> Option<(Self, usize)> {
        let at = |index: usize| bytes.get(index).copied().unwrap_or(0);
        let (role, from_file, from_rank, capture, to) = if let Some(role) = officer(at(0)) {
            match (file(at(1)), rank(at(2))) {
                (Some(_), Some(_)) if !matches!(at(3), b'a'..=b'h' | b'x') => (role, None, None, false, 1),
                (from_file, _) => {
                    let after_file = 1 + usize::from(from_file.is_some());
                    let from_rank = rank(at(after_file));
                    let after_rank = after_file + usize::from(from_rank.is_some());
                    let capture = at(after_rank) == b'x';
                    (role, from_file, from_rank, capture, after_rank + usize::from(capture))
                }
            }
        } else if let Some(from_file) = file(at(0)) {
            match at(1) {
                b'x' if at(0).abs_diff(at(2)) == 1 => (Role::Pawn, Some(from_file), None, true, 2),
                _ => (Role::Pawn, None, None, false, 0),
            }
        } else {
            return match bytes {
                [b'O', b'-', b'O', b'-', b'O', ..] => {
                    Some((Self::new(Shape::Castle(CastlingSide::Queenside), true), 5))
                }
                [b'O', b'-', b'O', ..] => Some((Self::new(Shape::Castle(CastlingSide::Kingside), true), 3)),
                [b'-', b'-', ..] => Some((Self::new(Shape::Pass, true), 2)),
                _ => None,
            };
        };
        let (to_file, to_rank) = (file(at(to))?, Some(rank(at(to + 1))?));
        let promotion = if at(to + 2) == b'=' && role == Role::Pawn { officer(at(to + 3)) } else { None };
        let pattern = Pattern { mover: Mover::Role(role), from_file, from_rank, capture, to_file, to_rank, promotion };
        Some((Self::new(Shape::Move(pattern), true), to + if promotion.is_some() { 4 } else { 2 }))
    }

    pub(crate) fn is_pass(&self) -> bool {
        matches!(self.shape, Shape::Pass)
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
