//! The owner's kept games and files.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rookroll_notation::Decoded;

use super::shelf::{Kind, draft_id};
use super::{ClientId, Effect, Hub};
use crate::listing::Games;
use crate::reply::{FileRow, Reply};
use crate::{Error, GameFile, Listing, limits};

const LONGEST_NAME: usize = 100;

impl Hub {
    /// Shows the owner a file. It is never written.
    pub fn add_file(&mut self, file: GameFile) {
        let given = self.files.keys().filter(|id| self.shelf.get(id, Kind::File).is_none()).count();
        self.files.insert(format!("given-{:03}", given + 1), file);
    }

    pub(super) fn restore_files(&mut self) {
        let read = |text: &str| text.split_once('\n').and_then(|(name, base64)| read_opened(name, base64).ok());
        self.files.extend(self.shelf.all(Kind::File).filter_map(|(id, text)| Some((id.to_owned(), read(text)?))));
    }

    pub(super) fn find(
        &mut self,
        client: ClientId,
        file: Option<String>,
        query: String,
        skip: usize,
    ) -> Result<(), Error> {
        let games = match file {
            Some(id) => Games::File(id.clone(), self.files.get(&id).ok_or(Error::NoSuchGame)?.clone()),
            None => {
                Games::Kept(self.shelf.all(Kind::Game).rev().map(|(id, pgn)| (id.to_owned(), pgn.clone())).collect())
            }
        };
        let row = |(id, file): (&String, &GameFile)| FileRow {
            id: id.clone(),
            name: file.name.clone(),
            games: file.len(),
            is_given: self.shelf.get(id, Kind::File).is_none(),
        };
        let files = self.files.iter().map(row).collect();
        self.effects.push(Effect::List(client, Listing { games, files, query, skip }));
        Ok(())
    }

    pub(super) fn import(&mut self, client: ClientId, name: &str, base64: &str) -> Result<(), Error> {
        let name: String = name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
        let file = read_opened(&name, base64)?;
        let games = file.len();
        if games == 0 {
            return Err(Error::NoGames);
        }
        let text = format!("{name}\n{base64}");
        let twin = self.shelf.all(Kind::File).find(|(_, kept)| ***kept == *text).map(|(id, _)| id.to_owned());
        if twin.is_none() && self.shelf.all(Kind::File).count() >= limits::OPENED_FILES {
            return Err(Error::TooMany(limits::OPENED_FILES, "open files"));
        }
        let id = twin.unwrap_or_else(|| self.shelf.new_id(self.now));
        self.shelf.put(&id, Kind::File, Some(text));
        self.files.insert(id.clone(), file);
        self.send(client, &Reply::Imported { id: &id, games });
        Ok(())
    }

    pub(super) fn delete(&mut self, client: ClientId, id: &str) -> Result<(), Error> {
        if self.shelf.get(id, Kind::File).is_some() {
            self.files.remove(id);
        } else if self.shelf.get(id, Kind::Game).is_none() {
            return Err(Error::NoSuchGame);
        }
        if let Ok(tree) = self.shelf.game(id) {
            self.shelf.put(&draft_id(&tree), Kind::Draft, None);
        }
        for kind in [Kind::Game, Kind::Secrets, Kind::File] {
            self.shelf.put(id, kind, None);
        }
        self.invitations.retain(|_, role| role.game().is_none_or(|game| game != id));
        for viewer in self.close_table(id) {
            self.send(viewer, &Reply::refusal("the game has been deleted"));
        }
        self.send(client, &Reply::Deleted);
        Ok(())
    }

    pub(super) fn download(&mut self, client: ClientId, id: Option<String>) -> Result<(), Error> {
        let pgn = match self.client(client)?.role.game().cloned().or(id) {
            Some(id) => self.shelf.get(&id, Kind::Game).ok_or(Error::NoSuchGame)?.to_string(),
            None => self.shelf.all(Kind::Game).map(|(_, pgn)| &**pgn).collect::<Vec<_>>().join("\n"),
        };
        self.send(client, &Reply::Download { pgn });
        Ok(())
    }
}

fn read_opened(name: &str, base64: &str) -> Result<GameFile, Error> {
    let bytes = BASE64_STANDARD.decode(base64).map_err(Error::unreadable)?;
    GameFile::read_within(limits::OPENED_FILE_BYTES, name, Decoded::new(&bytes[..]).map_err(Error::unreadable)?)
}
