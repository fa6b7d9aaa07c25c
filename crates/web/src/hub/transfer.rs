//! Files that come from a page or go to one, in pieces.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rookroll_library::{GameId, IMPORTED, LONGEST_NAME, Library};
use rookroll_notation::{GameTree, Reader, Report};
use rookroll_query::{Filter, Search};

use super::access::Role;
use super::{ClientId, Hub};
use crate::reply::{Imported, Reply};
use crate::{Error, limits};

pub(super) trait Spool: Read + Write + Seek + Send {}
impl<T: Read + Write + Seek + Send> Spool for T {}

/// What a page is sending and getting.
#[derive(Default)]
pub(super) struct Transfers {
    upload: Option<Box<dyn Spool>>,
    download: Option<BufReader<Box<dyn Read + Send>>>,
}

impl fmt::Debug for Transfers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Transfers").finish_non_exhaustive()
    }
}

/// On a server, a file of any size waits on the disk.
fn new_spool() -> io::Result<Box<dyn Spool>> {
    #[cfg(feature = "server")]
    return Ok(Box::new(tempfile::tempfile()?));
    #[cfg(not(feature = "server"))]
    return Ok(Box::new(io::Cursor::new(Vec::new())));
}

impl Hub {
    pub(super) fn upload(&mut self, client: ClientId, base64: &str, is_first: bool) -> Result<(), Error> {
        let is_in_memory = self.memory.is_some();
        let transfers = &mut self.client(client)?.transfers;
        // A file that has lost a piece must not be imported, so an error leaves none.
        let begun = transfers.upload.take().filter(|_| !is_first);
        let mut spool = if is_first { new_spool().map_err(Error::Spool)? } else { begun.ok_or(Error::NotHere)? };
        spool.write_all(&BASE64_STANDARD.decode(base64).map_err(Error::unreadable)?).map_err(Error::Spool)?;
        let bytes = spool.stream_position().map_err(Error::Spool)?;
        if is_in_memory && bytes > limits::SITE_FILE_BYTES as u64 {
            return Err(Error::LargeFile(limits::SITE_FILE_BYTES));
        }
        transfers.upload = Some(spool);
        self.send(client, &Reply::Uploaded { bytes });
        Ok(())
    }

    /// The file that a page has uploaded, from its start.
    pub(super) fn take_upload(&mut self, client: ClientId) -> Result<Box<dyn Spool>, Error> {
        let mut spool = self.client(client)?.transfers.upload.take().ok_or(Error::NotHere)?;
        spool.rewind().map_err(Error::Spool)?;
        Ok(spool)
    }

    pub(super) fn import(&mut self, client: ClientId, name: &str) -> Result<(), Error> {
        let spool = self.take_upload(client)?;
        let name: String = name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(IMPORTED).to_owned();
        self.later(
            client,
            move |library| import(library, spool, name),
            move |hub, imported| {
                hub.send(client, &Reply::Imported(imported));
                Ok(())
            },
        )
    }

    /// Guests and watchers get a game as it was played, without the owner's notes.
    pub(super) fn download(
        &mut self,
        client: ClientId,
        game: Option<GameId>,
        collection: Option<String>,
    ) -> Result<(), Error> {
        let role = self.client(client)?.role.clone();
        if role == Role::Owner && game.is_none() {
            let games = self.games(collection.as_deref())?;
            return self.later(
                client,
                move |library| games.text(library),
                move |hub, text| {
                    hub.client(client)?.transfers.download = Some(BufReader::new(text));
                    hub.download_more(client)
                },
            );
        }
        let game = self.library.game(self.game_for(&role, game)?)?;
        let pgn = if role == Role::Owner { game.annotated() } else { game.pgn };
        self.send(client, &Reply::Download { pgn, is_last: true });
        Ok(())
    }

    pub(super) fn download_more(&mut self, client: ClientId) -> Result<(), Error> {
        let transfers = &mut self.client(client)?.transfers;
        let mut text = transfers.download.take().ok_or(Error::NotHere)?;
        let mut piece = Vec::new();
        (&mut text).take(limits::PIECE_BYTES as u64).read_to_end(&mut piece).map_err(Error::unreadable)?;
        // A piece ends with a line, and so with a whole character.
        let is_last = text.read_until(b'\n', &mut piece).map_err(Error::unreadable)? == 0;
        transfers.download = (!is_last).then_some(text);
        self.send(client, &Reply::Download { pgn: String::from_utf8_lossy(&piece).into_owned(), is_last });
        Ok(())
    }
}

fn import(library: &mut Library, mut spool: Box<dyn Spool>, name: String) -> Result<Imported, Error> {
    if !holds_a_game(reader_of(&mut spool)?).map_err(Error::unreadable)? {
        return Err(Error::NoGames);
    }
    let mut faulty = 0;
    let count = |report: &Report| faulty += u64::from(report.error.is_some());
    let search = Search::new(Filter::new()).with_faulty();
    let imported = library.import_all(Some(&name), reader_of(&mut spool)?, &search, 1, count)?;
    let only = if let [id] = imported.ids[..] { Some(id.into()) } else { None };
    let rookroll_library::Imported { added, updated, skipped, .. } = imported;
    Ok(Imported { collection: name, added, updated, skipped, faulty, only })
}

fn reader_of(spool: &mut Box<dyn Spool>) -> Result<Reader<'_>, Error> {
    spool.rewind().map_err(Error::Spool)?;
    Reader::new(spool).map_err(Error::unreadable)
}

/// Any text reads as a game, if a faulty one. A real one has a move, a position or a tag of its own.
fn holds_a_game(reader: Reader<'_>) -> io::Result<bool> {
    for record in reader {
        let tree = record?.tree;
        if tree.main_moves().next().is_some()
            || tree.tags.iter().any(|(name, _)| name != "Result")
            || *tree.start() != *GameTree::default().start()
        {
            return Ok(true);
        }
    }
    Ok(false)
}
