//! Moves in every spelling, as people type them.

use rookroll_core::{CastlingSide, File, Rank, Role};

use super::Letters;
use super::spelling::{Mark, Mover, Pattern, Shape, Spelling, file, officer, rank};
use crate::{GameResult, decode, text};

/// More characters than any move has, with all its marks.
const WINDOW: usize = 24;

/// The start of a text with each character turned into one ASCII byte.
struct Folded {
    ascii: [u8; WINDOW],
    /// Where each character ends in the text.
    ends: [usize; WINDOW],
}

impl Folded {
    fn new(bytes: &[u8], letters: Letters) -> Self {
        let is_plain = |window: &&[u8; WINDOW]| window.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\r'));
        if let Some(window) = bytes.first_chunk().filter(is_plain).filter(|_| letters == Letters::ENGLISH) {
            return Self { ascii: window.map(|byte| byte.max(b' ')), ends: std::array::from_fn(|index| index + 1) };
        }
        let mut folded = Self { ascii: [0; WINDOW], ends: [bytes.len(); WINDOW] };
        let mut len = 0;
        let mut end = 0;
        for _ in 0..WINDOW {
            let Some((mut c, mut width)) = decode::first_char(&bytes[end..]) else { break };
            if letters != Letters::ENGLISH {
                (c, width) = translate(&bytes[end..], &folded.ascii[..len], letters).unwrap_or((latin(c), width));
            }
            end += width;
            folded.ascii[len] = match c {
                '!'..='~' => c as u8,
                // A variation selector only chooses how the figurine before it is drawn.
                '\u{fe0e}' | '\u{fe0f}' => continue,
                _ if text::is_space(c) => b' ',
                _ if text::plain(c).is_ascii() => text::plain(c) as u8,
                _ if c.is_alphabetic() => b'_',
                _ => b'~',
            };
            folded.ends[len] = end;
            len += 1;
        }
        folded
    }
}

/// The English for the piece's letter that starts `bytes`, if one may stand after `before`, and its length. An English
/// letter that the language lacks becomes no letter.
fn translate(bytes: &[u8], before: &[u8], letters: Letters) -> Option<(char, usize)> {
    let is_castling = matches!(bytes, [b'O', next, ..] if !matches!(next, b'a'..=b'h' | b'1'..=b'8' | b'x' | b':'));
    let promotes =
        matches!(before, [.., b'1' | b'8' | b'=' | b'(' | b'/']) && bytes.get(1).copied().and_then(rank).is_none();
    if !promotes && (is_castling || !before.is_empty()) {
        return None;
    }
    let own = letters.role_at(bytes).map(|(role, len)| (role.to_char().to_ascii_uppercase(), len));
    own.or(b"KQRBNP".contains(&bytes[0]).then_some(('_', 1)))
}

/// The file that a Cyrillic keyboard types with a letter of the same shape.
fn latin(c: char) -> char {
    match c {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        _ => c,
    }
}

impl Spelling {
    /// The move at the start of `bytes`, with its marks, and its length.
    pub(crate) fn parse_prefix(bytes: &[u8], letters: Letters) -> Option<(Self, usize)> {
        let folded = Folded::new(bytes, letters);
        let ascii = &folded.ascii[..];
        let (shape, body) = pass(bytes, ascii).or_else(|| castling(ascii)).or_else(|| pattern(ascii))?;
        let standard = shape.as_standard(&bytes[..folded.ends[body - 1]]);
        let mut spelling = Self {
            shape: standard.unwrap_or(shape),
            mark: Mark::None,
            says_en_passant: false,
            says_pawn: matches!(shape, Shape::Move(_)) && bytes[0].eq_ignore_ascii_case(&b'p') && ascii[0] == bytes[0],
            standard: standard.is_some(),
        };
        let mut len = body;
        if !spelling.is_pass() {
            len += mark(&ascii[len..], &mut spelling);
            len += en_passant(&ascii[len..], &mut spelling);
            len += mark(&ascii[len..], &mut spelling);
        }
        let end = folded.ends[len - 1];
        if ascii.get(len).is_none_or(|&next| next.is_ascii_alphanumeric() || next == b'_')
            && spelling.mark == Mark::None
        {
            // Only the result may be joined to a move.
            GameResult::parse_standard(&bytes[end..])?;
            spelling.standard = false;
        }
        spelling.standard &= matches!(bytes[body.min(end)..end], [] | [b'+' | b'#']);
        Some((spelling, end))
    }
}

