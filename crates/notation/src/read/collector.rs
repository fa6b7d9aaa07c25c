//! What a caller makes of each game, on the thread that played it.

use std::borrow::Cow;

use super::TreeBuilder;
use super::chunks::Format;
use super::{positions, puzzles};
use crate::findings::Verdict;
use crate::options::Options;
use crate::pgn::lexer::Lexer;
use crate::visitor::Unheard;
use crate::{GameTree, Report, Visitor, decode, pgn};

/// A [`Visitor`] that makes something of each game, for [`Reader::visit_all`](crate::Reader::visit_all). Each thread
/// has one of its own, which sees many games, but not all.
///
/// ```
/// use rookroll_core::Move;
/// use rookroll_notation::{AnyPosition, Collector, GameText, Reader, Report, Visitor};
///
/// #[derive(Default)]
/// struct Castlings(u32);
///
/// impl Visitor for Castlings {
///     fn play(&mut self, _before: &AnyPosition, mv: Move, _after: &AnyPosition) {
///         self.0 += u32::from(mv.is_castle());
///     }
/// }
///
/// impl Collector for Castlings {
///     type Output = u32;
///
///     fn finish(&mut self, _report: &Report, _text: GameText<'_>) -> u32 {
///         std::mem::take(&mut self.0)
///     }
/// }
///
/// let mut counts = Vec::new();
/// let reader = Reader::new("1. e4 *  1. Nf3 d5 2. g3 c5 3. Bg2 e6 4. O-O *".as_bytes())?;
/// reader.visit_all(2, Castlings::default, |report, count| {
///     counts.push((report.number, count));
///     Ok::<(), std::io::Error>(())
/// })?;
/// assert_eq!(counts, [(1, 0), (2, 1)]);
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait Collector: Visitor {
    /// What it makes of a game.
    type Output: Send;

    /// A game is over, be it sound, faulty or passed over. The report has no number yet, as the games before it may
    /// still be on other threads.
    fn finish(&mut self, report: &Report, text: GameText<'_>) -> Self::Output;

    /// The bytes that an output holds on the heap. The threads wait when too many bytes do.
    #[allow(unused_variables)]
    fn weight(output: &Self::Output) -> usize {
        0
    }
}

impl Collector for Unheard {
    type Output = ();

    fn finish(&mut self, _: &Report, _: GameText<'_>) {}
}

/// Builds every game's tree.
impl Collector for TreeBuilder {
    type Output = GameTree;

    fn finish(&mut self, _: &Report, _: GameText<'_>) -> GameTree {
        self.take()
    }

    fn weight(tree: &GameTree) -> usize {
        tree.weight()
    }
}

/// One game as it stands in its file, from its first token to its last.
#[derive(Clone, Copy, Debug)]
pub struct GameText<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) format: Format,
    pub(super) options: &'a Options,
}

impl<'a> GameText<'a> {
    /// Its bytes in the [`Decoded`](crate::Decoded) text.
    #[must_use]
    pub fn as_bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Its text, decoded as the reader decodes it.
    #[must_use]
    pub fn to_str(self) -> Cow<'a, str> {
        decode_game(self.bytes)
    }

    /// Whether it is PGN, and not JSON or a line from a file of positions or puzzles.
    #[must_use]
    pub fn is_pgn(self) -> bool {
        self.format == Format::Pgn
    }

    /// Reads it again into a tree, up to any fault.
    #[must_use]
    pub fn to_tree(self) -> GameTree {
        let mut builder = TreeBuilder::new();
        match self.format {
            Format::Pgn => pgn::game::read(self.bytes, 0, None, self.options, &mut builder),
            _ if self.bytes.is_empty() => Verdict::default(),
            format => read_other(format, self.bytes, 0, self.options, &mut builder),
        };
        builder.finish()
    }

    /// [`to_tree`](Self::to_tree), put off until the function is called. A tree is many small allocations, so the
    /// thread that will drop it builds it faster than it could receive it.
    pub fn to_tree_later(self) -> impl FnOnce() -> GameTree + Send + Sync + use<> {
        let bytes = self.bytes.to_vec();
        let format = self.format;
        let options = *self.options;
        move || GameText { bytes: &bytes, format, options: &options }.to_tree()
    }
}

/// Each token is decoded for itself, as a tag's value or a comment is.
pub(super) fn decode_game(bytes: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        let mut text = String::new();
        let mut from = 0;
        for token in Lexer::new(bytes, 0) {
            text.extend(decode::chars(&bytes[from..token.span.start]).map(|(c, _)| c));
            from = token.span.end;
            text += &decode::piece(&bytes[token.span]);
        }
        Cow::Owned(text + &decode::piece(&bytes[from..]))
    })
}

/// Reads the game at `start` of a text that is not PGN.
pub(super) fn read_other(
    format: Format,
    text: &[u8],
    start: usize,
    options: &Options,
    visitor: &mut dyn Visitor,
) -> Verdict {
    let rest = &text[start..];
    let span = start..start + rest[..format.next_game(rest).unwrap_or(rest.len())].trim_ascii_end().len();
    match format {
        Format::Positions => positions::read(text, span, options, visitor),
        Format::Puzzles => puzzles::read(text, span, options, visitor),
        #[cfg(feature = "json")]
        _ => crate::json::read(text, span, options.strict, visitor),
        #[cfg(not(feature = "json"))]
        _ => {
            let fault = crate::Fault::Json("reading JSON needs the `json` feature of rookroll-notation".to_owned());
            Verdict { error: Some(Box::new((fault, span.clone()))), span, ..Verdict::default() }
        }
    }
}
