//! `Game`: the root of a tree, with its tags.

use std::sync::LazyLock;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rookroll_core::Color;
use rookroll_notation::{AnyPosition, GameTree, NodeId, ParseGameError, Tags};
use rookroll_render::{caption, html::Page};

use super::edit::add;
use super::{GameNode, Node, Record};
use crate::board::Board;
use crate::errors::{ArgumentError, PgnError, PgnWarning, about, argument, finding};

/// The tags that every game has, with their values where nothing is known.
static ROSTER: LazyLock<Tags> = LazyLock::new(|| blank(AnyPosition::default()).unwrap_or_default().tags);

/// The tags that say where a game starts.
const START_TAGS: [&str; 4] = ["Variant", "DiceRule", "SetUp", "FEN"];

/// A game with its tags, variations and notes. Every move in it is legal, and `str` gives it as PGN.
#[pyclass(frozen, extends = GameNode, module = "rookroll")]
pub(crate) struct Game;

impl From<GameTree> for Record {
    fn from(mut tree: GameTree) -> Self {
        for (name, unknown) in ROSTER.iter() {
            if tree.tags.get(name).is_none() {
                tree.tags.set(name, unknown);
            }
        }
        Self { tree, number: None, errors: Vec::new(), warnings: Vec::new(), generation: 0 }
    }
}

pub(super) fn parse(text: &str) -> PyResult<GameTree> {
    text.parse().map_err(|error| match error {
        ParseGameError::Faulty(fault) => PgnError::new_err(finding(&fault, None)),
        _ => PgnError::new_err(error.to_string()),
    })
}

pub(super) fn json(tree: &GameTree) -> PyResult<String> {
    let mut json = Vec::new();
    tree.write_json(&mut json)?;
    Ok(String::from_utf8(json)?)
}

/// A game without moves, with the tags that writing it would add.
fn blank(start: AnyPosition) -> PyResult<GameTree> {
    let mut tree = GameTree::new(start);
    tree.tags = parse(&tree.to_string())?.tags;
    Ok(tree)
}

impl Record {
    fn restart(&mut self, start: AnyPosition) -> PyResult<()> {
        if self.tree[NodeId::ROOT].next().is_some() {
            return Err(argument("a game that has moves cannot get another start"));
        }
        let mut tree = blank(start)?;
        let is_kept = |(name, _): &(&str, &str)| !START_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
        tree.tags.extend(self.tree.tags.iter().filter(is_kept));
        tree[NodeId::ROOT].notes = std::mem::take(&mut self.tree[NodeId::ROOT].notes);
        self.tree = tree;
        self.generation += 1;
        Ok(())
    }

