//! The values of `[%name value]` commands in comments.

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use rookroll_core::{Evaluation, Square};

/// An engine's opinion of a position, from White's side: `[%eval]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Eval {
    /// Who stands better, and by how much.
    pub advantage: Evaluation,
    /// How deep the engine looked, if that is given.
    pub depth: Option<u32>,
}

/// The colour of an [`Arrow`] or a [`Highlight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Brush {
    /// `G`
    Green,
    /// `R`
    Red,
    /// `Y`
    Yellow,
    /// `B`
    Blue,
}

/// An arrow drawn on the board: an item of `[%cal]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrow {
    /// Its colour.
    pub brush: Brush,
    /// Its tail.
    pub from: Square,
    /// Its head.
    pub to: Square,
}

/// A marked square: an item of `[%csl]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Highlight {
    /// Its colour.
    pub brush: Brush,
    /// The square.
    pub square: Square,
}

/// One command in a comment.
pub(crate) struct Command<'a> {
    pub(crate) span: Range<usize>,
    pub(crate) name: &'a str,
    pub(crate) value: &'a str,
}

/// The commands in `comment`, in order.
pub(crate) fn commands(comment: &str) -> impl Iterator<Item = Command<'_>> {
    // Most comments are one short command, for which a search would take longer to set up than this takes to run.
    let bytes = comment.as_bytes();
    let mut open = None;
    let spans = bytes.iter().enumerate().filter_map(move |(at, byte)| match byte {
        b'[' if bytes.get(at + 1) == Some(&b'%') => {
            open = Some(at);
            None
        }
        b']' => Some(open.take()?..at + 1),
        _ => None,
    });
    spans.map(|span| {
        let body = trimmed(&comment[span.start + 2..span.end - 1]);
        let (name, value) = body.split_at(body.find(|c: char| !c.is_alphabetic() && c != '_').unwrap_or(body.len()));
        Command { span, name, value: trimmed(value) }
    })
}

/// [`str::trim`], which is slow, only where ASCII does not settle it.
#[inline]
fn trimmed(text: &str) -> &str {
    let text = text.trim_ascii();
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim(),
    }
}

/// `comment` without the commands whose names `unwanted` picks.
pub(crate) fn without(comment: &str, unwanted: impl Fn(&str) -> bool) -> String {
    let mut kept = String::new();
    let mut at = 0;
    for command in commands(comment).filter(|command| unwanted(command.name)) {
        append(&mut kept, &comment[at..command.span.start]);
        at = command.span.end;
    }
    append(&mut kept, &comment[at..]);
    kept
}

#[cfg(any(feature = "dice", feature = "json"))]
pub(crate) fn mentions_roll(comment: &str) -> bool {
    comment.as_bytes().windows(5).any(|word| word.eq_ignore_ascii_case(b"%roll"))
}

/// Adds `more` to `comment`, with one space between them.
pub(crate) fn append(comment: &mut String, more: &str) {
    let more = trimmed(more);
    if !comment.is_empty() && !more.is_empty() {
        comment.push(' ');
    }
    comment.push_str(more);
}

/// Reads `h:mm:ss`, `m:ss` or seconds, each with an optional fraction.
pub(super) fn parse_time(value: &str) -> Option<Duration> {
    // Nearly every clock in an archive has this form.
    if let &[hours, b':', m1, m2, b':', s1, s2] = value.as_bytes()
        && [hours, m1, m2, s1, s2].iter().all(u8::is_ascii_digit)
    {
        let [hours, m1, m2, s1, s2] = [hours, m1, m2, s1, s2].map(|digit| u64::from(digit - b'0'));
        return Some(Duration::from_secs(3600 * hours + 60 * (10 * m1 + m2) + 10 * s1 + s2));
    }
    let (whole, fraction) = value.split_once('.').unwrap_or((value, ""));
    if whole.split(':').count() > 3 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let add = |sum: u64, part: &str| Some(sum * 60 + u64::from(part.trim().parse::<u32>().ok()?));
    let digits = fraction.bytes().chain(std::iter::repeat(b'0')).take(9);
    let nanos = digits.fold(0, |nanos, digit| nanos * 10 + u32::from(digit - b'0'));
    Some(Duration::new(whole.split(':').try_fold(0, add)?, nanos))
}

pub(super) fn format_time(time: Duration) -> String {
    let seconds = time.as_secs();
    let fraction = format!(".{:03}", time.subsec_millis());
    let fraction = fraction.trim_end_matches(['0', '.']);
    format!("{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

impl Eval {
    pub(super) fn parse(value: &str) -> Option<Self> {
        let (measure, depth) = match value.split_once(',') {
            Some((measure, depth)) => (measure.trim(), Some(depth.trim().parse().ok()?)),
            None => (value, None),
        };
        let advantage = if let Some(moves) = measure.strip_prefix('#') {
            Evaluation::Mate(moves.parse().ok()?)
        } else if depth.is_some() && !measure.contains('.') {
            // ChessBase counts in centipawns, and always gives the depth.
            from_chessbase(measure.parse().ok()?)
        } else {
            let pawns = measure.parse::<f64>().ok().filter(|pawns| pawns.is_finite())?;
            Evaluation::Centipawns((pawns * 100.0).round() as i32)
        };
        Some(Self { advantage, depth })
    }
}

/// ChessBase writes a mate in n as 32767 - n, with the winner's sign.
fn from_chessbase(value: i32) -> Evaluation {
    match value.unsigned_abs() {
        size @ 32_000..=32_767 => Evaluation::Mate((32_767 - size as i32) * value.signum()),
        _ => Evaluation::Centipawns(value),
    }
}

impl From<Evaluation> for Eval {
    fn from(advantage: Evaluation) -> Self {
        Self { advantage, depth: None }
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.advantage.centipawns() {
            Some(lead) => write!(f, "{:.2}", f64::from(lead) / 100.0)?,
            None => write!(f, "{}", self.advantage)?,
        }
        self.depth.map_or(Ok(()), |depth| write!(f, ",{depth}"))
    }
}

impl Brush {
    const fn letter(self) -> char {
        match self {
            Self::Green => 'G',
            Self::Red => 'R',
            Self::Yellow => 'Y',
            Self::Blue => 'B',
        }
    }

    fn strip(item: &str) -> Option<(Self, &str)> {
        let brushes = [Self::Green, Self::Red, Self::Yellow, Self::Blue];
        brushes.into_iter().find_map(|brush| Some((brush, item.strip_prefix(brush.letter())?)))
    }
}

impl Arrow {
    pub(super) fn parse(item: &str) -> Option<Self> {
        let (brush, squares) = Brush::strip(item)?;
        let (from, to) = squares.split_at_checked(2)?;
        Some(Self { brush, from: from.parse().ok()?, to: to.parse().ok()? })
    }
}

impl fmt::Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.brush.letter(), self.from, self.to)
    }
}

impl Highlight {
    pub(super) fn parse(item: &str) -> Option<Self> {
        let (brush, square) = Brush::strip(item)?;
        Some(Self { brush, square: square.parse().ok()? })
    }
}

impl fmt::Display for Highlight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.brush.letter(), self.square)
    }
}
