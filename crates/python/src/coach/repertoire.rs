//! Repertoires, and where games leave them.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use rookroll_coach::repertoire::{Check, Findings};
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_session::practice::{Lesson, Repertoire};

use super::{Me, deck};
use crate::errors::argument;
use crate::game::Game;
use crate::interrupt;
use crate::library::DataFolder;
use crate::values::{Arg, is_white, json};

/// A kept repertoire's name, its positions, the side that was named for it, and the file that it follows.
type Summary = (String, usize, Option<bool>, Option<String>);

/// Any number of chapters as one repertoire.
#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct Repertoires(pub(super) Repertoire);

#[pymethods]
impl Repertoires {
    #[new]
    fn new(chapters: Vec<Bound<'_, Game>>, color: Option<Arg<Color>>) -> Self {
        let trees: Vec<GameTree> = chapters.iter().map(Game::tree).collect();
        Self(Repertoire::new(color.map(|color| color.0), &trees))
    }
}

/// A `Check` borrows its repertoire, so both live on a thread, to which the games are sent one by one.
#[pyclass(module = "rookroll._native")]
pub(crate) struct RepertoireCheck {
    /// `None` after the last game.
    games: SyncSender<Option<(u64, GameTree)>>,
    /// The mutex is never locked: it only makes the receiver `Sync`.
    findings: Mutex<Receiver<Findings>>,
}

#[pymethods]
impl RepertoireCheck {
    #[new]
    fn new(repertoire: Py<Repertoires>, me: Vec<String>) -> PyResult<Self> {
        let me = Me::new(&me)?;
        let (games, sent) = mpsc::sync_channel::<Option<(u64, GameTree)>>(64);
        let (done, findings) = mpsc::channel();
        interrupt::worker().spawn(move || {
            let mut check = Check::new(&repertoire.get().0);
            for (number, tree) in sent.iter().map_while(|game| game) {
                check.add(number, &tree, me.side_in(&tree));
            }
            drop(done.send(check.finish()));
        })?;
        Ok(Self { games, findings: Mutex::new(findings) })
    }

    fn add(&self, game: &Bound<'_, Game>) {
        let number = game.as_super().get().lock().number.unwrap_or_default();
        drop(self.games.send(Some((number, Game::tree(game)))));
    }

    fn finish(&mut self, py: Python<'_>) -> PyResult<String> {
        drop(self.games.send(None));
        json(&interrupt::receive(py, self.findings.get_mut().unwrap_or_else(PoisonError::into_inner))?)
    }
}

#[pymethods]
impl DataFolder {
    fn keep_repertoire(
        &self,
        py: Python<'_>,
        name: &str,
        chapters: Vec<Bound<'_, Game>>,
        color: Option<Arg<Color>>,
        file: Option<&str>,
    ) -> PyResult<usize> {
        let color = color.map(|color| color.0);
        let mut trees: Vec<GameTree> = chapters.iter().map(Game::tree).collect();
        if file.is_some() {
            // The program follows the file too, and must find the same chapters in it.
            let mut lesson = Lesson::new(color);
            trees.iter().for_each(|tree| lesson.add(tree, None));
            trees =
                lesson.repertoire().unwrap_or_default().chapters().iter().map(|chapter| chapter.tree.clone()).collect();
        }
        if trees.is_empty() {
            return Err(argument("there is no repertoire here; name its side with color, or give other games"));
        }
        self.write(py, |library| deck(library).keep_repertoire(name, color, &trees, file))
    }

    fn forget_repertoire(&self, py: Python<'_>, name: &str) -> PyResult<bool> {
        self.read(py, |library| deck(library).forget_repertoire(name))
    }

    fn repertoires(&self, py: Python<'_>) -> PyResult<Vec<Summary>> {
        let kept = self.read(py, |library| deck(library).repertoires())?;
        Ok(kept.into_iter().map(|kept| (kept.name, kept.positions, kept.color.map(is_white), kept.file)).collect())
    }

    fn repertoire(&self, py: Python<'_>) -> PyResult<Repertoires> {
        self.read(py, |library| deck(library).repertoire()).map(Repertoires)
    }
}
