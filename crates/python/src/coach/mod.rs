//! Weaknesses, repertoires and practice.

mod insights;
mod practice;
mod repertoire;

use std::time::SystemTime;

use pyo3::prelude::*;
use rookroll_coach::cards::{Day, Deck};
use rookroll_core::Color;
use rookroll_library::Library;
use rookroll_notation::GameTree;
use rookroll_query::PlayerName;

pub(crate) use insights::Coaching;
pub(crate) use practice::Drill;
pub(crate) use repertoire::{RepertoireCheck, Repertoires};

use crate::errors::{ArgumentError, about, argument};
use crate::library::DataFolder;
use crate::values::json;

fn deck(library: &mut Library) -> Deck<'_> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    Deck::new(library, Day::at(now.as_secs(), 0))
}

/// The names under which one person plays.
struct Me(Vec<PlayerName>);

impl Me {
    fn new(names: &[String]) -> PyResult<Self> {
        let name = |text: &String| PlayerName::new(text).ok_or_else(|| about::<ArgumentError>(text, "that is no name"));
        names.iter().map(name).collect::<PyResult<_>>().map(Self)
    }

    fn side_in(&self, game: &GameTree) -> Option<Color> {
        PlayerName::side_of_any(&self.0, ["White", "Black"].map(|tag| game.tags.known(tag)))
    }
}

#[pymethods]
impl DataFolder {
    fn due(&self, py: Python<'_>) -> PyResult<String> {
        json(&self.read(py, |library| deck(library).count())?)
    }

    fn export_cards(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |library| deck(library).export())
    }

    fn import_cards(&self, py: Python<'_>, text: &str) -> PyResult<usize> {
        self.write(py, |library| Ok(deck(library).import(text)))?.map_err(argument)
    }
}
