//! The short line about each game, which a search reads in place of the games.

use std::ops::ControlFlow;

use rookroll_query::PlayerName;

use crate::store::{Order, Table};
use crate::{Collection, Error, GameId, Incoming, Library};

const PLAYED: char = 'p';
const NOTES: char = 'n';

/// What is known of a game without reading it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// The numbers of its collections.
    pub(crate) collections: Vec<u64>,
    pub(crate) is_played: bool,
    pub(crate) has_notes: bool,
    pub(crate) revision: u64,
    /// The keys of its records among the twins, without its id.
    pub(crate) twin_keys: Vec<String>,
    players: [String; 2],
    search_text: String,
}

/// An entry as it is stored, with tabs between its fields. JSON would take ten times as long to search.
#[derive(Clone, Copy)]
struct Line<'a> {
    collections: &'a str,
    /// The flags, the revision and the twins' keys, with spaces between them.
    state: &'a str,
    players: [&'a str; 2],
    search_text: &'a str,
}

impl<'a> Line<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let mut fields = text.splitn(5, '\t');
        Some(Self {
            collections: fields.next()?,
            state: fields.next()?,
            players: [fields.next()?, fields.next()?],
            search_text: fields.next()?,
        })
    }

    fn collections(self) -> impl Iterator<Item = u64> {
        self.collections.split(' ').filter_map(|number| number.parse().ok())
    }

    fn has_player(self, player: &PlayerName) -> bool {
        self.players.iter().any(|name| player.fits(name))
    }

    fn to_entry(self) -> Option<Entry> {
        let mut state = self.state.split(' ');
        let flags = state.next()?;
        Some(Entry {
            collections: self.collections().collect(),
            is_played: flags.contains(PLAYED),
            has_notes: flags.contains(NOTES),
            revision: state.next()?.parse().ok()?,
            twin_keys: state.map(str::to_owned).collect(),
            players: self.players.map(str::to_owned),
            search_text: self.search_text.to_owned(),
        })
    }
}

impl Entry {
    /// Takes over what a search needs of a game.
    pub(crate) fn describe(&mut self, game: &Incoming) {
        let names = [&game.row.white, &game.row.black];
        self.players = names.map(|name| name.as_deref().unwrap_or("").replace('\t', " "));
        self.search_text = game.row.search_text();
        self.is_played |= game.is_played;
    }

    /// Says whether the game is new to the collection.
    pub(crate) fn join(&mut self, collection: &mut Collection) -> bool {
        let is_new = !self.collections.contains(&collection.number);
        if is_new {
            self.collections.push(collection.number);
            collection.games += 1;
        }
        is_new
    }

    fn to_line(&self) -> String {
        let Self { revision, players: [white, black], search_text, .. } = self;
        let collections = self.collections.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
        let played = if self.is_played { PLAYED } else { '-' };
        let notes = if self.has_notes { NOTES } else { '-' };
        let twin_keys = self.twin_keys.join(" ");
        format!("{collections}\t{played}{notes} {revision} {twin_keys}\t{white}\t{black}\t{search_text}")
    }
}

impl Library {
    pub(crate) fn entry(&self, id: GameId) -> Result<Entry, Error> {
        let text = self.store.get(Table::Entries, &id.key())?.ok_or(Error::NoSuchGame)?;
        Line::parse(&text).and_then(Line::to_entry).ok_or_else(|| self.damaged(Table::Entries, &id.key()))
    }

    pub(crate) fn save_entry(&self, id: GameId, entry: &Entry) -> Result<(), Error> {
        self.store.set(Table::Entries, &id.key(), Some(&entry.to_line()))
    }

    /// The games of a collection, or of all, whose search text holds these folded words, and which have these players.
    pub(crate) fn select(
        &self,
        collection: Option<&str>,
        order: Order,
        words: &[String],
        players: &[&PlayerName],
    ) -> Result<Vec<GameId>, Error> {
        let number = collection.map(|name| self.existing_collection(name)).transpose()?.map(|found| found.number);
        let mut clues: Vec<&str> = words.iter().map(String::as_str).collect();
        for player in players {
            clues.extend(player.words().iter().flat_map(|word| word.split('*')));
        }
        let has_clues = |text: &str| clues.iter().all(|clue| text.contains(clue));
        let fits = |line: Line<'_>| {
            has_clues(line.search_text)
                && number.is_none_or(|number| line.collections().any(|own| own == number))
                && players.iter().all(|player| line.has_player(player))
        };
        let mut ids = Vec::new();
        self.store.scan(Table::Entries, "", order, &mut |key, text| {
            // Taking a line apart is the larger part of a search's time, so most are ruled out as a whole. That is not
            // enough by itself, since a word such as `2024` or `bad` may stand in one of the line's hashes.
            if has_clues(text) && Line::parse(text).is_some_and(fits) {
                ids.extend(key.parse::<GameId>());
            }
            ControlFlow::Continue(())
        })?;
        Ok(ids)
    }
}
