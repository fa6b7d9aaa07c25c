//! Which games are wanted.

mod kinds;
mod parse;
mod tags;
mod target;

use std::ops::RangeInclusive;

use rookroll_core::{Color, Outcome, Position, Reason};
use rookroll_notation::{GameResult, GameTree, NodeId, Speed, TimeControlTag};

pub use kinds::FilterKind;
pub use parse::FilterError;
use tags::TagTest;
pub(crate) use target::{Target, Watch};

use crate::opening::OpeningText;
use crate::{Header, Opening, PlayerName};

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
    subject: Option<(PlayerName, Option<Color>)>,
    results: Vec<WantedResult>,
    openings: Vec<OpeningText>,
    speeds: Vec<Speed>,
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
            openings: Vec::new(),
            speeds: Vec::new(),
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

    /// Every player that it names, of either colour or of one.
    pub fn players(&self) -> impl Iterator<Item = &PlayerName> {
        let others =
            self.tags.iter().filter_map(|test| if let TagTest::Player(name, _) = test { Some(name) } else { None });
        self.subject.iter().map(|(name, _)| name).chain(others)
    }

    /// The side of the first player named, as [`PlayerName::side_in`] tells it.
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
            line.all(|id| watch.see(game[id].position())) && watch.is_satisfied()
        };
        self.games.contains(&number)
            && self.passes_tags(&header)
            && self.passes_speed(|| game.time_control())
            && self.passes_opening(&header, || Opening::of_tree(game))
            && self.passes_result(&header, game.result())
            && self.passes_end(game[game.end()].ply(), || game.outcome(game.end()))
            && reaches_targets()
    }

    /// Whether this side can be the first player named. Where both names fit, one that was typed whole rules the other out.
    pub(crate) fn is_player(&self, header: &Header, color: Color) -> bool {
        let Some((player, wanted)) = &self.subject else { return false };
        let Some(name) = header.player(color).filter(|name| player.fits(name)) else { return false };
        if let Some(wanted) = wanted {
            return *wanted == color;
        }
        let is_the_other = header.player(!color).is_some_and(|other| player.fits(other) && player.is_whole(other));
        !is_the_other || player.is_whole(name)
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

    /// Whether it asks about the positions of a game once that is over.
    pub(crate) fn reads_positions(&self) -> bool {
        !self.openings.is_empty() || !self.endings.is_empty()
    }

    /// The length at which a main line has failed.
    pub(crate) fn too_many_plies(&self) -> usize {
        usize::try_from(self.plies.end().saturating_add(1)).unwrap_or(usize::MAX)
    }

    /// The tags that it reads, but for `TimeControl` and `Result`, which every search keeps.
    pub(crate) fn tag_names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.tags.iter().flat_map(TagTest::names).collect();
        names.extend(Header::PLAYERS.iter().filter(|_| self.subject.is_some()));
        names.extend(Opening::TAGS.iter().filter(|_| !self.openings.is_empty()));
        names
    }

    /// Whether a game whose tags pass must be played past its opening to tell.
    pub(crate) fn needs_moves(&self, header: &Header) -> bool {
        let needs_result = !self.results.is_empty() && header.result().is_none();
        needs_result || !self.targets.is_empty() || !self.endings.is_empty() || self.plies != (0..=u64::MAX)
    }

    pub(crate) fn passes_tags(&self, header: &Header) -> bool {
        self.tags.iter().all(|test| test.passes(header))
            && self.speeds.iter().all(|&speed| header.time_control().is_some_and(|tag| may_have_speed(tag, speed)))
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

    pub(crate) fn passes_speed(&self, time_control: impl Fn() -> Option<TimeControlTag>) -> bool {
        self.speeds.iter().all(|&speed| time_control().is_some_and(|control| control.speed() == speed))
    }

    pub(crate) fn passes_opening(&self, header: &Header, opening: impl Fn() -> Option<Opening>) -> bool {
        self.openings.iter().all(|text| opening().is_some_and(|opening| text.is_in(&opening, header)))
    }

    pub(crate) fn passes_end(&self, plies: usize, outcome: impl Fn() -> Option<Outcome>) -> bool {
        self.plies.contains(&(plies as u64))
            && self.endings.iter().all(|&wanted| outcome().is_some_and(|outcome| outcome.reason == wanted))
    }
}

/// Only the clocks can tell whether a tag is in minutes.
fn may_have_speed(tag: TimeControlTag, speed: Speed) -> bool {
    tag.speed() == speed || tag.in_minutes().is_some_and(|control| control.speed() == speed)
}
