//! Standard algebraic notation, for any [`Position`].
//!
//! ```
//! use rookroll_core::{Chess, Position};
//! use rookroll_notation::san::{self, San};
//!
//! let position = Chess::new();
//! let mv = san::parse(&position, "Nf3")?;
//! assert_eq!(position.uci(mv).to_string(), "g1f3");
//! assert_eq!(San::new(&position, mv), "Nf3");
//!
//! // As people type it.
//! assert_eq!(san::parse_forgiving(&position, "g1-f3!")?, mv);
//!
//! let error = san::parse(&position, "Bc4").unwrap_err();
//! assert_eq!(error.to_string(), "the bishop on f1 is blocked at e2");
//! # Ok::<(), san::SanError>(())
//! ```

mod error;
mod fast;
mod lenient;
mod letters;
mod methods;
mod prefix;
mod resolve;
mod spelling;
mod word;
mod write;

use rookroll_core::{Move, Position};

pub use error::SanError;
pub(crate) use fast::{PlainSan, Standard};
pub use letters::{Letters, ParseLettersError};
pub use methods::{GameSan, PositionSan};
pub(crate) use spelling::{Mark, Spelling};
pub(crate) use word::{Word, spell};
pub use write::San;

use crate::text::is_space;

/// Reads a move in standard spelling, or `--` for a pass in Dice Chess.
///
/// The `x` must be right. A `+` or `#` may be there or not, and is not checked.
///
/// # Errors
///
/// If the text is no such move, no legal move fits it, or several do.
#[inline]
pub fn parse<P: Position>(position: &P, text: &str) -> Result<Move, SanError<P::Error>> {
    let text = text.as_bytes();
    let body = &text[..text.len() - usize::from(text.last().is_some_and(|last| (*last == b'+') | (*last == b'#')))];
    parse_fast(position, body).map_or_else(|| parse_slowly(position, body), Ok)
}

#[inline(always)]
fn parse_fast<P: Position>(position: &P, body: &[u8]) -> Option<Move> {
    let mv = Standard::from_text(body)?.interpret(position.state())?;
    position.is_legal(mv).then_some(mv)
}

#[inline(never)]
fn parse_slowly<P: Position>(position: &P, body: &[u8]) -> Result<Move, SanError<P::Error>> {
    let is_bare = |spelling: &Spelling| spelling.standard && spelling.mark == Mark::None;
    let spelling = spelling_of(body).filter(is_bare).ok_or(SanError::Invalid)?;
    let mv = spelling.resolve(position)?;
    let captures = position.captured(mv).is_some();
    if spelling.says_capture() == Some(!captures) { Err(SanError::CaptureMark { captures }) } else { Ok(mv) }
}

/// Reads a move however it is typed, as the PGN reader does: `0-0`, `e2e4`, `Ng1-f3`, `nf3`, `♘f3`, `e8Q`, `ed`,
/// `exd6 e.p.`, `pass`. Wrong marks, and `!` or `?` at the end, do not matter.
///
/// # Errors
///
/// If the text is no move, no legal move fits it, or several do.
pub fn parse_forgiving<P: Position>(position: &P, text: &str) -> Result<Move, SanError<P::Error>> {
    let text = text.trim_matches(is_space).trim_end_matches(['!', '?', ' ', '+', '#']).as_bytes();
    parse_fast(position, text).map_or_else(|| spelling_of(text).ok_or(SanError::Invalid)?.resolve(position), Ok)
}

/// The move that the whole of `text` spells.
fn spelling_of(text: &[u8]) -> Option<Spelling> {
    let (spelling, len) = Spelling::parse_prefix(text, Letters::ENGLISH)?;
    (len == text.len()).then_some(spelling)
}
