//! Serde for a game: its start and its moves, which are played again as it is read.

use alloc::{format, string::String, string::ToString, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::dfen::read_dice;
use crate::{Color, Game, Move, Outcome, Position, Role};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct Stored<P> {
    version: u32,
    start: P,
    moves: Vec<String>,
    declared: Option<Outcome>,
}

impl<P: Position + Serialize> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let moves = self.moves().iter().enumerate().map(|(index, &mv)| write_ply(self, index, mv)).collect();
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
        for (index, ply) in moves.iter().enumerate() {
            let played = play_ply(&mut game, ply);
            played.map_err(|why| D::Error::custom(format_args!("{ply} at ply {} is illegal: {why}", index + 1)))?;
        }
        if let Some(outcome) = declared {
            game.declare(outcome).map_err(D::Error::custom)?;
        }
        Ok(game)
    }
}

fn write_ply<P: Position>(game: &Game<P>, index: usize, mv: Move) -> String {
    let position = &game.positions()[index];
    let uci = position.uci(mv);
    let Some(rolled) = game.before(index).filter(|&before| before != position) else { return uci.to_string() };
    let dice: String = rolled.to_setup().unspent.iter().flatten().map(|role| role.of(Color::White).to_char()).collect();
    format!("{dice} {uci}")
}

fn play_ply<P: Position>(game: &mut Game<P>, ply: &str) -> Result<(), String> {
    let mut position = *game.position();
    let mut uci = ply;
    if let Some((letters, rest)) = ply.split_once(' ') {
        let slots = read_dice(letters.as_bytes()).unwrap_or_default();
        let dice: Vec<Role> = slots.into_iter().flatten().collect();
        position = position.with_unspent(&dice).ok_or("those dice cannot be rolled here")?;
        uci = rest;
    }
    position.parse_uci(uci).and_then(|mv| game.play_rolled(position, mv)).map_err(|why| why.to_string())
}
