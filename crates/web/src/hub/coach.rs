//! The coach: what is due, the repertoires, and moving the progress between devices.

use std::io::Read;

use rookroll_coach::cards::{Day, Deck};
use rookroll_core::Color;
use rookroll_library::{LONGEST_NAME, Library};
use rookroll_notation::{GameTree, Reader};
use rookroll_session::practice::Repertoire;

use super::{ClientId, Hub};
use crate::reply::{Overview, Reply};
use crate::request::CoachAction;
use crate::{Error, limits};

impl Hub {
    pub(super) fn coach(&mut self, client: ClientId, action: CoachAction) -> Result<(), Error> {
        let today = self.today(client)?;
        match action {
            CoachAction::Overview => self.tell_overview(client),
            CoachAction::KeepRepertoire { name, color, collection: Some(id) } => {
                let games = self.games(Some(&id))?;
                self.train(client, move |library| {
                    let chapters = chapters(games.reader(library)?)?;
                    keep(&mut Deck::new(library, today), &name, color, &chapters)
                })
            }
            CoachAction::KeepRepertoire { name, color, collection: None } => {
                let file = self.take_upload(client)?;
                self.train(client, move |library| {
                    let chapters = chapters(Reader::new(file).map_err(Error::unreadable)?)?;
                    keep(&mut Deck::new(library, today), &name, color, &chapters)
                })
            }
            CoachAction::AddLine { color } => {
                let line = self.board(client)?.analysis.game_so_far();
                self.train(client, move |library| add_line(&mut Deck::new(library, today), line, color))
            }
            CoachAction::ExportRepertoire { name } => {
                let pgn = Deck::new(&mut self.library, today).repertoire_pgn(&name)?.ok_or(Error::NoRepertoire)?;
                self.send(client, &Reply::Exported { pgn });
                Ok(())
            }
            CoachAction::ForgetRepertoire { name } => {
                self.write(|library| Deck::new(library, today).forget_repertoire(&name))?;
                self.tell_overview(client)
            }
            CoachAction::ExportProgress => {
                let json = Deck::new(&mut self.library, today).export()?;
                self.send(client, &Reply::ProgressFile { json });
                Ok(())
            }
            CoachAction::ImportProgress => {
                let file = self.take_upload(client)?;
                self.train(client, move |library| {
                    let mut text = String::new();
                    file.take(limits::GIVEN_FILE_BYTES as u64).read_to_string(&mut text).map_err(Error::unreadable)?;
                    Deck::new(library, today).import(&text).map_err(Error::setup)
                })
            }
        }
    }

    /// The day where the page is.
    pub(super) fn today(&mut self, client: ClientId) -> Result<Day, Error> {
        let offset = self.client(client)?.utc_offset;
        Ok(Day::at(self.now.as_secs(), offset))
    }

    /// Changes what there is to train, and tells the page of how many positions.
    pub(super) fn train(
        &mut self,
        client: ClientId,
        change: impl FnOnce(&mut Library) -> Result<usize, Error> + Send + 'static,
    ) -> Result<(), Error> {
        self.later(client, change, move |hub, positions| {
            hub.send(client, &Reply::Trained { positions });
            Ok(())
        })
    }

    fn tell_overview(&mut self, client: ClientId) -> Result<(), Error> {
        let today = self.today(client)?;
        let collections = self.collections()?;
        let survey = move |library: &mut Library| {
            let deck = Deck::new(library, today);
            let ratings = [deck.rating(false)?, deck.rating(true)?];
            Ok(Overview { count: deck.count()?, ratings, repertoires: deck.repertoires()?, collections })
        };
        self.later(client, survey, move |hub, overview| {
            hub.send(client, &Reply::Overview(overview));
            Ok(())
        })
    }
}

/// A chapter with a fault refuses the whole, as a repertoire with a gap would be trained without anybody's noticing.
fn chapters(reader: Reader<'_>) -> Result<Vec<GameTree>, Error> {
    let mut chapters = Vec::new();
    for record in reader {
        if chapters.len() == limits::REPERTOIRE_CHAPTERS {
            return Err(Error::TooMany(limits::REPERTOIRE_CHAPTERS, "chapters in a repertoire"));
        }
        chapters.push(record.map_err(Error::unreadable)?.into_tree().map_err(Error::unreadable)?);
    }
    Ok(chapters)
}

/// There are none if no repertoire has that name.
pub(super) fn kept_chapters(deck: &Deck<'_>, name: &str) -> Result<Vec<GameTree>, Error> {
    let pgn = deck.repertoire_pgn(name)?.unwrap_or_default();
    chapters(Reader::new(pgn.as_bytes()).map_err(Error::unreadable)?)
}

fn keep(deck: &mut Deck<'_>, name: &str, color: Option<Color>, chapters: &[GameTree]) -> Result<usize, Error> {
    if Repertoire::new(color, chapters).position_count() == 0 {
        return Err(Error::NoRepertoire);
    }
    let name: String = name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
    Ok(deck.keep_repertoire(&name, color, chapters, None)?)
}

/// A line takes the place of those that it goes on from.
fn add_line(deck: &mut Deck<'_>, mut line: GameTree, color: Color) -> Result<usize, Error> {
    let name = format!("My lines as {color}");
    let mut lines = kept_chapters(deck, &name)?;
    let moves: Vec<_> = line.main_moves().collect();
    lines.retain(|old| old.start() != line.start() || !moves.starts_with(&old.main_moves().collect::<Vec<_>>()));
    for tag in ["White", "Black", "Event", "Site", "Date", "Round"] {
        line.tags.remove(tag);
    }
    lines.push(line);
    keep(deck, &name, Some(color), &lines)
}
