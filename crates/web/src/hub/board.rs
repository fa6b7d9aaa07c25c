//! A page's analysis board, with its engine and its review.

use std::time::Duration;

use rookroll_ai::Limits;
use rookroll_core::{Color, Move};
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::{GameResult, GameTree};
use rookroll_render::html;
use rookroll_session::analysis::{Action, Analysis};
use rookroll_session::play::Settings;
use rookroll_session::{Participant, review};
use serde_json::value::RawValue;

use super::access::Role;
use super::lines::lines;
use super::searches::Asker;
use super::shelf::{Kind, draft_id};
use super::{ClientId, Hub, Screen, SearchId};
use crate::reply::{self, AnalysisScreen, Reply};
use crate::request::Source;
use crate::{Error, Finding, Job, limits};

/// The engine rests after this long on one position.
const THINKING_TIME: Duration = Duration::from_secs(20);
const ENGINE_LINES: usize = 3;

#[derive(Debug)]
pub(super) struct Board {
    pub(super) analysis: Analysis,
    pub(super) source: Option<Source>,
    /// The side that this person played.
    pub(super) side: Option<Color>,
    pub(super) search: Option<SearchId>,
    /// Where edits are kept until they are saved. A guest's are not kept.
    draft: Option<String>,
    fault: Option<String>,
    /// The review, with the main line that it is of.
    charts: Option<(Vec<Move>, html::Review)>,
    is_engine_on: bool,
    is_reviewing: bool,
}

/// Sentences on what has been done.
type News = Result<Vec<String>, Error>;

impl Hub {
    pub(super) fn analyze(
        &mut self,
        client: ClientId,
        source: Option<Source>,
        rule: Option<Rule>,
    ) -> Result<(), Error> {
        let board = self.load_board(client, source, rule)?;
        self.show(client, Screen::Board(Box::new(board)));
        self.with_board(client, |_, _| Ok(Vec::new()))
    }

    /// A guest gets the game of their link, whichever they name.
    pub(super) fn load_board(
        &mut self,
        client: ClientId,
        source: Option<Source>,
        rule: Option<Rule>,
    ) -> Result<Board, Error> {
        let role = self.client(client)?.role.clone();
        let source = role.game().map(|id| Source { id: id.clone(), number: None }).or(source);
        let mut fault = None;
        let mut side = None;
        let saved = match &source {
            None => rule.map(|rule| GameTree::new(DiceChess::new(rule))).unwrap_or_default(),
            Some(Source { id, number: Some(number) }) => {
                let mut record = self.files.get(id).ok_or(Error::NoSuchGame)?.game(*number)?;
                fault = record.report.error.as_ref().map(ToString::to_string);
                record.tree.salvage(&record.report);
                record.tree
            }
            Some(Source { id, number: None }) => {
                let tree = self.shelf.game(id)?;
                let guest_side = self.shelf.secrets(id).and_then(|secrets| Some(secrets.invitation?.guest_side));
                if guest_side.is_some() && tree.result() == GameResult::Unknown {
                    return Err(Error::StillInPlay);
                }
                side = guest_side.map(|side| if role == Role::Owner { !side } else { side }).or(only_person(&tree));
                tree
            }
        };
        let draft = (role == Role::Owner).then(|| draft_id(&saved));
        let analysis = match draft.as_ref().and_then(|draft| self.shelf.get(draft, Kind::Draft)?.parse().ok()) {
            Some(edited) => Analysis::with_draft(saved, edited),
            None => Analysis::new(saved),
        };
        Ok(Board {
            analysis,
            source,
            side,
            search: None,
            draft,
            fault,
            charts: None,
            is_engine_on: false,
            is_reviewing: false,
        })
    }

    /// Works on a page's board, keeps its edits, and shows it, even after a refusal.
    pub(super) fn with_board(
        &mut self,
        client: ClientId,
        work: impl FnOnce(&mut Self, &mut Board) -> News,
    ) -> Result<(), Error> {
        let entry = self.client(client)?;
        let mut board = match std::mem::take(&mut entry.screen) {
            Screen::Board(board) => board,
            other => {
                entry.screen = other;
                return Err(Error::NotHere);
            }
        };
        let news = work(self, &mut board);
        let tree = board.analysis.record();
        board.charts.take_if(|(moves, _)| !tree.main_moves().eq(moves.iter().copied()));
        let view = board.analysis.view();
        if let Some(draft) = board.draft.as_ref().filter(|_| news.as_ref().is_ok_and(|news| !news.is_empty())) {
            self.shelf.put(draft, Kind::Draft, view.is_changed.then(|| tree.to_string()));
        }
        let screen = AnalysisScreen {
            source: board.source.as_ref(),
            games: board.source.as_ref().and_then(|source| Some(self.files.get(&source.id)?.len())),
            side: board.side,
            view,
            record: match &board.charts {
                Some((_, review)) => RawValue::from_string(html::reviewed_moves(tree, review)).unwrap_or_default(),
                None => reply::record(tree),
            },
            has_dice: tree.start().dice().is_some(),
            news: news.as_ref().cloned().unwrap_or_default(),
            fault: board.fault.as_deref(),
            charts: board.charts.as_ref().map(|(_, review)| review.summary.as_str()),
            is_engine_on: board.is_engine_on,
            is_reviewing: board.is_reviewing,
        };
        self.send(client, &Reply::Analysis(screen));
        self.client(client)?.screen = Screen::Board(board);
        news.map(drop)
    }