fn pass(bytes: &[u8], ascii: &[u8]) -> Option<(Shape, usize)> {
    let len = match ascii {
        [b'-', b'-', b'+' | b'-', ..] => return None,
        [b'-', b'-', ..] | [b'Z', b'0', ..] => 2,
        [b'0', b'0', b'0', b'0', ..] | [b'@', b'@', b'@', b'@', ..] | [b'p' | b'P', b'a', b's', b's', ..] => 4,
        // What a word processor makes of two hyphens.
        [b'-', b' ' | b'{' | b')' | 0, ..] if decode::first_char(bytes)?.0 == '—' => 1,
        _ => return None,
    };
    Some((Shape::Pass, len))
}

fn castling(ascii: &[u8]) -> Option<(Shape, usize)> {
    let ring = |at: usize| matches!(ascii[at], b'O' | b'o' | b'0');
    let step = match ascii[1] {
        b'-' => 2,
        b'O' | b'o' => 1,
        _ => return None,
    };
    let long = ring(2 * step) && (step == 1 || ascii[3] == b'-');
    let (side, last) = if long { (CastlingSide::Queenside, 2 * step) } else { (CastlingSide::Kingside, step) };
    (ring(0) && ring(step)).then_some((Shape::Castle(side), last + 1))
}

/// `[piece] [file] [rank] [x or -] square [promotion]`, with the letters in either case.
fn pattern(ascii: &[u8]) -> Option<(Shape, usize)> {
    let role = |letter: u8| Role::from_char(letter.into()).filter(|_| letter != b'b');
    let named = role(ascii[0]).and_then(|role| Some((role, squares(&ascii[1..], true)?)));
    let (mut pattern, mut len) = match named {
        Some((role, (pattern, len))) => (Pattern { mover: Mover::Role(role), ..pattern }, len + 1),
        None => unnamed(ascii)?,
    };
    // In capitals, a leading B may be a file.
    if ascii[0] == b'B' && named.is_some() && !ascii[..len].iter().any(|byte| file(*byte).is_some()) {
        (pattern, len) = match squares(ascii, false) {
            Some(coordinates @ (Pattern { from_rank: Some(_), .. }, _)) => coordinates,
            Some((pawn, len)) if pawn.to_file != File::B => (Pattern { mover: Mover::PawnOrBishop, ..pawn }, len),
            _ => (pattern, len),
        };
    }
    if ascii[len] == b':' && !ascii[len + 1].is_ascii_alphanumeric() {
        pattern.capture = true;
        len += 1;
    }
    let last_rank = matches!(pattern.to_rank, None | Some(Rank::First | Rank::Eighth));
    let piece = |letter: u8| officer(letter.to_ascii_uppercase());
    let (promotion, width) = match ascii[len..] {
        [b'=', b'(', letter, b')', ..] if last_rank => (piece(letter), 4),
        [b'(', letter, b')', ..] if last_rank => (piece(letter), 3),
        [b'=' | b'/' | b'-', letter, ..] if piece(letter).is_some() => (piece(letter), 2),
        [letter, ..] if pattern.to_rank.is_some() => (piece(letter), 1),
        _ => (None, 0),
    };
    pattern.promotion = promotion;
    Some((Shape::Move(pattern), if promotion.is_some() { len + width } else { len }))
}

/// A move that does not start with a capital piece letter.
fn unnamed(ascii: &[u8]) -> Option<(Pattern, usize)> {
    let as_bishop = |(pattern, len)| (Pattern { mover: Mover::Role(Role::Bishop), ..pattern }, len + 1);
    let plain = squares(ascii, false);
    let bishop = squares(&ascii[1..], true).filter(|_| ascii[0] == b'b');
    match (plain, bishop) {
        (Some((pattern, len)), Some(bishop)) if pattern.mover != Mover::Coordinates => Some(match pattern.to_file {
            _ if bishop.1 + 1 > len => as_bishop(bishop),
            File::A | File::C => (Pattern { mover: Mover::PawnElseBishop, ..pattern }, len),
            _ => as_bishop(bishop),
        }),
        (None, Some(bishop)) => Some(as_bishop(bishop)),
        _ => plain.or_else(|| files_only(ascii)),
    }
}

