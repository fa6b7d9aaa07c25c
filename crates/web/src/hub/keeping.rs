//! Where an analysis board's record comes from, and how its edits are kept.

use rookroll_core::Color;
use rookroll_library::{ANALYSIS, GameId, Shelf};
use rookroll_notation::GameTree;

use super::access::Role;
use super::board::Board;
use super::notes::{Notes, line_of};
use super::{ClientId, Hub, Screen};
use crate::Error;
use crate::request::Source;
use crate::row::owner_side;

/// The setting that holds the token of the last fresh board that became a game, and that game's id.
const LAST_FRESH_BOARD: &str = "fresh board";

impl Hub {
    /// With no source the board is at `start`. A guest gets a game of their link, whichever they name.
    pub(super) fn load_board(
        &mut self,
        client: ClientId,
        source: Option<Source>,
        start: GameTree,
    ) -> Result<Board, Error> {
        let role = self.client(client)?.role.clone();
        let source = source.map(|source| self.migrated(source)).transpose()?;
        match source {
            None if role == Role::Owner => Ok(Board::new(None, Notes::unkept(start), None)),
            Some(Source { id, number: Some(number) }) if role == Role::Owner => self.board_of_file(id, number),
            _ => {
                let id = self.game_for(&role, source.and_then(|source| source.id.parse().ok()))?;
                // A guest's engine could be given any position, so it waits for the link's latest game too.
                let latest = if role == Role::Owner { id } else { self.game_for(&role, None)? };
                if self.is_between_devices_now(id)? || self.is_between_devices_now(latest)? {
                    return Err(Error::StillInPlay);
                }
                let game = self.library.game(id)?;
                let side: Option<Color> = owner_side(&self.library, &game, &game.record())?;
                let side = side.map(|side| if role == Role::Owner { side } else { !side });
                Ok(Board::new(Some(id.into()), Notes::of(game, role == Role::Owner), side))
            }
        }
    }

    /// An address from release 0.1.0 names a game by its place in a file that was opened in the page.
    fn migrated(&self, source: Source) -> Result<Source, Error> {
        let Some(index) = source.number.and_then(|number| number.checked_sub(1)) else { return Ok(source) };
        let file = self.library.released_file(&source.id)?;
        Ok(file.and_then(|file| file.games.get(index).copied()).map_or(source, Source::from))
    }

    pub(super) fn game_of_token(&self, token: Option<&str>) -> Result<Option<GameId>, Error> {
        let last: Option<(String, GameId)> = self.library.get(Shelf::Settings, LAST_FRESH_BOARD)?;
        Ok(last.filter(|(own, _)| Some(own.as_str()) == token).map(|(_, id)| id))
    }

    fn board_of_file(&self, id: String, number: usize) -> Result<Board, Error> {
        let mut record = self.files.get(&id).ok_or(Error::NoSuchGame)?.game(number)?;
        record.tree.salvage(&record.report);
        let copy = self.library.find(&record.tree)?.map(|id| self.library.game(id)).transpose()?;
        let notes = match copy.filter(|copy| copy.notes.is_some()) {
            Some(copy) => Notes::of(copy, true),
            None => Notes::unkept(record.tree),
        };
        let mut board = Board::new(Some(Source { id, number: Some(number) }), notes, None);
        board.fault = record.report.error.as_ref().map(ToString::to_string);
        Ok(board)
    }

    /// Keeps the board's edits, and says whether there were any. If that fails, they are undone.
    pub(super) fn save_notes(&mut self, board: &mut Board) -> Result<bool, Error> {
        let notes = &board.notes;
        let edited = board.analysis.record();
        if !notes.are_kept || *edited == notes.base {
            return Ok(false);
        }
        let is_fresh = board.source.is_none();
        let saved = self.write(|library| {
            let id = match notes.id {
                Some(id) => id,
                None if is_fresh => library.add(ANALYSIS, &notes.record)?,
                None => library.keep(ANALYSIS, &notes.record)?,
            };
            if let Some(token) = notes.token.as_ref().filter(|_| is_fresh) {
                library.put(Shelf::Settings, LAST_FRESH_BOARD, &(token, id))?;
            }
            let merged = library.save_notes(id, &notes.base, edited)?;
            Ok((library.game(id)?, merged))
        });
        let saved = saved.map(|(game, merged)| {
            board.source.get_or_insert(game.id.into());
            board.notes.id = Some(game.id);
            board.notes.game = Some(game);
            board.notes.base = merged;
        });
        if *board.analysis.record() != board.notes.base {
            board.analysis = board.notes.analysis(&line_of(&board.analysis));
        }
        saved.map(|()| true)
    }

    /// Shows on a page's board what others have done to its game.
    pub(super) fn refresh_board(&mut self, client: ClientId) {
        let Some(Screen::Board(board)) = self.clients.get(&client).map(|entry| &entry.screen) else { return };
        let Some(known) = &board.notes.game else { return };
        let are_kept = board.notes.are_kept;
        match self.library.game(known.id).map_err(Error::from) {
            Ok(game) if are_kept && (game.pgn != known.pgn || game.notes != known.notes) => {
                // Only an edit can be refused.
                let _ = self.with_board(client, |_, board| {
                    board.notes = Notes::of(game, are_kept);
                    board.analysis = board.notes.analysis(&line_of(&board.analysis));
                    Ok(Vec::new())
                });
            }
            Err(error) if error.is_absence() => self.show_gone(client, &Error::NoSuchGame),
            _ => {}
        }
    }
}
