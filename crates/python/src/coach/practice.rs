//! A run of practice, which puts each position on the library's schedule.

use std::path::PathBuf;

use pyo3::prelude::*;
use rookroll_coach::puzzles::{Pool, Wish};
use rookroll_core::Color;
use rookroll_session::engine::Thinker;
use rookroll_session::practice::{Action, Event, Lesson, Practice};

use super::{Me, deck};
use crate::board::Stack;
use crate::errors::{IllegalMoveError, argument};
use crate::game::Game;
use crate::interrupt;
use crate::library::DataFolder;
use crate::values::{Arg, json};

/// An event's JSON, and its sentences.
type Told = (String, String);

#[pyclass(module = "rookroll._native")]
pub(crate) struct Drill {
    practice: Practice,
    /// Where further puzzles come from.
    pool: Option<Pool>,
    folder: DataFolder,
    untold: Vec<Event>,
}

impl Drill {
    fn start((practice, untold): (Practice, Vec<Event>), pool: Option<Pool>, path: PathBuf) -> Self {
        Self { practice, pool, folder: DataFolder { path }, untold }
    }
}

#[pymethods]
impl Drill {
    #[staticmethod]
    fn due(py: Python<'_>, folder: &DataFolder) -> PyResult<Self> {
        let exercises = folder.read(py, |library| deck(library).due())?;
        Ok(Self::start(Practice::start(exercises), None, folder.path.clone()))
    }

    #[staticmethod]
    fn of_games(
        folder: &DataFolder,
        games: Vec<Bound<'_, Game>>,
        color: Option<Arg<Color>>,
        me: Vec<String>,
    ) -> PyResult<Self> {
        let me = Me::new(&me)?;
        let mut lesson = Lesson::new(color.map(|color| color.0));
        for tree in games.iter().map(Game::tree) {
            lesson.add(&tree, me.side_in(&tree));
        }
        Ok(Self::start(Practice::start(lesson.finish()), None, folder.path.clone()))
    }

    #[staticmethod]
    fn of_puzzles(
        py: Python<'_>,
        folder: &DataFolder,
        is_dice: bool,
        ratings: Option<(u16, u16)>,
        themes: Vec<String>,
    ) -> PyResult<Self> {
        let mut wish = Wish::default();
        wish.ratings = ratings.map(|(low, high)| low..=high);
        wish.themes = themes;
        let mut pool = Pool::own(is_dice, &wish);
        let started = folder.read(py, |library| pool.start(&deck(library)))?;
        Ok(Self::start(started, Some(pool), folder.path.clone()))
    }

    /// Takes an action as JSON. [`settle`](Self::settle) tells what came of it.
    fn apply(&mut self, py: Python<'_>, action: &str) -> PyResult<()> {
        let action: Action = serde_json::from_str(action).map_err(argument)?;
        if let (Action::Next, Some(pool)) = (&action, &mut self.pool) {
            self.folder.read(py, |library| pool.feed(&mut self.practice, &deck(library)))?;
        }
        let events = self.practice.apply(action).map_err(|refusal| match refusal {
            rookroll_session::Refusal::Move { .. } => IllegalMoveError::new_err(refusal.to_string()),
            _ => argument(refusal),
        })?;
        self.untold.extend(events);
        Ok(())
    }

    /// Lets the engine answer what practice asks, keeps the progress, and gives what has happened since the last call.
    fn settle(&mut self, py: Python<'_>) -> PyResult<Vec<Told>> {
        while let Some(question) = self.practice.question() {
            let answer = interrupt::run(py, &question.limits.stop, || Thinker::default().answer(&question))?;
            self.untold.extend(self.practice.answer(question.ticket(), answer.map_err(argument)?).map_err(argument)?);
        }
        let recalls = self.practice.take_recalls();
        if !recalls.is_empty() {
            self.folder.write(py, |library| deck(library).record(&recalls))?;
        }
        self.untold.drain(..).map(|event| Ok((json(&event)?, event.to_string()))).collect()
    }

    /// The position that is set, what is asked in it, and the roll of one die. Several dice are a part of the position.
    fn task(&self) -> Option<(Stack, String, Option<u8>)> {
        let (_, turn) = self.practice.shown()?;
        let position = if turn.dice_count() > 1 { turn.rolled() } else { *turn.position() };
        Some((Stack::at(position), self.practice.task()?.to_string(), turn.face().map(|face| face.number())))
    }

    fn view(&self) -> PyResult<String> {
        json(&self.practice.view())
    }
}
