//! What the readers tell their callers about a game.

use rookroll_core::Move;
#[cfg(feature = "dice")]
use rookroll_dice::Face;

use crate::{AnyPosition, GameResult, Glyph};

/// Is told what a game holds, in order, as [`Reader::visit`](crate::Reader::visit) plays it.
///
/// Every method does nothing by default. At a fault the calls stop, even inside a variation.
///
/// ```
/// use rookroll_core::{Move, Position};
/// use rookroll_notation::{AnyPosition, Reader, Visitor};
///
/// /// Counts the captures in all lines.
/// struct Captures(usize);
///
/// impl Visitor for Captures {
///     fn play(&mut self, before: &AnyPosition, mv: Move, _after: &AnyPosition) {
///         self.0 += usize::from(before.captured(mv).is_some());
///     }
/// }
///
/// let mut reader = Reader::new("1. e4 d5 2. exd5 Qxd5 *".as_bytes())?;
/// let mut captures = Captures(0);
/// while let Some(report) = reader.visit(&mut captures)? {
///     assert_eq!(report.error, None);
/// }
/// assert_eq!(captures.0, 2);
/// # Ok::<(), std::io::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Visitor {
    /// A tag.
    fn tag(&mut self, name: &str, value: &str) {}

    /// What else of this game to play and tell. It is asked once, after the last tag.
    fn wanted(&mut self) -> Wanted {
        Wanted::ALL
    }

    /// Whether to pass over the rest of the game, its result included. It is asked after [`start`](Self::start) and
    /// after each move.
    fn is_done(&mut self) -> bool {
        false
    }

    /// The tags are over, and the game starts from this position. A game whose tags are faulty never gets here.
    fn start(&mut self, position: &AnyPosition) {}

    /// A legal move, a pass or a null move. Those of variations come too, between [`begin_variation`] and
    /// [`end_variation`]. In Dice Chess, a turn's first move comes with the position before its roll.
    ///
    /// [`begin_variation`]: Self::begin_variation
    /// [`end_variation`]: Self::end_variation
    fn play(&mut self, before: &AnyPosition, mv: Move, after: &AnyPosition) {}

    /// The rolls of the last move, which they allow.
    #[cfg(feature = "dice")]
    fn rolls(&mut self, rolls: &[Face]) {}

    /// A comment that is not blank, with its commands other than the rolls.
    fn comment(&mut self, text: &str) {}

    /// A glyph.
    fn glyph(&mut self, glyph: Glyph) {}

    /// A variation on the last move begins.
    fn begin_variation(&mut self) {}

    /// The variation ends.
    fn end_variation(&mut self) {}

    /// The game is over and sound, with this result.
    fn result(&mut self, result: GameResult) {}
}

/// The parts of a game that a [`Visitor`] wants. What it leaves out is only scanned for the game's end, so a fault
/// there is not found.
///
/// ```
/// use rookroll_notation::{Reader, Visitor, Wanted};
///
/// /// Plays the main lines of one player's games.
/// struct Morphy(bool);
///
/// impl Visitor for Morphy {
///     fn tag(&mut self, _name: &str, value: &str) {
///         self.0 |= value.starts_with("Morphy");
///     }
///
///     fn wanted(&mut self) -> Wanted {
///         if std::mem::take(&mut self.0) { Wanted::ALL.without_variations() } else { Wanted::NOTHING }
///     }
/// }
///
/// let mut reader = Reader::new("[White \"Paulsen\"] 1. d4 * [White \"Morphy\"] 1. e4 (1. e5) *".as_bytes())?;
/// assert!(reader.visit(&mut Morphy(false))?.unwrap().partial);
/// assert_eq!(reader.visit(&mut Morphy(false))?.unwrap().plies, 1);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wanted {
    pub(crate) moves: bool,
    pub(crate) variations: bool,
    pub(crate) comments: bool,
}

impl Wanted {
    /// The whole game.
    pub const ALL: Self = Self { moves: true, variations: true, comments: true };

    /// Nothing after the tags.
    pub const NOTHING: Self = Self { moves: false, variations: false, comments: false };

    /// Only the main line is played.
    #[must_use]
    pub const fn without_variations(self) -> Self {
        Self { variations: false, ..self }
    }

    /// Comments are not told. The rolls in them still are.
    #[must_use]
    pub const fn without_comments(self) -> Self {
        Self { comments: false, ..self }
    }
}

/// Lets a game be played, and wants to hear nothing.
#[derive(Debug)]
pub(crate) struct Unheard;

impl Visitor for Unheard {
    fn wanted(&mut self) -> Wanted {
        Wanted::ALL.without_comments()
    }
}
