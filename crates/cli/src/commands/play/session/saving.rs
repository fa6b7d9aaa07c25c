//! Where a session is saved, and whether it is.

use std::path::{Path, PathBuf};

use rookroll_notation::NodeId;

use super::{Session, Store};

impl Session {
    /// Saves now, and after every turn from now on.
    pub(crate) fn save_to(&mut self, path: &Path) -> anyhow::Result<()> {
        let known = [&self.store, &self.origin].into_iter().flatten().find(|store| store.is_in(path));
        let mut store = known.cloned().unwrap_or_else(|| Store::at_end_of(path));
        store.save(&self.tree)?;
        self.origin = self.store.replace(store).or(self.origin.take());
        (self.is_unsaved, self.save_error) = (false, None);
        Ok(())
    }

    /// The file to offer for saving.
    pub(crate) fn usual_file(&self) -> PathBuf {
        self.store.as_ref().or(self.origin.as_ref()).map_or("rookroll.pgn".into(), |store| store.path.clone())
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.is_unsaved && self.end != NodeId::ROOT
    }

    /// The player does not want the game saved.
    pub(crate) fn discard(&mut self) {
        (self.is_unsaved, self.save_error) = (false, None);
    }

    /// Why the last turn could not be saved.
    pub(crate) fn save_error(&self) -> Option<&str> {
        self.save_error.as_deref()
    }
}
