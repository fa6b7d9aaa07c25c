//! Results, added up by groups.

use std::collections::HashMap;

use rookroll_core::Color;
use rookroll_notation::Speed;

use crate::{Filter, Found, Header, Opening, Search, Tally};

/// What the games of a group have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grouping {
    /// Nothing: there is one group, `all`.
    All,
    /// The colour of the player whom the filter names: `white` or `black`.
    Color,
    /// A player, who sees the results from their own side. A game counts for both of its players.
    Player,
    /// The opening's whole name.
    Opening,
    /// The opening's name without its variation.
    Family,
    /// The [`Speed`].
    Speed,
    /// The month, as `2024-03`.
    Month,
    /// The year.
    Year,
}

impl Grouping {
    fn any_is_opening(groupings: &[Self]) -> bool {
        groupings.iter().any(|grouping| matches!(grouping, Self::Opening | Self::Family))
    }
}

/// The groups that one game belongs to, for [`Stats::add`].
#[derive(Clone, Debug)]
pub struct Memberships(Vec<(Grouping, Option<String>, Tally)>);

impl Memberships {
    /// The groups of a game. Its result is seen by the player whom the filter names, or else by White, and the
    /// rating that counts is their opponent's.
    #[must_use]
    pub fn of(game: &Found<'_>, filter: &Filter, groupings: &[Grouping]) -> Self {
        let header = game.header();
        let side = filter.side_of_player(header).unwrap_or(Color::White);
        let seen_by = |side: Color| Tally::of(game.result(), side, header.rating(!side));
        let opening = Grouping::any_is_opening(groupings).then(|| game.opening()).flatten();
        let mut groups = Vec::with_capacity(groupings.len() + 1);
        for &grouping in groupings {
            let name = match grouping {
                Grouping::Player => {
                    let own = |side| (grouping, header.player(side).map(str::to_owned), seen_by(side));
                    groups.extend(Color::ALL.map(own));
                    continue;
                }
                Grouping::All => Some("all".to_owned()),
                Grouping::Color => Some(side.pick("white", "black").to_owned()),
                Grouping::Opening => opening.as_ref().map(|opening| opening.name.clone()),
                Grouping::Family => opening.as_ref().map(|opening| opening.family().to_owned()),
                Grouping::Speed => game.speed().map(|speed| speed.name().to_owned()),
                Grouping::Month => {
                    header.date().and_then(|date| Some(format!("{:04}-{:02}", date.year(), date.month()?)))
                }
                Grouping::Year => header.date().map(|date| format!("{:04}", date.year())),
            };
            groups.push((grouping, name, seen_by(side)));
        }
        Self(groups)
    }
}

/// Results by groups.
///
/// ```
/// use rookroll_notation::Reader;
/// use rookroll_query::{Filter, Grouping, Memberships, Search, Stats};
///
/// let pgn = "[White \"Ann\"] [Black \"Bo\"] 1. e4 1-0  [White \"Bo\"] [Black \"Ann\"] 1. d4 0-1";
/// let search = Stats::prepare(Search::new(Filter::new()), &[Grouping::Player]);
/// let mut stats = Stats::new();
/// let groups = |game: rookroll_query::Found<'_>| Memberships::of(&game, search.filter(), &[Grouping::Player]);
/// search.run(Reader::new(pgn.as_bytes())?, 2, groups, |_, groups| {
///     groups.into_iter().for_each(|groups| stats.add(groups));
///     std::io::Result::Ok(())
/// })?;
/// let (name, tally) = stats.groups(Grouping::Player)[0];
/// assert_eq!((name, tally.wins), (Some("Ann"), 2));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stats(HashMap<(Grouping, Option<String>), Tally>);

impl Stats {
    /// No games yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The tags that [`Memberships`] reads.
    pub fn tags() -> impl Iterator<Item = &'static str> {
        [Header::PLAYERS, Header::RATINGS, Header::DATES, Opening::TAGS].into_iter().flatten().copied()
    }

    /// Makes a search keep just what [`Memberships`] reads for these groupings.
    #[must_use]
    pub fn prepare(search: Search, groupings: &[Grouping]) -> Search {
        if Grouping::any_is_opening(groupings) {
            return search.only_tags(Self::tags()).with_positions();
        }
        search.only_tags(Self::tags().filter(|name| !Opening::TAGS.contains(name)))
    }

    /// Counts a game.
    pub fn add(&mut self, game: Memberships) {
        for (grouping, name, tally) in game.0 {
            *self.0.entry((grouping, name)).or_default() += tally;
        }
    }

    /// The names and results of the groups. Colours, speeds, months and years come in their own order, and others
    /// by their number of games. The games that do not say where they belong come last, without a name.
    #[must_use]
    pub fn groups(&self, grouping: Grouping) -> Vec<(Option<&str>, Tally)> {
        let own = self.0.iter().filter(|((own, _), _)| *own == grouping);
        let mut groups: Vec<_> = own.map(|((_, name), &tally)| (name.as_deref(), tally)).collect();
        groups.sort_unstable_by_key(|&(name, tally)| {
            let rank = match grouping {
                Grouping::Month | Grouping::Year => 0,
                Grouping::Color => u64::from(name != Some("white")),
                Grouping::Speed => name.and_then(|name| name.parse::<Speed>().ok()).map_or(0, |speed| speed as u64),
                _ => u64::MAX - tally.games,
            };
            (name.is_none(), rank, name)
        });
        groups
    }
}