/// `[file] [rank] [x or -] square`.
fn squares(ascii: &[u8], after_piece: bool) -> Option<(Pattern, usize)> {
    let any_file = |at: usize| file(ascii[at].to_ascii_lowercase());
    [(true, true), (true, false), (false, true), (false, false)].into_iter().find_map(|(has_file, has_rank)| {
        let from_file = if has_file { Some(any_file(0)?) } else { None };
        let from_rank = if has_rank { Some(rank(ascii[usize::from(has_file)])?) } else { None };
        let joint = usize::from(has_file) + usize::from(has_rank);
        let capture = matches!(ascii[joint], b'x' | b'X' | b':');
        let to = joint + usize::from(capture || (ascii[joint] == b'-' && (after_piece || joint > 0)));
        let to_file = any_file(to)?;
        let to_rank = Some(rank(ascii[to + 1])?);
        // Dxe5 and Cf3 name pieces in other languages. They must not pass for pawn moves.
        let foreign = has_file && ascii[0].is_ascii_uppercase() && ascii[to].is_ascii_lowercase() && !has_rank;
        let mover = if has_file && has_rank { Mover::Coordinates } else { Mover::Role(Role::Pawn) };
        let pattern = Pattern { mover, from_file, from_rank, capture, to_file, to_rank, promotion: None };
        (!foreign && (after_piece || has_file || !has_rank)).then_some((pattern, to + 2))
    })
}

/// A pawn's capture written `ed` or `exd`.
fn files_only(ascii: &[u8]) -> Option<(Pattern, usize)> {
    let to = 1 + usize::from(matches!(ascii[1], b'x' | b':'));
    let from_file = Some(file(ascii[0])?);
    let to_file = file(ascii[to])?;
    let mover = Mover::Role(Role::Pawn);
    let pattern = Pattern { mover, from_file, from_rank: None, capture: true, to_file, to_rank: None, promotion: None };
    (ascii[0].abs_diff(ascii[to]) == 1).then_some((pattern, to + 1))
}

/// Takes a `+` or `#`, unless the `+` opens a sign such as `+-`.
fn mark(ascii: &[u8], spelling: &mut Spelling) -> usize {
    let (mark, len) = match ascii {
        _ if spelling.mark != Mark::None => return 0,
        [b'+', b'-' | b'=', b'+', ..] | [b'+', b'+', b'-' | b'=' | b'/', ..] => (Mark::Check, 1),
        [b'+', b'-' | b'=' | b'/', ..] => return 0,
        [b'+', b'+', ..] => (Mark::CheckOrMate, 2),
        [b'+', ..] => (Mark::Check, 1),
        [b'#', ..] => (Mark::Mate, 1),
        [b' ', b'+', b' ' | b')' | 0, ..] => (Mark::Check, 2),
        [b' ', b'+', b'+', b' ' | b')' | 0, ..] => (Mark::CheckOrMate, 3),
        [b' ', b'#', b' ' | b')' | 0, ..] => (Mark::Mate, 2),
        _ => return 0,
    };
    spelling.mark = mark;
    len
}

fn en_passant(ascii: &[u8], spelling: &mut Spelling) -> usize {
    let spaces = ascii.iter().take(2).take_while(|&&byte| byte == b' ').count();
    let fits = |suffix: &&[u8]| match ascii[spaces..].split_at_checked(suffix.len()) {
        Some((word, [next, ..])) => word.eq_ignore_ascii_case(suffix) && !next.is_ascii_alphabetic(),
        _ => false,
    };
    let suffixes: [&[u8]; 6] = [b"e.p.", b"e.p", b"ep", b"e. p.", b"(e.p.)", b"(ep)"];
    let Some(suffix) = suffixes.into_iter().find(fits) else { return 0 };
    spelling.says_en_passant = true;
    spaces + suffix.len()
}
