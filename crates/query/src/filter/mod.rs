//! Which games are wanted.

mod kinds;
mod parse;
mod tags;
mod target;

use std::ops::RangeInclusive;

use rookroll_core::{Color, Outcome, Position, Reason};
use rookroll_notation::{GameResult, GameTree, NodeId};

pub use kinds::FilterKind;
pub use parse::FilterError;
use tags::TagTest;
pub(crate) use target::{Target, Watch};

use crate::{Header, Words};

/// Conditions that a game must all pass. They are given by name and as text, as on the command line; [`Filter::KINDS`]
/// lists them. The same name may be given again.
///
/// ```
/// use rookroll_query::Filter;
///
/// let filter = Filter::new().with("elo", "2600..")?.with("material", "KRPvKR")?;
/// let refusal = filter.with("date", "last year").unwrap_err();
/// assert!(refusal.to_string().ends_with("2024-03..2024-06"));
/// # Ok::<(), rookroll_query::FilterError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    tags: Vec<TagTest>,
    /// The first player named, and the colour that they must have.
    subject: Option<(Words, Option<Color>)>,
    results: Vec<WantedResult>,
    games: RangeInclusive<u64>,
    plies: RangeInclusive<u64>,
    endings: Vec<Reason>,
    targets: Vec<Target>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WantedResult {
    Exactly(GameResult),
    Win,
    Loss,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            tags: Vec::new(),
            subject: None,
            results: Vec::new(),
            games: 0..=u64::MAX,
            plies: 0..=u64::MAX,
            endings: Vec::new(),
            targets: Vec::new(),
        }
    }
}

impl Filter {
    /// The filter that every game passes.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether every game passes.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The numbers that a game may have in its file.
    #[must_use]
    pub fn games(&self) -> &RangeInclusive<u64> {
        &self.games
    }

    /// Whether a player is named.
    #[must_use]
    pub fn names_player(&self) -> bool {
        self.subject.is_some()
    }

    /// The colour that the first player named must have, if there is one.
    #[must_use]
    pub fn color(&self) -> Option<Color> {
        self.subject.as_ref()?.1
    }

    /// The side of the first player named. If both names fit, it is White.
    #[must_use]
    pub fn side_of_player(&self, header: &Header) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.is_player(header, color))
    }

    /// Whether a whole game passes. `number` is its place in its file, from 1.
    #[must_use]
    pub fn matches(&self, game: &GameTree, number: u64) -> bool {
        let header = Header::from(&game.tags);
        let reaches_targets = || {
            let mut watch = Watch::default();
            watch.restart(&self.targets);
            let mut line = [NodeId::ROOT].into_iter().chain(game.main_line());
            line.all(|id| watch.see(game[id].position().state())) && watch.is_satisfied()
        };
        self.games.contains(&number)
            && self.passes_tags(&header)
            && self.passes_result(&header, game.result())
            && self.passes_end(game[game.end()].ply(), || game.outcome(game.end()))
            && reaches_targets()
    }

    fn is_player(&self, header: &Header, color: Color) -> bool {
        self.subject.as_ref().is_some_and(|(words, wanted)| {
            wanted.is_none_or(|wanted| wanted == color) && header.player(color).is_some_and(|name| words.are_in(name))
        })
    }

    pub(crate) fn add_position(&mut self, position: &impl Position) {
        self.targets.push(Target::of(position));
    }

    pub(crate) fn narrow_games(&mut self, games: &RangeInclusive<u64>) {
        self.games = parse::overlap(&self.games, games);
    }

    pub(crate) fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The length at which a main line has failed.
    pub(crate) fn too_many_plies(&self) -> usize {
        usize::try_from(self.plies.end().saturating_add(1)).unwrap_or(usize::MAX)
    }

    /// The tags that it reads.
    pub(crate) fn tag_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.tags.iter().flat_map(TagTest::names).collect();
        names.extend(Header::PLAYERS.iter().filter(|_| self.subject.is_some()));
        names.extend(self.results.first().map(|_| "Result"));
        names
    }

    /// Whether a game whose tags pass must be played to tell.
    pub(crate) fn needs_moves(&self, header: &Header) -> bool {
        let needs_result = !self.results.is_empty() && header.result().is_none();
        needs_result || !self.targets.is_empty() || !self.endings.is_empty() || self.plies != (0..=u64::MAX)
    }

    pub(crate) fn passes_tags(&self, header: &Header) -> bool {
        self.tags.iter().all(|test| test.passes(header))
            && (self.subject.is_none() || self.side_of_player(header).is_some())
            && (self.results.is_empty() || header.result().is_none_or(|result| self.passes_result(header, result)))
    }

    pub(crate) fn passes_result(&self, header: &Header, result: GameResult) -> bool {
        self.results.iter().all(|&wanted| match wanted {
            WantedResult::Exactly(wanted) => result == wanted,
            WantedResult::Win => result.winner().is_some_and(|winner| self.is_player(header, winner)),
            WantedResult::Loss => result.winner().is_some_and(|winner| self.is_player(header, !winner)),
        })
    }

    pub(crate) fn passes_end(&self, plies: usize, outcome: impl Fn() -> Option<Outcome>) -> bool {
        self.plies.contains(&(plies as u64))
            && self.endings.iter().all(|&wanted| outcome().is_some_and(|outcome| outcome.reason == wanted))
    }
}
