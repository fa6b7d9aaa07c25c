//! Where an analysis board's record comes from, and how its edits are kept.

use rookroll_core::{Color, Position};
use rookroll_dice::{Face, Rolling};
use rookroll_library::{ANALYSIS, Game, GameId, Shelf};
use rookroll_notation::{AnyPosition, GameTree, NodeId};
use rookroll_session::analysis::Analysis;

use super::access::Role;
use super::board::Board;
use super::{ClientId, Hub, Screen};
use crate::request::Source;
use crate::row::owner_side;
use crate::{Error, limits};

/// The setting that holds the token of the last fresh board that became a game, and that game's id.
const LAST_FRESH_BOARD: &str = "fresh board";

/// A board's tie to the library.
#[derive(Debug)]
pub(super) struct Notes {
    /// The game in the library. A fresh board and a file's game get one with their first edit.
    pub(super) id: Option<GameId>,
    /// Whether edits are kept. A guest's are not, and a guest sees none of the owner's.
    pub(super) are_kept: bool,
    /// The page's name for a fresh board.
    pub(super) token: Option<String>,
    /// The game without notes.
    pub(super) record: GameTree,
    /// The game with the notes that were last read or saved.
    base: GameTree,
    /// The library's game as it then was.
    game: Option<Game>,
}

impl Notes {
    fn unkept(record: GameTree) -> Self {
        Self { id: None, are_kept: true, token: None, base: record.clone(), record, game: None }
    }

    fn of(game: Game, are_kept: bool) -> Self {
        let record = game.record();
        let base = if are_kept { game.board() } else { record.clone() };
        Self { id: Some(game.id), are_kept, token: None, record, base, game: Some(game) }
    }

    /// A board with these notes, as far along `line` as it goes.
    pub(super) fn analysis(&self, line: &str) -> Analysis {
        let mut analysis = Analysis::with_draft(self.record.clone(), self.base.clone());
        analysis.go(follow(&self.base, line));
        analysis
    }
}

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

/// The current move, by the moves that lead to it. Unlike its place, that stays true when the record is edited.
pub(super) fn line_of(analysis: &Analysis) -> String {
    let tree = analysis.record();
    let mut steps: Vec<String> = tree.ancestors(analysis.at()).filter_map(|id| step(tree, id)).collect();
    steps.reverse();
    steps.join(".")
}

/// The last move of a line that the record has.
pub(super) fn follow(tree: &GameTree, line: &str) -> NodeId {
    let mut at = NodeId::ROOT;
    for wanted in line.split('.') {
        match tree[at].children().iter().find(|&&child| step(tree, child).as_deref() == Some(wanted)) {
            Some(&child) => at = child,
            None => break,
        }
    }
    at
}

/// A game of the moves of a line, as far as they can be played.
pub(super) fn game_of(start: AnyPosition, line: &str) -> GameTree {
    let mut tree = GameTree::new(start);
    let mut at = NodeId::ROOT;
    for step in line.split('.').take(limits::REVIEWED_PLIES) {
        let uci = step.trim_start_matches(['1', '2', '3', '4', '5', '6']);
        let digits = step.bytes().take(step.len() - uci.len());
        let rolls: Vec<Face> = digits.filter_map(|digit| Face::from_number(digit - b'0')).collect();
        let mv = tree[at].position().rolled(&rolls).ok().and_then(|rolled| rolled.parse_uci(uci).ok());
        let Some(next) = mv.and_then(|mv| tree.add_turn(at, &rolls, mv).ok()) else { break };
        at = next;
    }
    tree
}

/// A move after its rolls. Of two variations that begin alike, the later has a `_` more.
fn step(tree: &GameTree, id: NodeId) -> Option<String> {
    let node = &tree[id];
    let is_twin = |other: &&NodeId| tree[**other].mv() == node.mv() && tree[**other].rolls() == node.rolls();
    let twins = tree[node.parent()?].children().iter().take_while(|&&other| other != id).filter(is_twin).count();
    let rolls: String = node.rolls().iter().map(ToString::to_string).collect();
    Some(format!("{rolls}{}{}", tree.uci(id)?, "_".repeat(twins)))
}
