//! The names of openings.

use std::fmt;

use rookroll_notation::{AnyPosition, GameTree, NodeId};

use crate::Header;

/// No line of the catalogue is longer.
const LONGEST_LINE: usize = if cfg!(feature = "openings") { 36 } else { 0 };

/// An opening's name. It displays with its code: `C65 Ruy Lopez: Berlin Defense`.
///
/// The record's tags come first. With the feature `openings`, a game of standard chess whose tags name no opening
/// takes the name of the last position on its way that Lichess's catalogue has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// Its ECO code, if that is known.
    pub eco: Option<String>,
    /// Its name, as `Family: Variation`.
    pub name: String,
}

impl Opening {
    /// The tags that name an opening.
    pub const TAGS: &[&str] = &["ECO", "Opening", "Variation", "SubVariation", "ECOUrl"];

    /// The opening of a whole game.
    #[must_use]
    pub fn of_tree(game: &GameTree) -> Option<Self> {
        let line = [NodeId::ROOT].into_iter().chain(game.main_line());
        Self::of(&Header::from(&game.tags), line.map(|id| *game[id].position()))
    }

    /// The name of the last position of a line that has one.
    #[must_use]
    pub fn of_line(line: impl IntoIterator<Item = AnyPosition>) -> Option<Self> {
        let early: Vec<AnyPosition> = line.into_iter().take(LONGEST_LINE + 1).collect();
        early.iter().rev().find_map(look_up)
    }

    /// The name without its variation.
    #[must_use]
    pub fn family(&self) -> &str {
        self.name.split([':', ',']).next().unwrap_or(&self.name).trim()
    }

    pub(crate) fn of(header: &Header, line: impl Iterator<Item = AnyPosition>) -> Option<Self> {
        let eco = header.eco().map(str::to_ascii_uppercase);
        match header.opening_in_full() {
            Some(name) => Some(Self { eco, name: name.into_owned() }),
            None => Self::of_line(line).map(|named| Self { eco: eco.or(named.eco), name: named.name }),
        }
    }

    /// How much of a game with these tags must be played to name its opening.
    pub(crate) fn plies_to_name(header: &Header) -> usize {
        if header.opening().is_some() { 0 } else { LONGEST_LINE }
    }
}

#[cfg(feature = "openings")]
fn look_up(position: &AnyPosition) -> Option<Opening> {
    use rookroll_core::Position;

    let chess = position.chess().filter(|chess| !chess.is_chess960())?;
    let named = esca::openings::lookup(&esca::Position::from_fen(&chess.to_string()).ok()?)?;
    Some(Opening { eco: Some(named.eco.to_owned()), name: named.name.to_owned() })
}

#[cfg(not(feature = "openings"))]
fn look_up(_: &AnyPosition) -> Option<Opening> {
    None
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.eco.iter().try_for_each(|eco| write!(f, "{eco} "))?;
        f.write_str(&self.name)
    }
}
