//! Searching the kept games or a file. It may take a while, so a host runs it where it likes.

use std::io;
use std::sync::Arc;

use rookroll_core::Color;
use rookroll_notation::Reader;
use rookroll_query::{Query, Search};

use crate::reply::{FileRow, Found, Reply, Row};
use crate::request::Source;
use crate::{Error, GameFile};

const ROWS_AT_ONCE: usize = 50;
const LONGEST_TAG: usize = 100;

/// A search among games.
#[derive(Debug)]
pub struct Listing {
    pub(crate) games: Games,
    pub(crate) files: Vec<FileRow>,
    pub(crate) query: String,
    pub(crate) skip: usize,
}

#[derive(Debug)]
pub(crate) enum Games {
    /// Each with its id.
    Kept(Vec<(String, Arc<str>)>),
    File(String, GameFile),
}

impl Listing {
    /// Searches, and gives the message for the page.
    #[must_use]
    pub fn run(self) -> String {
        match self.search() {
            Ok(found) => Reply::Found(found).to_json(),
            Err(why) => Reply::refusal(why).to_json(),
        }
    }

    fn search(&self) -> Result<Found<'_>, String> {
        let query = self.query.parse::<Query>().map_err(|error| error.to_string())?;
        let search = Search::new(query.filter.clone()).skimming();
        // A faulty game is listed, but cannot be said to pass a filter.
        let search = if query.filter.is_empty() { search.with_faulty() } else { search };
        let mut found = Found { files: &self.files, query: &self.query, skip: self.skip, count: 0, rows: Vec::new() };
        let mut read = |id: &str, is_kept: bool, reader: io::Result<Reader<'_>>| {
            let make = |game: rookroll_query::Found<'_>| row(&game, id, is_kept);
            let fits = |row: &Row| query.fits(&format!("{}\n{}\n{}\n", row.title, row.result, row.details));
            search.run(reader?, 1, make, |report, row| {
                if let Some(mut row) = row.filter(fits) {
                    row.source.number = (!is_kept).then_some(report.number as usize);
                    found.count += 1;
                    if found.count > self.skip && found.rows.len() < ROWS_AT_ONCE {
                        found.rows.push(row);
                    }
                }
                io::Result::Ok(())
            })
        };
        let searched = match &self.games {
            Games::Kept(games) => {
                games.iter().try_for_each(|(id, pgn)| read(id, true, Reader::new(pgn.as_bytes())).map(drop))
            }
            Games::File(id, file) => read(id, false, file.reader()).map(drop),
        };
        searched.map(|()| found).map_err(|error| Error::unreadable(error).to_string())
    }
}

fn row(game: &rookroll_query::Found<'_>, id: &str, is_kept: bool) -> Row {
    let header = game.header();
    let tag = |name| header.known(name).map(|text| format!("{text:.LONGEST_TAG$}"));
    let player = |color: Color| {
        let name = tag(color.pick("White", "Black")).unwrap_or_else(|| color.to_string());
        header.rating(color).map_or_else(|| name.clone(), |rating| format!("{name} ({rating})"))
    };
    let has_players = Color::ALL.into_iter().any(|color| header.player(color).is_some());
    let chapter = tag("ChapterName").or_else(|| tag("Event").filter(|_| !has_players));
    let details = [
        tag("Variant").filter(|variant| variant != "Standard"),
        tag("Event").filter(|event| Some(event) != chapter.as_ref()),
        tag("Date").or_else(|| tag("UTCDate")).map(|date| date.trim_end_matches(['?', '.']).to_owned()),
        tag("ECO"),
        game.opening().map(|opening| format!("{:.LONGEST_TAG$}", opening.name)),
    ];
    Row {
        source: Source { id: id.to_owned(), number: None },
        title: chapter.unwrap_or_else(|| Color::ALL.map(player).join(" – ")),
        details: details.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        result: game.result().as_str(),
        was_played: is_kept && header.get("PlayVersion").is_some(),
    }
}
