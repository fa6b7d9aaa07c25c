//! The player's repertoires, each under a name.

use rookroll_core::Color;
use rookroll_library::{Error, Shelf};
use rookroll_notation::{GameTree, Reader};
use rookroll_session::practice::{Chapter, Repertoire};
use serde::{Deserialize, Serialize};

use super::{Day, Deck};

/// What is kept under a repertoire's name. Later releases must go on reading it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Kept {
    /// Each chapter's `Orientation` is its side.
    pgn: String,
    color: Option<Color>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) file: Option<String>,
    pub(super) changed: Day,
}

impl Kept {
    /// A path means nothing on another device, and an import must not name a file to be read.
    pub(super) fn without_file(self) -> Self {
        Self { file: None, ..self }
    }

    fn chapters(&self) -> Vec<GameTree> {
        let records = Reader::new(self.pgn.as_bytes()).into_iter().flatten().flatten();
        records.filter_map(|record| record.into_tree().ok()).collect()
    }
}

/// A repertoire that is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// What the player calls it.
    pub name: String,
    /// The sides that it has chapters for.
    pub sides: Vec<Color>,
    /// In how many positions it has a move of the player's.
    pub positions: usize,
    /// The side that the player named for it.
    pub color: Option<Color>,
    /// Where the front end read it, so that it can follow an edit.
    pub file: Option<String>,
}

impl Deck<'_> {
    /// Keeps a repertoire in place of any other of that name, and counts its positions. What has been learned of a
    /// position stays for as long as its move does.
    pub fn keep_repertoire(
        &mut self,
        name: &str,
        color: Option<Color>,
        chapters: &[GameTree],
        file: Option<&str>,
    ) -> Result<usize, Error> {
        let repertoire = Repertoire::new(color, chapters);
        let oriented = |chapter: &Chapter| {
            let mut tree = chapter.tree.clone();
            tree.tags.set("Orientation", chapter.side.pick("white", "black"));
            format!("{tree}\n")
        };
        let pgn = repertoire.chapters().iter().map(oriented).collect();
        let new = Kept { pgn, color, file: file.map(str::to_owned), changed: self.today };
        let old: Option<Kept> = self.library.get(Shelf::Repertoires, name)?;
        if old.is_none_or(|old| (&old.pgn, old.color, &old.file) != (&new.pgn, new.color, &new.file)) {
            self.library.put(Shelf::Repertoires, name, &new)?;
        }
        Ok(repertoire.position_count())
    }

    /// Takes a repertoire's positions off the schedule, and says whether there was one of that name.
    pub fn forget_repertoire(&mut self, name: &str) -> Result<bool, Error> {
        let was_kept = self.repertoire_pgn(name)?.is_some();
        self.library.remove(Shelf::Repertoires, name)?;
        Ok(was_kept)
    }

    /// Those that are kept, by name.
    pub fn repertoires(&self) -> Result<Vec<Summary>, Error> {
        let summary = |(name, kept): (String, Kept)| {
            let repertoire = Repertoire::new(None, &kept.chapters());
            let has_side = |&side: &Color| repertoire.chapters().iter().any(|chapter| chapter.side == side);
            let sides = Color::ALL.into_iter().filter(has_side).collect();
            Summary { name, sides, positions: repertoire.position_count(), color: kept.color, file: kept.file }
        };
        Ok(self.library.all(Shelf::Repertoires, "")?.into_iter().map(summary).collect())
    }

    /// The chapters of one of them.
    pub fn repertoire_pgn(&self, name: &str) -> Result<Option<String>, Error> {
        Ok(self.library.get::<Kept>(Shelf::Repertoires, name)?.map(|kept| kept.pgn))
    }

    /// All of them as one.
    pub fn repertoire(&self) -> Result<Repertoire, Error> {
        let all: Vec<(String, Kept)> = self.library.all(Shelf::Repertoires, "")?;
        let chapters: Vec<GameTree> = all.iter().flat_map(|(_, kept)| kept.chapters()).collect();
        Ok(Repertoire::new(None, &chapters))
    }
}
