//! The names of openings.

#[cfg(feature = "openings")]
mod built_in;
mod catalogue;
mod spelling;

use std::fmt;

use rookroll_notation::{AnyPosition, GameTree, NodeId};

pub use catalogue::Catalogue;
pub(crate) use spelling::OpeningText;

use crate::Header;

/// No line of the catalogue is longer.
const LONGEST_LINE: usize = 36;

/// An opening's name. It displays with its code: `C65 Ruy Lopez: Berlin Defense`.
///
/// A game takes the name of the last position on its way that the [`Catalogue`] has, so that one opening has one name
/// however the tags spell it. The tags name only the games that the catalogue does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// Its ECO code, if that is known. The game's own comes first.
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
        let early: Vec<_> = line.take(Self::plies_to_name() + 1).map(|id| *game[id].position()).collect();
        Self::of(&Header::from(&game.tags), &early)
    }

    /// The name of the last position of a line that has one.
    #[must_use]
    pub fn of_line(line: impl IntoIterator<Item = AnyPosition>) -> Option<Self> {
        let early: Vec<_> = line.into_iter().take(Self::plies_to_name() + 1).collect();
        Self::of_last_named(&early)
    }

    /// The name without its variation.
    #[must_use]
    pub fn family(&self) -> &str {
        self.name.split([':', ',']).next().unwrap_or(&self.name).trim()
    }

    pub(crate) fn of(header: &Header, early: &[AnyPosition]) -> Option<Self> {
        let eco = header.eco().map(str::to_ascii_uppercase);
        match Self::of_last_named(early) {
            Some(named) => Some(Self { eco: eco.or(named.eco), name: named.name }),
            None => Some(Self { eco, name: spelling::name_in_tags(header)? }),
        }
    }

    fn of_last_named(line: &[AnyPosition]) -> Option<Self> {
        let from_last = line.iter().rev().filter_map(AnyPosition::chess);
        from_last.filter(|position| Catalogue::may_name(position)).find_map(Catalogue::look_up)
    }

    /// How much of a game must be played to name its opening.
    pub(crate) fn plies_to_name() -> usize {
        if Catalogue::is_present() { LONGEST_LINE } else { 0 }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.eco.iter().try_for_each(|eco| write!(f, "{eco} "))?;
        f.write_str(&self.name)
    }
}
