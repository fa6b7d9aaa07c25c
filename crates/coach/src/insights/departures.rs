//! Where the games left the player's repertoire.

use rookroll_session::practice::Repertoire;
use serde::Serialize;

use super::{Insights, PlayedGame};
use crate::repertoire::{Check, Departure, Findings, departure};

/// The move with which one of the games left the repertoire.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameDeparture {
    /// The game's number in its file or collection.
    pub game: u64,
    /// The name of that, if the games come from several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The move. In JSON its fields stand beside `game`.
    #[serde(flatten)]
    pub departure: Departure,
}

impl Insights {
    /// Holds the games that the insights were made of against a repertoire.
    pub fn add_repertoire(&mut self, games: &[PlayedGame], repertoire: &Repertoire) {
        self.departures.clear();
        for game in games {
            let left = departure(repertoire, &game.tree, game.side);
            self.departures.extend(left.map(|departure| GameDeparture {
                game: game.number,
                file: game.file.clone(),
                departure,
            }));
        }
        self.repertoire = Some(by_position(games, repertoire));
    }
}

pub(super) fn by_position(games: &[PlayedGame], repertoire: &Repertoire) -> Findings {
    let mut check = Check::new(repertoire);
    for game in games {
        check.add(game.number, &game.tree, Some(game.side));
    }
    check.finish()
}