    pub(super) fn edit(&mut self, client: ClientId, board: &mut Board, action: Action) -> News {
        let events = board.analysis.apply(action)?;
        if let Err(error) = self.set_engine(client, board, board.is_engine_on) {
            self.send(client, &Reply::refusal(error));
        }
        Ok(events.iter().map(ToString::to_string).collect())
    }

    /// The engine's lines wait for a review to end.
    pub(super) fn set_engine(&mut self, client: ClientId, board: &mut Board, is_on: bool) -> News {
        board.is_engine_on = is_on;
        if !board.is_reviewing {
            self.cancel(board.search.take());
        }
        if is_on && !board.is_reviewing {
            let mut limits = Limits::time(THINKING_TIME);
            let turn = board.analysis.turn();
            limits.lines = if turn.position().dice().is_some() && turn.face().is_none() { 1 } else { ENGINE_LINES };
            let search = self.think(Asker::Board(client), Job::ask(board.analysis.question(limits), true));
            board.is_engine_on = search.is_ok();
            board.search = Some(search?);
        }
        Ok(Vec::new())
    }

    pub(super) fn review(&mut self, client: ClientId, board: &mut Board) -> News {
        if board.analysis.record().main_line().count() > limits::REVIEWED_PLIES {
            return Err(Error::LongGame);
        }
        self.cancel(board.search.take());
        board.is_reviewing = false;
        board.search = Some(self.think(Asker::Board(client), Job::review(board.analysis.record()))?);
        board.is_reviewing = true;
        Ok(Vec::new())
    }

    pub(super) fn answer_board(&mut self, client: ClientId, finding: Finding) -> Result<(), Error> {
        let Screen::Board(board) = &self.client(client)?.screen else { return Ok(()) };
        let reply = match finding {
            Finding::Progress(share) => Reply::Progress { share },
            Finding::Depth(answer) | Finding::Answer(answer) => Reply::Lines(lines(board.analysis.turn(), &answer)),
            Finding::Review(found) => {
                return self.with_board(client, |hub, board| hub.add_review(client, board, &found));
            }
            Finding::Failure(why) => {
                self.with_board(client, |_, board| {
                    board.is_reviewing = false;
                    board.is_engine_on = false;
                    Ok(Vec::new())
                })?;
                Reply::refusal(why)
            }
        };
        self.send(client, &reply);
        Ok(())
    }

    fn add_review(&mut self, client: ClientId, board: &mut Board, found: &rookroll_ai::review::Review) -> News {
        let found = &review::GameReview::new(board.analysis.record(), found, None);
        board.is_reviewing = false;
        let events = board.analysis.add_review(found)?;
        let mut own = board.analysis.record().clone();
        review::remove_notes(&mut own);
        board.charts = Some((own.main_moves().collect(), review::for_page(&own, found)));
        // Without room for a search, the engine's switch goes off.
        let _ = self.set_engine(client, board, board.is_engine_on);
        Ok(events.iter().map(ToString::to_string).collect())
    }

    /// Replaces a kept game that is still as the board found it, and that nobody has open. Anything else is kept as a new one.
    pub(super) fn save(&mut self, board: &mut Board) -> News {
        let is_as_found = |id: &str| self.shelf.game(id).is_ok_and(|kept| Some(draft_id(&kept)) == board.draft);
        let id = match &board.source {
            Some(Source { id, number: None }) if is_as_found(id) && !self.tables.contains_key(id) => id.clone(),
            _ => self.shelf.new_game_id(self.now)?,
        };
        self.shelf.put(&id, Kind::Game, Some(board.analysis.record().to_string()));
        if let Some(old) = board.draft.replace(draft_id(&self.shelf.game(&id)?)) {
            self.shelf.put(&old, Kind::Draft, None);
        }
        board.analysis.mark_saved();
        board.source = Some(Source { id, number: None });
        Ok(vec!["Saved in your games.".to_owned()])
    }

    pub(super) fn export(&mut self, client: ClientId) -> Result<(), Error> {
        let Screen::Board(board) = &self.client(client)?.screen else { return Err(Error::NotHere) };
        let pgn = board.analysis.record().to_string();
        self.send(client, &Reply::Download { pgn });
        Ok(())
    }
}

fn only_person(tree: &GameTree) -> Option<Color> {
    let settings = Settings::new(0).resumed(tree).ok().filter(|_| Settings::are_in(tree))?;
    let is_person = |color: Color| settings.players[color.index()] == Participant::Human;
    Color::ALL.into_iter().find(|&color| is_person(color) && !is_person(!color))
}
