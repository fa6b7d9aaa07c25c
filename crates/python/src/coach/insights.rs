//! A player's latest games, their reviews, and what they show.

use std::mem;

use pyo3::prelude::*;
use rookroll_coach::insights::{Latest, Moment, PlayedGame, Survey};

use super::{Me, Repertoires, deck};
use crate::game::Game;
use crate::library::DataFolder;
use crate::review;
use crate::values::{json, positive};

/// The JSON, the first paragraphs, each weakness's title and words, each remark's heading and words, and the web page.
type Report = (String, Vec<String>, Vec<(&'static str, String)>, Vec<(String, String)>, String);

#[pyclass(module = "rookroll._native")]
pub(crate) struct Coaching {
    me: Me,
    nodes: i64,
    latest: Latest<PlayedGame>,
    survey: Survey,
}

#[pymethods]
impl Coaching {
    #[new]
    fn new(me: Vec<String>, last: i64, nodes: i64) -> PyResult<Self> {
        let latest = Latest::new(positive("last", last)?);
        Ok(Self { me: Me::new(&me)?, nodes: positive("nodes", nodes)?, latest, survey: Survey::default() })
    }

    /// Takes a game if it is the player's.
    fn add(&mut self, game: &Bound<'_, Game>, file: Option<String>) {
        let record = game.as_super().get().lock();
        if let Some(side) = self.me.side_in(&record.tree) {
            let mut played = PlayedGame::new(record.number.unwrap_or_default(), record.tree.clone(), side);
            played.file = file;
            self.latest.add(Moment::of(&record.tree.tags), played);
        }
    }

    /// Ends the adding. Gives the number of games, and how many of them lack a review.
    fn find_reviews(&mut self, py: Python<'_>, folder: &DataFolder) -> PyResult<(usize, usize)> {
        let games = mem::replace(&mut self.latest, Latest::new(1)).finish();
        let nodes = self.nodes.unsigned_abs();
        self.survey = folder.read(py, |library| Survey::new(games, nodes, library))?;
        Ok((self.survey.games().len(), self.survey.waiting()))
    }

    fn review_next(&mut self, py: Python<'_>, folder: &DataFolder, threads: Option<i64>) -> PyResult<()> {
        let Some(game) = self.survey.next() else { return Ok(()) };
        let review = review::run(py, &game.tree, (None, Some(self.nodes), None), threads)?;
        folder.write(py, |library| self.survey.keep(review, library))
    }

    fn keep_mistakes(&self, py: Python<'_>, folder: &DataFolder) -> PyResult<usize> {
        folder.write(py, |library| deck(library).add(self.survey.mistakes()))
    }

    fn report(&self, repertoire: Option<&Repertoires>) -> PyResult<Report> {
        let insights = self.survey.insights(repertoire.map(|repertoire| &repertoire.0));
        let lead = [insights.lead()].into_iter().chain(insights.caveat()).collect();
        let weaknesses = insights.weaknesses.iter().map(|weakness| (weakness.title(), weakness.words())).collect();
        let remarks = insights.remarks().into_iter().map(|remark| (remark.heading.to_string(), remark.words)).collect();
        let page = String::from_utf8(insights.write_html(self.survey.games(), Vec::new())?)?;
        Ok((json(&insights)?, lead, weaknesses, remarks, page))
    }
}
