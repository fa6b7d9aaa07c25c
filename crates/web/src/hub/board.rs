//! A page's analysis board, with its engine and its review.

use std::time::Duration;

use rookroll_coach::insights;
use rookroll_core::Color;
use rookroll_notation::{AnyPosition, GameTree};
use rookroll_query::Opening;
use rookroll_render::html;
use rookroll_session::analysis::{Action, Analysis};
use rookroll_session::engine::{Assistant, Finding, Order};
use rookroll_session::review::{self, GameReview};
use rookroll_session::{Refusal, sentence};
use serde_json::value::RawValue;

use super::notes::{Notes, follow, game_of, line_of};
use super::searches::Asker;
use super::{ClientId, Hub, Screen, SearchId};
use crate::games::Chapters;
use crate::reply::{self, AnalysisScreen, Reply};
use crate::request::{Kind, Source, rule_of};
use crate::{Error, limits};

/// The engine rests after this long on one position.
const THINKING_TIME: Duration = Duration::from_secs(20);

#[derive(Debug)]
pub(super) struct Board {
    pub(super) analysis: Analysis,
    pub(super) notes: Notes,
    pub(super) source: Option<Source>,
    /// The side that this person played.
    pub(super) side: Option<Color>,
    pub(super) search: Option<SearchId>,
    /// Why the rest of the record could not be read.
    pub(super) fault: Option<String>,
    assistant: Assistant,
    /// The last that was made or found. An edit may have made it unfit.
    pub(super) review: Option<GameReview>,
    chapters: Option<Chapters>,
}

/// Sentences on what has been done.
type News = Result<Vec<String>, Error>;

impl Board {
    pub(super) fn new(source: Option<Source>, notes: Notes, side: Option<Color>) -> Self {
        Self {
            analysis: notes.analysis(""),
            notes,
            source,
            side,
            search: None,
            fault: None,
            assistant: Assistant::new(THINKING_TIME),
            review: None,
            chapters: None,
        }
    }

    fn review(&self) -> Option<&GameReview> {
        self.review.as_ref().filter(|review| review.fits(self.analysis.record()))
    }

    /// The record with the review's notes.
    pub(super) fn reviewed_record(&self) -> GameTree {
        let mut tree = self.analysis.record().clone();
        if let Some(review) = self.review() {
            // A review that fits is not refused.
            let _ = review::add_notes(&mut tree, review);
        }
        tree
    }

    fn apply(&mut self, action: Action) -> News {
        Ok(self.analysis.apply(action)?.iter().map(ToString::to_string).collect())
    }

    fn screen(&self, news: Vec<String>) -> AnalysisScreen<'_> {
        let tree = self.analysis.record();
        let reviewed = self.review().map(|review| html::reviewed_moves(tree, &review::for_page(tree, review)));
        AnalysisScreen {
            source: self.source.as_ref(),
            line: line_of(&self.analysis),
            game: Kind::of(tree.start()),
            rule: rule_of(tree.start()),
            side: self.side,
            view: self.analysis.view(),
            record: reviewed.and_then(|json| RawValue::from_string(json).ok()).unwrap_or_else(|| reply::record(tree)),
            tags: tree.tags.iter().collect(),
            opening: Opening::of_tree(&self.analysis.game_so_far()).map(|opening| opening.name.to_string()),
            news,
            fault: self.fault.as_deref(),
            is_kept: self.notes.are_kept,
            chapters: self.chapters.as_ref(),
            is_engine_on: self.assistant.is_on(),
            lines: self.assistant.lines(),
            progress: self.assistant.review_progress(),
            is_review_quick: self.review().is_some_and(is_quick),
        }
    }
}

/// The insights review many games, and so give each less thought than a board does.
fn is_quick(review: &GameReview) -> bool {
    review.nodes.is_some_and(|nodes| nodes <= insights::NODES)
}

impl Hub {
    pub(super) fn analyze(
        &mut self,
        client: ClientId,
        source: Option<Source>,
        start: AnyPosition,
        line: &str,
        token: Option<String>,
    ) -> Result<(), Error> {
        let made = if source.is_none() { self.game_of_token(token.as_deref())? } else { None };
        let mut board = self.load_board(client, source.or(made.map(Source::from)), game_of(start, line))?;
        board.notes.token = token;
        let tree = board.analysis.record();
        let at = follow(tree, line);
        // The page has not heard of the edit that made the game, so its line ends before that move.
        board.analysis.go(tree[at].children().last().copied().filter(|_| made.is_some()).unwrap_or(at));
        board.review = self.library.review(board.analysis.record())?;
        let source = board.source.clone().filter(|_| board.notes.are_kept);
        self.show(client, Screen::Board(Box::new(board)));
        self.with_board(client, |_, _| Ok(Vec::new()))?;
        source.map_or(Ok(()), |source| self.find_chapters(client, source))
    }

