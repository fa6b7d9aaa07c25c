//! Serde for a game: its start and its moves, which are played again as it is read.

use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Game, Outcome, Position, UciMove};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Stored<P> {
    version: u32,
    start: P,
    moves: Vec<UciMove>,
    declared: Option<Outcome>,
}

impl<P: Position + Serialize> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.positions().iter().zip(self.moves()).map(|(before, &mv)| before.uci(mv)).collect();
        Stored { version: VERSION, start: self.start(), moves, declared: self.declared }.serialize(serializer)
    }
}

impl<'de, P: Position + Deserialize<'de>> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { version, start, moves, declared } = Stored::<P>::deserialize(deserializer)?;
        if version != VERSION {
            return Err(D::Error::custom(format_args!(
                "the game has format version {version}, and this release reads {VERSION}"
            )));
        }
        let mut game = Self::new(start);
        for (index, uci) in moves.into_iter().enumerate() {
            let played = game.position().resolve(uci).and_then(|mv| game.play_on(mv));
            played.map_err(|why| D::Error::custom(format_args!("{uci} at ply {} is illegal: {why}", index + 1)))?;
        }
        declared.map(|outcome| game.declare(outcome)).transpose().map_err(D::Error::custom)?;
        Ok(game)
    }
}
