//! `Game`: the root of a tree, with its tags.

use pyo3::prelude::*;
use rookroll_core::Color;
use rookroll_notation::{AnyPosition, GameTree, NodeId, ParseGameError, Tags};
use rookroll_render::{caption, html::Page};

use super::edit::add;
use super::{GameNode, Node, Record, text};
use crate::board::{Held, lock};
use crate::errors::{ArgumentError, Finding, PgnError, about, argument, finding};

/// The tags that say where a game starts, in the order in which python-chess adds them.
const START_TAGS: [&str; 4] = ["FEN", "SetUp", "Variant", "DiceRule"];

/// A game with its tags, variations and notes. Every move in it is legal, and `str` gives it as PGN.
///
/// It has the seven tags of the roster, unless it is given `headers` of its own.
#[pyclass(frozen, extends = GameNode, module = "rookroll")]
pub(crate) struct Game;

pub(super) fn parse(text: &str) -> PyResult<GameTree> {
    text.parse().map_err(|error| match error {
        ParseGameError::Faulty(fault) => PgnError::new_err(finding(&fault, None)),
        _ => PgnError::new_err(error.to_string()),
    })
}

fn is_start_tag(name: &str) -> bool {
    START_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
}

/// Where a game with these tags starts.
fn start_of(tags: &Tags, token: &str) -> PyResult<AnyPosition> {
    let lines =
        tags.iter().filter(|(name, _)| is_start_tag(name)).map(|(name, value)| text::tag_line(name, value) + "\n");
    match (lines.collect::<String>() + "\n*").parse::<GameTree>() {
        Ok(tree) => Ok(*tree.start()),
        Err(ParseGameError::Faulty(fault)) => Err(about::<ArgumentError>(token, fault.kind)),
        Err(error) => Err(about::<ArgumentError>(token, error)),
    }
}

impl Game {
    /// A copy of its tree.
    pub(crate) fn tree(game: &Bound<'_, Self>) -> GameTree {
        game.as_super().get().lock().tree.clone()
    }
}

impl Record {
    fn has_moves(&self) -> bool {
        self.tree[NodeId::ROOT].next().is_some()
    }

    /// Gives the game another start, and leaves its tags as they are.
    fn restart(&mut self, start: AnyPosition) -> PyResult<()> {
        if start == *self.tree.start() {
            return Ok(());
        }
        if self.has_moves() {
            return Err(argument("a game that has moves cannot get another start"));
        }
        let mut tree = GameTree::new(start);
        tree.tags = self.tree.tags.clone();
        tree[NodeId::ROOT].notes = self.tree[NodeId::ROOT].notes.clone();
        self.replace_tree(tree);
        Ok(())
    }