    fn find_chapters(&mut self, client: ClientId, source: Source) -> Result<(), Error> {
        let file = self.files.get(&source.id).cloned();
        let Source { id, number } = source.clone();
        let find = move |library: &mut rookroll_library::Library| match file.zip(number) {
            Some((file, number)) => Chapters::in_file(&id, &file, number),
            None => Chapters::kept(library, id.parse()?),
        };
        self.later(client, find, move |hub, chapters| {
            let is_open = hub.board(client).is_ok_and(|board| board.source == Some(source));
            let Some(chapters) = chapters.filter(|chapters| is_open && chapters.rows.len() > 1) else { return Ok(()) };
            hub.with_board(client, |_, board| {
                board.chapters = Some(chapters);
                Ok(Vec::new())
            })
        })
    }

    pub(super) fn board(&mut self, client: ClientId) -> Result<&mut Board, Error> {
        if let Screen::Board(board) = &mut self.client(client)?.screen { Ok(board) } else { Err(Error::NotHere) }
    }

    /// Works on a page's board, keeps its edits, gives the engine its orders, and shows it, even after a refusal.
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
        let saved = self.save_notes(&mut board);
        let ordered = self.give_orders(client, &mut board);
        let told = news.as_ref().ok().filter(|_| saved.is_ok()).cloned();
        self.send(client, &Reply::Analysis(board.screen(told.unwrap_or_default())));
        let id = board.notes.id;
        self.client(client)?.screen = Screen::Board(board);
        if let (true, Some(id)) = (saved?, id) {
            self.refresh_boards(id);
        }
        news.and(ordered)
    }

    fn give_orders(&mut self, client: ClientId, board: &mut Board) -> Result<(), Error> {
        let Some(order) = board.assistant.order(&board.analysis) else { return Ok(()) };
        self.cancel(board.search.take());
        if let Order::Run(job) = order {
            let search = self.think(Asker::Board(client), job);
            let search = search.inspect_err(|error| board.assistant.take(&Finding::Failure(error.to_string())))?;
            board.search = Some(search);
        }
        Ok(())
    }

    pub(super) fn edit(&mut self, client: ClientId, action: Action) -> Result<(), Error> {
        self.with_board(client, |_, board| board.apply(action))
    }

    pub(super) fn comment(
        &mut self,
        client: ClientId,
        source: Option<Source>,
        line: &str,
        text: String,
    ) -> Result<(), Error> {
        if source.is_some() && !self.board(client).is_ok_and(|board| board.source == source) {
            self.analyze(client, source, AnyPosition::default(), "", None)?;
        }
        self.with_board(client, |_, board| {
            board.analysis.go(follow(board.analysis.record(), line));
            if line_of(&board.analysis) != line {
                return Err(Refusal::NoSuchMove.into());
            }
            board.apply(Action::Comment { text })
        })
    }

    pub(super) fn set_engine(&mut self, client: ClientId, is_on: bool) -> Result<(), Error> {
        self.with_board(client, |_, board| {
            board.assistant.set_on(is_on);
            Ok(Vec::new())
        })
    }

    pub(super) fn review(&mut self, client: ClientId) -> Result<(), Error> {
        self.with_board(client, |hub, board| {
            if board.analysis.record().main_line().count() > limits::REVIEWED_PLIES {
                return Err(Error::LongGame);
            }
            if board.review().is_none() {
                board.review = hub.library.review(board.analysis.record())?;
            }
            if board.review().is_none_or(is_quick) && board.assistant.review_progress().is_none() {
                board.assistant.start_review(&board.analysis);
            }
            Ok(Vec::new())
        })
    }

    pub(super) fn answer_board(&mut self, client: ClientId, finding: Finding) -> Result<(), Error> {
        self.board(client)?.assistant.take(&finding);
        match finding {
            Finding::Progress(share) => self.send(client, &Reply::Progress { share }),
            Finding::Lines(lines) => self.send(client, &Reply::Lines { lines: &lines }),
            Finding::Review(found) => self.with_board(client, |hub, board| hub.keep_review(board, *found))?,
            Finding::Failure(why) => {
                self.with_board(client, |_, _| Ok(Vec::new()))?;
                self.send(client, &Reply::Refused { text: sentence(why) });
            }
            _ => {}
        }
        Ok(())
    }

    /// Of a guest's reviews only that of the game as played is kept.
    fn keep_review(&mut self, board: &mut Board, review: GameReview) -> News {
        let edited = Some(board.analysis.record()).filter(|_| board.notes.are_kept);
        let reviewed = edited.into_iter().chain([&board.notes.record]).find(|tree| review.fits(tree));
        let kept = reviewed.map_or(Ok(()), |tree| self.write(|library| library.put_review(tree, &review)));
        board.review = Some(review);
        kept.map(|()| vec!["The game is reviewed.".to_owned()])
    }

    pub(super) fn export(&mut self, client: ClientId) -> Result<(), Error> {
        let pgn = self.board(client)?.reviewed_record().to_string();
        self.send(client, &Reply::Exported { pgn });
        Ok(())
    }
}
