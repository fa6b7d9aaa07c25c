//! Taking progress to another device.

use std::collections::BTreeMap;

use rookroll_library::{Error, Shelf};
use serde::{Deserialize, Serialize};

use super::rating::{KEYS, SolverRating};
use super::repertoires::Kept;
use super::{Card, Deck};

const FORMAT: u32 = 1;

/// Why progress cannot be imported. Nothing of it is then taken.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// The text is no export, or a damaged one.
    #[error("it is not an export of Rookroll's progress: {0}")]
    Unreadable(String),
    /// A later release wrote it.
    #[error("it was written by a later release of Rookroll (format {0}); upgrade to import it")]
    Newer(u32),
    /// The library refuses.
    #[error(transparent)]
    Library(#[from] Error),
}

#[derive(Deserialize)]
struct Heading {
    rookroll_progress: u32,
}

#[derive(Serialize, Deserialize)]
struct Export {
    rookroll_progress: u32,
    cards: BTreeMap<String, Card>,
    repertoires: BTreeMap<String, Kept>,
    ratings: BTreeMap<String, SolverRating>,
}

impl Deck<'_> {
    /// The cards, the repertoires and the solver's ratings, as JSON that every later release can [import](Self::import).
    pub fn export(&self) -> Result<String, Error> {
        let repertoires = self.library.all::<Kept>(Shelf::Repertoires, "")?.into_iter();
        let ratings = KEYS.map(|key| Ok((key.to_owned(), self.solver_rating(key)?)));
        let export = Export {
            rookroll_progress: FORMAT,
            cards: self.library.all(Shelf::Cards, "")?.into_iter().collect(),
            repertoires: repertoires.map(|(name, kept)| (name, kept.without_file())).collect(),
            ratings: ratings.into_iter().collect::<Result<_, Error>>()?,
        };
        serde_json::to_string(&export).map_err(|error| Error::Input(error.into()))
    }

    /// Merges an [export](Self::export) in, and counts the cards that it takes. Of two versions the later one stays.
    ///
    /// # Errors
    ///
    /// If the text is no export.
    pub fn import(&mut self, text: &str) -> Result<usize, ImportError> {
        let text = text.trim_start_matches('\u{feff}');
        let unreadable = |error: serde_json::Error| ImportError::Unreadable(error.to_string());
        let format = serde_json::from_str::<Heading>(text).map_err(unreadable)?.rookroll_progress;
        if format > FORMAT {
            return Err(ImportError::Newer(format));
        }
        let export: Export = serde_json::from_str(text).map_err(unreadable)?;
        if let Some((id, _)) = export.cards.iter().find(|(id, card)| !card.is_sound(id)) {
            return Err(ImportError::Unreadable(format!("the card {id:?} is damaged")));
        }
        let today = self.today;
        Ok(self.library.transaction(|library| Deck::new(library, today).merge(export))?)
    }

    fn merge(&mut self, export: Export) -> Result<usize, Error> {
        for (name, theirs) in export.repertoires {
            let ours: Option<Kept> = self.library.get(Shelf::Repertoires, &name)?;
            // One that follows a file here stays, as the file has the last word.
            if ours.is_none_or(|ours| ours.file.is_none() && ours.changed <= theirs.changed) {
                self.library.put(Shelf::Repertoires, &name, &theirs.without_file())?;
            }
        }
        for (key, theirs) in export.ratings.iter().filter(|(key, _)| KEYS.contains(&key.as_str())) {
            if theirs.puzzles > self.solver_rating(key)?.puzzles {
                self.library.put(Shelf::Settings, key, theirs)?;
            }
        }
        let recency = |card: &Card| card.memory.map(|memory| (memory.last, memory.attempts));
        let mut taken = 0;
        for (id, theirs) in export.cards {
            if self.library.get::<Card>(Shelf::Cards, &id)?.is_none_or(|ours| recency(&ours) < recency(&theirs)) {
                self.library.put(Shelf::Cards, &id, &theirs)?;
                taken += 1;
            }
        }
        Ok(taken)
    }
}

impl Card {
    fn is_sound(&self, id: &str) -> bool {
        self.memory.is_none_or(|memory| memory.is_sound())
            && self.exercise.as_ref().is_none_or(|exercise| exercise.id() == id)
    }
}
