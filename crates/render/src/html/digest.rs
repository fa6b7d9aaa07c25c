//! Findings about many games, as words, charts and examples.

use super::json::{Object, array};
use super::{record, remarks};
use crate::Diagram;

/// Findings about many games. A [page](super::Page::open_with) shows them before its games.
///
/// ```
/// use rookroll_render::html::{Digest, Plot, Section, Series};
///
/// let mut rating = Series::new("Rating", Plot::Line);
/// rating.add("2024-02", 1480.0, "1480");
/// rating.add("2024-03", 1512.0, "1512");
/// let mut section = Section::new("By month", "Your rating rose.");
/// section.charts.push(rating);
/// let mut digest = Digest::new("Your last 100 games", "You won 41.");
/// digest.sections.push(section);
/// assert!(digest.to_json().contains("1512"));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Digest {
    /// Its heading.
    pub title: String,
    /// The sentences under that.
    pub lead: String,
    /// The findings, the weightiest first.
    pub sections: Vec<Section>,
}

impl Digest {
    /// A digest with no sections yet.
    #[must_use]
    pub fn new(title: impl Into<String>, lead: impl Into<String>) -> Self {
        Self { title: title.into(), lead: lead.into(), sections: Vec::new() }
    }

    /// As the element `<rookroll-digest>` takes it.
    #[must_use]
    pub fn to_json(&self) -> String {
        let mut digest = Object::default();
        digest.text("title", &self.title);
        digest.text("lead", &self.lead);
        digest.add("sections", array(self.sections.iter().map(Section::data)));
        digest.to_string()
    }
}

/// One finding.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Its heading.
    pub heading: String,
    /// The finding, in sentences.
    pub words: String,
    /// The figures behind it.
    pub charts: Vec<Series>,
    /// Positions that show it.
    pub examples: Vec<Example>,
}

impl Section {
    /// A section with no charts or examples yet.
    #[must_use]
    pub fn new(heading: impl Into<String>, words: impl Into<String>) -> Self {
        Self { heading: heading.into(), words: words.into(), charts: Vec::new(), examples: Vec::new() }
    }

    fn data(&self) -> Object {
        let mut section = Object::default();
        section.text("heading", &self.heading);
        section.text("words", &self.words);
        section.add("charts", array(self.charts.iter().map(Series::data)));
        section.add("examples", array(self.examples.iter().map(Example::data)));
        section
    }
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plot {
    /// A line from left to right, on a scale that fits the values.
    Line,
    /// Upright bars from zero.
    Bars,
    /// A row for each value, with its label and a bar.
    Rows,
}

/// The values of one chart. Without any, it is not drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    title: String,
    plot: Plot,
    points: Vec<String>,
}

impl Series {
    /// A series with no values yet.
    #[must_use]
    pub fn new(title: impl Into<String>, plot: Plot) -> Self {
        Self { title: title.into(), plot, points: Vec::new() }
    }

    /// Adds a value, with what it is of and how it reads. One that is no finite number is left out.
    pub fn add(&mut self, label: &str, value: f32, text: &str) {
        if value.is_finite() {
            let mut point = Object::default();
            point.text("label", label);
            point.number("value", Some(value));
            point.text("text", text);
            self.points.push(point.to_string());
        }
    }

    fn data(&self) -> Object {
        let kind = match self.plot {
            Plot::Line => "line",
            Plot::Bars => "bars",
            Plot::Rows => "rows",
        };
        let mut series = Object::default();
        series.text("title", &self.title);
        series.text("kind", kind);
        series.add("hasLabels", true);
        series.add("points", array(&self.points));
        series
    }
}

/// A small board that leads to a move of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// The game's number, from 1. In a page, that is its place among the page's games.
    pub game: usize,
    /// The ply at which the game opens.
    pub ply: usize,
    /// The position, with its last move, its arrows and the side at the bottom.
    pub diagram: Diagram,
    /// The words under it.
    pub caption: String,
}

impl Example {
    /// An example from a game.
    #[must_use]
    pub fn new(game: usize, ply: usize, diagram: Diagram, caption: impl Into<String>) -> Self {
        Self { game, ply, diagram, caption: caption.into() }
    }

    fn data(&self) -> Object {
        let diagram = &self.diagram;
        let squares = diagram.last_squares().into_iter().flatten().map(|square| format!("\"{square}\""));
        let mut example = Object::default();
        example.add("game", self.game);
        example.add("ply", self.ply);
        example.text("caption", &self.caption);
        example.text("cells", &record::cells(&diagram.board));
        example.text("bottom", &diagram.bottom.to_string());
        example.add("squares", array(squares));
        example.add("shapes", array(remarks::shapes(&diagram.highlights, &diagram.arrows)));
        example
    }
}
