//! What release 0.1.0 kept: texts under the names `ID.KIND`, in its server's folder or in its site's IndexedDB.

mod drafts;
#[cfg(feature = "sqlite")]
pub(crate) mod folder;

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rookroll_notation::Reader;
use rookroll_query::{Filter, Search};
use serde::{Deserialize, Serialize};

use self::drafts::Drafts;
use crate::game::tree_of;
use crate::store::Table;
use crate::{ANALYSIS, Error, GameId, IMPORTED, Incoming, LONGEST_NAME, Library, PLAYED, Seat};

/// Each text by its name. A file that was edited by hand may be in any encoding.
type Texts = BTreeMap<String, Vec<u8>>;

/// Each with its id, oldest first.
fn of_kind<'a>(texts: &'a Texts, ending: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    texts.iter().filter_map(move |(name, text)| Some((name.strip_suffix(ending)?, &text[..])))
}

/// As much as can be read, as the old page showed it. The text after a fault becomes a comment.
fn games_of(bytes: &[u8]) -> Vec<Incoming> {
    let mut games = Vec::new();
    let search = Incoming::prepare(Search::new(Filter::new()).with_faulty());
    let keep = |_, game| {
        games.extend(game);
        io::Result::Ok(())
    };
    let _ = Reader::new(bytes).and_then(|reader| search.run(reader, 1, |game| Incoming::of(&game), keep));
    games
}

fn source_key(source: &str) -> String {
    format!("migrated/{source}")
}

fn file_key(id: &str) -> String {
    format!("migrated-file/{id}")
}

/// What became of a file that was opened or pasted in the page of release 0.1.0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReleasedFile {
    /// The name of the collection that was made of it.
    pub collection: String,
    /// Its games, in their order.
    pub games: Vec<GameId>,
}

impl Library {
    /// Finds a [migrated](Self::migrate) file by the id that it had, which bookmarks still hold.
    pub fn released_file(&self, id: &str) -> Result<Option<ReleasedFile>, Error> {
        self.load(Table::Meta, &file_key(id))
    }

    /// Takes in what release 0.1.0 stored, whole or not at all. `source` says where that was, such as `indexeddb`. A
    /// second call for the same source does nothing.
    pub fn migrate(&mut self, source: &str, texts: impl IntoIterator<Item = (String, String)>) -> Result<(), Error> {
        self.migrate_texts(source, &texts.into_iter().map(|(name, text)| (name, text.into_bytes())).collect())
    }

    /// Whether a source has been [migrated](Self::migrate).
    pub fn has_migrated(&self, source: &str) -> Result<bool, Error> {
        Ok(self.store.get(Table::Meta, &source_key(source))?.is_some())
    }

    fn migrate_texts(&mut self, source: &str, texts: &Texts) -> Result<(), Error> {
        self.transaction(|library| {
            if library.has_migrated(source)? {
                return Ok(());
            }
            let mut drafts = Drafts::new(texts);
            for (id, pgn) in of_kind(texts, ".pgn") {
                let seat = texts.get(&format!("{id}.secrets")).and_then(|json| serde_json::from_slice(json).ok());
                library.migrate_game(id, pgn, seat, &mut drafts)?;
            }
            for (id, text) in of_kind(texts, ".file") {
                library.migrate_file(id, &String::from_utf8_lossy(text), &mut drafts)?;
            }
            // Their games were fresh boards, or in files that the server was only shown.
            for draft in drafts.unclaimed().flat_map(games_of) {
                library.add_one(ANALYSIS, &draft)?;
            }
            library.save(Table::Meta, &source_key(source), &true)
        })
    }

    /// A file holds one game, unless somebody has added more by hand.
    fn migrate_game(
        &mut self,
        id: &str,
        pgn: &[u8],
        mut seat: Option<Seat>,
        drafts: &mut Drafts<'_>,
    ) -> Result<(), Error> {
        for mut game in games_of(pgn) {
            let tree = tree_of(&game.pgn);
            game.is_played = seat.is_some() || tree.tags.get("PlayVersion").is_some();
            game.time = id.parse().ok().map(Duration::from_millis);
            let id = self.add_one(if game.is_played { PLAYED } else { ANALYSIS }, &game)?;
            if let Some(seat) = seat.take() {
                self.add_seat(id, &seat)?;
            }
            if let Some(board) = drafts.claim(&tree, Some(pgn)) {
                self.put_board(id, &tree, &board)?;
            }
        }
        Ok(())
    }

    /// A file that was opened in the page is its name, and on the next line its bytes in Base64.
    fn migrate_file(&mut self, id: &str, text: &str, drafts: &mut Drafts<'_>) -> Result<(), Error> {
        let Some((name, base64)) = text.split_once('\n') else { return Ok(()) };
        let Ok(bytes) = BASE64_STANDARD.decode(base64.trim()) else { return Ok(()) };
        let name: String = name.trim().chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
        let name = if name.is_empty() { IMPORTED } else { &name };
        let games = games_of(&bytes);
        let file = ReleasedFile { collection: name.to_owned(), games: self.import(Some(name), &games)?.ids };
        self.save(Table::Meta, &file_key(id), &file)?;
        for (game, id) in games.iter().zip(file.games) {
            let tree = tree_of(&game.pgn);
            if let Some(board) = drafts.claim(&tree, None) {
                self.save_notes(id, &tree, &board)?;
            }
        }
        Ok(())
    }
}
