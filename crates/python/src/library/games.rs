//! Kept games, with their notes and reviews.

use pyo3::prelude::*;
use rookroll_library::GameId;
use rookroll_query::Query;
use rookroll_session::review::GameReview;

use super::{DataFolder, exception};
use crate::errors::argument;
use crate::game::{Game, Kept, Node, Record};
use crate::review::{self, Reviewed};
use crate::values::{json, named};

/// A game's id, the JSON of its row, whether it was played here, and whether it has notes.
type Listed = (String, String, bool, bool);

fn game_id(text: &str) -> PyResult<GameId> {
    text.parse().map_err(exception)
}

#[pymethods]
impl DataFolder {
    fn search(&self, py: Python<'_>, query: &str, collection: Option<&str>, most: usize) -> PyResult<Vec<Listed>> {
        let query: Query = named(query)?;
        let page = self.read(py, |library| library.list(collection, &query, 0, most))?;
        page.games
            .iter()
            .map(|game| Ok((game.id.to_string(), json(&game.row)?, game.is_played, game.has_notes)))
            .collect()
    }

    fn game(&self, py: Python<'_>, id: &str) -> PyResult<Node> {
        let id = game_id(id)?;
        let mut record = Record::from(self.read(py, |library| Ok(library.game(id)?.board()))?);
        record.kept = Some(Box::new(Kept { folder: self.path.clone(), id, base: record.tree.clone() }));
        Ok(record.into())
    }

    fn add(&self, game: &Bound<'_, Game>, collection: &str) -> PyResult<String> {
        let tree = Game::tree(game);
        Ok(self.write(game.py(), |library| library.keep(collection, &tree))?.to_string())
    }

    fn save_notes(&self, game: &Bound<'_, Game>) -> PyResult<()> {
        let node = game.as_super().get();
        let edited = Game::tree(game);
        let kept = node.lock().kept.clone().filter(|kept| kept.folder == self.path);
        let mut kept =
            kept.ok_or_else(|| argument("this game is not from this library's `game`; `add` keeps any other"))?;
        self.read(game.py(), |library| library.save_notes(kept.id, &kept.base, &edited))?;
        kept.base = edited;
        node.lock().kept = Some(kept);
        Ok(())
    }

    fn delete(&self, py: Python<'_>, id: &str) -> PyResult<()> {
        let id = game_id(id)?;
        self.read(py, |library| library.delete(id))
    }

    fn review(&self, game: &Bound<'_, Game>, nodes: Option<i64>, threads: Option<i64>) -> PyResult<Reviewed> {
        let py = game.py();
        let tree = Game::tree(game);
        let kept = self.read(py, |library| library.review::<GameReview>(&tree))?;
        let is_enough = |kept: &GameReview| nodes.is_none_or(|nodes| kept.nodes >= u64::try_from(nodes).ok());
        if let Some(kept) = kept.filter(|kept| kept.fits(&tree) && is_enough(kept)) {
            return review::reviewed(tree, &kept);
        }
        let fresh = review::run(py, &tree, (None, nodes, None), threads)?;
        self.write(py, |library| library.put_review(&tree, &fresh))?;
        review::reviewed(tree, &fresh)
    }
}
