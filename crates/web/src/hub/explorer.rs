//! What was played in the games of a collection: from a board's position, and by one opponent.

use rookroll_core::{Chess, Color};
use rookroll_library::Library;
use rookroll_query::{Filter, Line, OpeningTree};

use super::{ClientId, Hub};
use crate::Error;
use crate::games::{Collection, Games};
use crate::reply::{Explored, OpponentReport, Reply};
use crate::request::Scope;

impl Scope {
    fn filter(&self) -> Result<Filter, Error> {
        let Some(player) = &self.player else { return Ok(Filter::new()) };
        let name = self.color.map_or("player", |color| color.pick("white", "black"));
        Ok(Filter::new().with(name, player)?)
    }
}

/// A page's explorer. Its games are read once, and then asked about position after position.
#[derive(Debug)]
pub(super) struct Explorer {
    scope: Scope,
    /// Until the games have been read, there is none.
    tree: Option<OpeningTree>,
}

impl Hub {
    pub(super) fn explore(&mut self, client: ClientId, scope: Scope) -> Result<(), Error> {
        if self.client(client)?.explorer.as_ref().is_some_and(|explorer| explorer.scope == scope) {
            return self.tell_explored(client);
        }
        let games = self.games(scope.collection.as_deref())?;
        let filter = scope.filter()?;
        self.client(client)?.explorer = Some(Explorer { scope: scope.clone(), tree: None });
        let read = move |library: &mut Library| Ok(read_tree(&games, &filter, library));
        let started = self.later(client, read, move |hub, tree| {
            let slot = &mut hub.client(client)?.explorer;
            // The page may have chosen other games meanwhile.
            if slot.take_if(|explorer| explorer.scope == scope).is_none() {
                return Ok(());
            }
            *slot = Some(Explorer { scope, tree: Some(tree?) });
            hub.tell_explored(client)
        });
        if started.is_err() {
            self.client(client)?.explorer = None;
        }
        started
    }

    fn tell_explored(&mut self, client: ClientId) -> Result<(), Error> {
        let Ok(board) = self.board(client) else { return Ok(()) };
        let game = board.analysis.game_so_far();
        let line = Line::of_tree(&game);
        let Some(Explorer { scope, tree: Some(tree) }) = &self.client(client)?.explorer else { return Ok(()) };
        let explored =
            Explored { scope: scope.clone(), exploration: tree.explore(&line), collections: self.collections()? };
        self.send(client, &Reply::Explored(explored));
        Ok(())
    }

    /// The files that the server was given, and then the library's collections.
    pub(super) fn collections(&self) -> Result<Vec<Collection>, Error> {
        let files = self.files.iter().map(|(id, file)| Collection::file(id, file));
        Ok(files.chain(self.library.collections()?.into_iter().map(Collection::kept)).collect())
    }

    pub(super) fn report(&mut self, client: ClientId, collection: Option<String>, player: String) -> Result<(), Error> {
        let games = self.games(collection.as_deref())?;
        let prepare = move |library: &mut Library| {
            let side = |color: Color| {
                let filter = Filter::new().with(color.pick("white", "black"), &player)?;
                Ok::<_, Error>(read_tree(&games, &filter, library)?.preparation(&Line::new(Chess::new()), color))
            };
            Ok(OpponentReport { white: side(Color::White)?, black: side(Color::Black)?, collection, player })
        };
        self.later(client, prepare, move |hub, report| {
            hub.send(client, &Reply::Report(report));
            Ok(())
        })
    }
}

fn read_tree(games: &Games, filter: &Filter, library: &Library) -> Result<OpeningTree, Error> {
    let mut tree = OpeningTree::new();
    tree.add_games(games.reader(library)?, filter).map_err(Error::unreadable)?;
    Ok(tree)
}
