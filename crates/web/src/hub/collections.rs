//! The owner's collections and files: listing them, and rearranging them.

use rookroll_library::Library;
use rookroll_query::Query;
use rookroll_session::sentence;

use super::{ClientId, Hub};
use crate::games::{Collection, Games};
use crate::reply::{Found, Reply};
use crate::{Error, GameFile};

impl Hub {
    /// Shows the owner a file. It is never written.
    pub fn add_file(&mut self, file: GameFile) {
        self.files.insert(format!("given-{:03}", self.files.len() + 1), file);
    }

    /// The games of a collection or a file, or else all that are kept.
    pub(super) fn games(&self, collection: Option<&str>) -> Result<Games, Error> {
        let Some(id) = collection else { return Ok(Games::Kept(None)) };
        if let Some(file) = self.files.get(id) {
            return Ok(Games::File(id.to_owned(), file.clone()));
        }
        let migrated = self.library.released_file(id)?;
        let id = migrated.as_ref().map_or(id, |file| &file.collection);
        let missing = || rookroll_library::Error::NoSuchCollection(id.to_owned());
        Ok(Games::Kept(Some(self.library.collection(id)?.ok_or_else(missing)?.name)))
    }

    pub(super) fn find(
        &mut self,
        client: ClientId,
        collection: Option<String>,
        query: String,
        skip: usize,
    ) -> Result<(), Error> {
        let parsed: Query = query.parse()?;
        let games = match self.games(collection.as_deref()) {
            Ok(games) => Some(games),
            // It is made with the first game.
            Err(_) if collection.as_deref() == Some(rookroll_library::PLAYED) => None,
            Err(error) if error.is_absence() => {
                self.send(client, &Reply::Gone { text: sentence(error) });
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        let mut collections: Vec<_> = self.files.iter().map(|(id, file)| Collection::file(id, file)).collect();
        let search = move |library: &mut Library| {
            let (count, rows) = games.map(|games| games.list(library, &parsed, skip)).transpose()?.unwrap_or_default();
            collections.extend(library.collections()?.into_iter().map(Collection::kept));
            Ok(Found { collections, collection, query, skip, count, rows })
        };
        self.later(client, search, move |hub, found| {
            hub.send(client, &Reply::Found(found));
            Ok(())
        })
    }

    /// Deletes, moves or renames. Pages that show a deleted game are told.
    pub(super) fn rearrange(
        &mut self,
        client: ClientId,
        change: impl FnOnce(&mut Library) -> Result<(), rookroll_library::Error> + Send + 'static,
    ) -> Result<(), Error> {
        self.later(
            client,
            move |library| Ok(change(library)?),
            move |hub, ()| {
                hub.send(client, &Reply::Changed);
                Ok(())
            },
        )
    }
}