    /// Where the game would start if a tag had this value.
    fn start_with(&self, name: &str, value: &str) -> PyResult<AnyPosition> {
        let mut tags = blank(*self.tree.start())?.tags;
        tags.set(name, value);
        let line = |(name, value): (&str, &str)| format!("[{name} \"{}\"]\n", value.replace(['"', '\\', '\n'], " "));
        match (tags.iter().map(line).collect::<String>() + "\n*").parse::<GameTree>() {
            Ok(tree) => Ok(*tree.start()),
            Err(ParseGameError::Faulty(fault)) => Err(about::<ArgumentError>(value, fault.kind)),
            Err(error) => Err(about::<ArgumentError>(value, error)),
        }
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (headers=None))]
    fn new(py: Python<'_>, headers: Option<&Bound<'_, PyAny>>) -> PyResult<Py<Self>> {
        let game = Node::from(Record::from(GameTree::default())).into_pyobject(py)?.cast_into::<Self>()?;
        if let Some(headers) = headers {
            Self::headers(&game)?.call_method1("update", (headers,))?;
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
    fn from_board(board: &Board) -> PyResult<Node> {
        let mut tree = blank(board.game()?.start().0)?;
        board.turns().try_fold(NodeId::ROOT, |at, (mv, rolls)| add(&mut tree, at, mv, rolls))?;
        if let Some(outcome) = board.ending(false)? {
            tree.set_result(outcome);
        }
        Ok(Record::from(tree).into())
    }

    /// Sets where a game without moves starts, from a board or a FEN.
    fn setup(slf: PyRef<'_, Self>, board: &Bound<'_, PyAny>) -> PyResult<()> {
        let start = match board.cast::<Board>() {
            Ok(board) => *board.try_borrow()?.position()?,
            Err(_) => *Board::new(Some(board.extract()?), false, None)?.position()?,
        };
        slf.as_super().lock()?.restart(start)
    }

    /// The tags, as a mapping through which they can be changed.
    #[getter]
    fn headers<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        static CLASS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        CLASS.import(slf.py(), "rookroll._views", "Headers")?.call1((slf,))
    }

    #[setter]
    fn set_headers(slf: &Bound<'_, Self>, headers: &Bound<'_, PyAny>) -> PyResult<()> {
        Self::headers(slf)?.call_method1("_replace", (headers,)).map(drop)
    }

    fn _tag(slf: PyRef<'_, Self>, name: &str) -> PyResult<Option<String>> {
        Ok(slf.as_super().lock()?.tree.tags.get(name).map(str::to_owned))
    }

    fn _tag_names(slf: PyRef<'_, Self>) -> PyResult<Vec<String>> {
        Ok(slf.as_super().lock()?.tree.tags.iter().map(|(name, _)| name.to_owned()).collect())
    }

    fn _set_tag(slf: PyRef<'_, Self>, name: &str, value: &str) -> PyResult<()> {
        let mut record = slf.as_super().lock()?;
        if START_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)) {
            let start = record.start_with(name, value)?;
            if start != *record.tree.start() {
                record.restart(start)?;
            }
        }
        record.tree.tags.set(name, value);
        Ok(())
    }

    fn _remove_tag(slf: PyRef<'_, Self>, name: &str) -> PyResult<bool> {
        Ok(slf.as_super().lock()?.tree.tags.remove(name).is_some())
    }

    /// Its place in its file, from 1, if it was read from one.
    #[getter]
    fn number(slf: PyRef<'_, Self>) -> PyResult<Option<u64>> {
        Ok(slf.as_super().lock()?.number)
    }

    /// The `PgnError` at which reading it stopped, in a new list that is empty for a sound game.
    #[getter]
    fn errors<'py>(slf: PyRef<'py, Self>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let errors = slf.as_super().lock()?.errors.clone();
        errors.into_iter().map(|error| slf.py().get_type::<PgnError>().call1(error)).collect()
    }

    /// A `PgnWarning` for each thing that the reader forgave but is worth a look, in a new list.
    #[getter]
    fn warnings<'py>(slf: PyRef<'py, Self>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let warnings = slf.as_super().lock()?.warnings.clone();
        warnings.into_iter().map(|warning| slf.py().get_type::<PgnWarning>().call1(warning)).collect()
    }

    /// The whole tree as one line of JSON, as `rookroll export --to json` writes it.
    fn json(slf: PyRef<'_, Self>) -> PyResult<String> {
        json(&slf.as_super().lock()?.tree)
    }

    /// A web page on which to step through the game. It needs no other file.
    fn html(slf: PyRef<'_, Self>) -> PyResult<String> {
        let tree = &slf.as_super().lock()?.tree;
        let mut page = Page::new(Vec::new(), &players(tree))?;
        page.add(tree, None)?;
        Ok(String::from_utf8(page.finish()?)?)
    }

    fn __str__(slf: PyRef<'_, Self>) -> PyResult<String> {
        Ok(slf.as_super().lock()?.tree.to_string().trim_end().to_owned())
    }

    fn __repr__(slf: PyRef<'_, Self>) -> PyResult<String> {
        let tree = &slf.as_super().lock()?.tree;
        Ok(format!("<Game {:?}, {} plies, {}>", players(tree), tree.main_line().count(), tree.result()))
    }
}

fn players(tree: &GameTree) -> String {
    Color::ALL.map(|color| caption::player(&tree.tags, color)).join(" - ")
}
