//! What the list knows of each game.

use std::ops::Range;

use rookroll_core::Color;
use rookroll_notation::Report;
use rookroll_query::Found;

/// A row keeps this much of each tag.
const TAG_CHARS: usize = 80;

/// Where a game is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    /// Which of the library's files.
    pub(super) file: u32,
    pub(super) number: u64,
    /// Its bytes in the file's text.
    pub(super) offset: u64,
    pub(super) length: u32,
}

/// One game on its way into the list.
pub(crate) struct Row {
    place: Place,
    /// The [`Fields`], joined by line feeds.
    text: String,
}

/// What a row shows. An unknown one is empty.
pub(super) struct Fields<'a> {
    pub(super) players: [&'a str; 2],
    pub(super) ratings: [&'a str; 2],
    pub(super) result: &'a str,
    pub(super) date: &'a str,
    pub(super) event: &'a str,
    pub(super) chapter: &'a str,
    pub(super) opening: &'a str,
}

impl Row {
    pub(crate) fn of(game: &Found<'_>, opening: Option<&str>) -> Self {
        let header = game.header();
        let [white, black] = Color::ALL.map(|color| header.player(color));
        let fields = [
            white,
            black,
            header.known("WhiteElo"),
            header.known("BlackElo"),
            Some(game.result().as_str()),
            header.known("Date").or(header.known("UTCDate")),
            header.known("Event"),
            header.known("ChapterName"),
            opening,
        ];
        let mut text = String::with_capacity(160);
        for field in fields {
            text.extend(field.unwrap_or("").chars().filter(|&c| c != '\n').take(TAG_CHARS));
            text.push('\n');
        }
        Self { place: Place::default(), text }
    }

    pub(crate) fn placed(self, file: u32, report: &Report) -> Self {
        let Range { start, end } = report.span;
        Self { place: Place { file, number: report.number, offset: start, length: (end - start) as u32 }, ..self }
    }
}

/// The rows, in the order of the files, with their texts end to end.
#[derive(Default)]
pub(super) struct Rows {
    /// Each with the end of its text.
    places: Vec<(Place, usize)>,
    text: String,
}

impl Rows {
    pub(super) fn push(&mut self, row: &Row) {
        self.text.push_str(&row.text);
        self.places.push((row.place, self.text.len()));
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    pub(super) fn place(&self, index: usize) -> Place {
        self.places[index].0
    }

    /// The index of a game, if it is listed.
    pub(super) fn find(&self, file: u32, number: u64) -> Option<usize> {
        self.places.binary_search_by_key(&(file, number), |(place, _)| (place.file, place.number)).ok()
    }

    /// All fields of a row, each ending with a line feed.
    pub(super) fn text(&self, index: usize) -> &str {
        &self.text[index.checked_sub(1).map_or(0, |before| self.places[before].1)..self.places[index].1]
    }

    pub(super) fn fields(&self, index: usize) -> Fields<'_> {
        let mut fields = self.text(index).split('\n');
        let mut next = || fields.next().unwrap_or("");
        Fields {
            players: [next(), next()],
            ratings: [next(), next()],
            result: next(),
            date: next(),
            event: next(),
            chapter: next(),
            opening: next(),
        }
    }
}