    fn set_up(&mut self, start: AnyPosition) -> PyResult<()> {
        self.restart(start)?;
        let needed = GameTree::new(start).export_tags();
        for name in START_TAGS {
            match needed.get(name) {
                Some(value) => self.tree.tags.set(name, value),
                None => drop(self.tree.tags.remove(name)),
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (headers=None))]
    fn new(py: Python<'_>, headers: Option<&Bound<'_, PyAny>>) -> PyResult<Py<Self>> {
        let game = Node::from(Record::from(GameTree::default())).into_pyobject(py)?.cast_into::<Self>()?;
        if let Some(headers) = headers {
            game.setattr("headers", headers)?;
        }
        Ok(game.unbind())
    }

    /// Reads a text of PGN, or of `json`, that holds exactly one game.
    #[staticmethod]
    fn from_pgn(text: &str) -> PyResult<Node> {
        Ok(Record::from(parse(text)?).into())
    }

    /// A game of a board's moves and rolls, with its result.
    #[staticmethod]
    fn from_board(board: &Held<'_>) -> PyResult<Node> {
        let mut stack = lock(board);
        let mut record = Record::from(GameTree::default());
        record.set_up(stack.root().position()?)?;
        stack.turns().try_fold(NodeId::ROOT, |at, (uci, rolls)| add(&mut record.tree, at, uci, rolls))?;
        if let Some(outcome) = stack.ending(false)? {
            record.tree.set_result(outcome);
        }
        Ok(record.into())
    }

    fn _setup(slf: PyRef<'_, Self>, board: &Held<'_>) -> PyResult<()> {
        let start = lock(board).position()?;
        slf.as_super().lock().set_up(start)
    }

    fn _tag(slf: PyRef<'_, Self>, name: &str) -> Option<String> {
        slf.as_super().lock().tree.tags.get(name).map(str::to_owned)
    }

    fn _tag_names(slf: PyRef<'_, Self>) -> Vec<String> {
        text::in_order(&slf.as_super().lock().tree.tags).map(|(name, _)| name.to_owned()).collect()
    }

    fn _written_tags(slf: PyRef<'_, Self>) -> Vec<(String, String)> {
        let tags = text::written_tags(&slf.as_super().lock().tree);
        text::in_order(&tags).map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }

    fn _set_tag(slf: PyRef<'_, Self>, name: &str, value: &str) -> PyResult<()> {
        let mut record = slf.as_super().lock();
        if is_start_tag(name) {
            let mut tags = record.tree.export_tags();
            tags.extend(record.tree.tags.iter());
            tags.set(name, value);
            record.restart(start_of(&tags, value)?)?;
        }
        record.tree.tags.set(name, value);
        Ok(())
    }

    /// A game that has moves keeps its start.
    fn _remove_tag(slf: PyRef<'_, Self>, name: &str) -> PyResult<bool> {
        let mut record = slf.as_super().lock();
        let was_there = record.tree.tags.remove(name).is_some();
        if was_there
            && is_start_tag(name)
            && !record.has_moves()
            && let Ok(start) = start_of(&record.tree.tags, name)
        {
            record.restart(start)?;
        }
        Ok(was_there)
    }

    /// Its place in its file, from 1, if it was read from one.
    #[getter]
    fn number(slf: PyRef<'_, Self>) -> Option<u64> {
        slf.as_super().lock().number
    }

    fn _errors(slf: PyRef<'_, Self>) -> Vec<Finding> {
        slf.as_super().lock().errors.clone()
    }

    fn _add_error(slf: PyRef<'_, Self>, error: Finding) {
        slf.as_super().lock().errors.push(error);
    }

    fn _warnings(slf: PyRef<'_, Self>) -> Vec<Finding> {
        slf.as_super().lock().warnings.clone()
    }

    /// The whole tree as one line of JSON, as `rookroll export --to json` writes it.
    fn json(slf: PyRef<'_, Self>) -> PyResult<String> {
        let mut json = Vec::new();
        slf.as_super().lock().tree.write_json(&mut json)?;
        Ok(String::from_utf8(json)?)
    }

    /// A web page on which to step through the game. It needs no other file.
    fn html(slf: PyRef<'_, Self>) -> PyResult<String> {
        let tree = &slf.as_super().lock().tree;
        let mut page = Page::new(Vec::new(), &players(tree))?;
        page.add_with_opening(tree, None, rookroll_query::Opening::of_tree(tree))?;
        Ok(String::from_utf8(page.finish()?)?)
    }

    #[staticmethod]
    fn _tag_line(name: &str, value: &str) -> String {
        text::tag_line(name, value)
    }

    #[staticmethod]
    fn _comment_token(comment: &str) -> String {
        text::comment_token(comment)
    }

    fn __str__(slf: PyRef<'_, Self>) -> String {
        text::pgn(&slf.as_super().lock().tree)
    }

    fn __repr__(slf: PyRef<'_, Self>) -> String {
        let tree = &slf.as_super().lock().tree;
        format!("<Game {:?}, {} plies, {}>", players(tree), tree.main_line().count(), tree.result())
    }
}

fn players(tree: &GameTree) -> String {
    Color::ALL.map(|color| caption::player(&tree.tags, color)).join(" - ")
}
