//! The notes beside a game.

use rookroll_notation::GameTree;

use crate::game::{annotate, tree_of};
use crate::store::Table;
use crate::{Error, Game, GameId, Incoming, Library, merge};

impl Library {
    /// Keeps the edits that lead from `base` to `edited`, and gives the board as it is now kept.
    ///
    /// `base` is the [board](Game::board) that this writer last read or was given. What others have saved since then
    /// stays, and so do the moves that the game has gained, so a writer that is behind wipes nothing.
    pub fn save_notes(&mut self, id: GameId, base: &GameTree, edited: &GameTree) -> Result<GameTree, Error> {
        let base_pgn = base.to_string();
        self.transaction(|library| {
            let game = library.game(id)?;
            let kept = game.board();
            if base.start() != kept.start() || edited.start() != kept.start() {
                return Err(Error::OtherGame);
            }
            let board = if kept.to_string() == base_pgn {
                edited.clone()
            } else {
                // Writing changes white space and adds tags, which must not be taken for edits.
                merge::three_way(&tree_of(&base_pgn), &tree_of(&kept.to_string()), &tree_of(&edited.to_string()))
            };
            let record = game.record();
            let is_line_of = |game: &GameTree| game.main_moves().eq(kept.main_moves());
            if !is_line_of(&board) && !is_line_of(&record) {
                library.remove_review(&kept)?;
            }
            library.put_board(id, &record, &board)?;
            Ok(board)
        })
    }

    /// Brings the notes of `old` up to date with its new record.
    pub(crate) fn carry_notes(&self, old: &Game, pgn: &str) -> Result<(), Error> {
        if old.notes.is_none() {
            return Ok(());
        }
        let record = tree_of(pgn);
        self.put_board(old.id, &record, &merge::three_way(&old.record(), &record, &old.board()))
    }

    /// A board may have other tags and moves than its record. The game is listed as a download has it, and is found again
    /// by either.
    pub(crate) fn put_board(&self, id: GameId, record: &GameTree, board: &GameTree) -> Result<(), Error> {
        let notes = Some(board.to_string()).filter(|notes| *notes != record.to_string());
        let mut entry = self.entry(id)?;
        if notes.is_none() && !entry.has_notes {
            return Ok(());
        }
        let annotated = Incoming::of_tree(&annotate(record, board.clone(), entry.is_played))?;
        self.remove_twins(id, &entry)?;
        entry.twin_keys = self.add_twins(id, &Incoming::of_tree(record)?)?;
        entry.twin_keys.extend(self.add_twins(id, &annotated)?);
        entry.describe(&annotated);
        entry.has_notes = notes.is_some();
        self.save_entry(id, &entry)?;
        self.store.set(Table::Notes, &id.key(), notes.as_deref())
    }
}
