//! The heart of a game server: it takes a stored game and a move, and gives the new game or the reason for refusing.
//!
//! Each line of input is one request. Without `game`, a new game starts.
//!
//! ```sh
//! echo '{"move": "e2e4"}' | cargo run -p rookroll-core --features serde --example validator
//! ```

use std::{error::Error, io};

use rookroll_core::{Game, Outcome, Position, Reason, UciMove};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
struct Request {
    /// Its moves are checked as it is read.
    #[serde(default)]
    game: Game,
    #[serde(rename = "move")]
    uci: UciMove,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Reply {
    Played { game: Game, fen: String, replies: Vec<UciMove>, outcome: Option<Outcome>, claim: Option<Reason> },
    Refused { why: String },
}

fn play(request: &str) -> Result<Reply, Box<dyn Error>> {
    let Request { mut game, uci } = serde_json::from_str(request)?;
    game.play(game.position().resolve(uci)?)?;
    let position = *game.position();
    let outcome = game.outcome();
    let claim = game.claimable_draw();
    let replies = position.legal_moves().into_iter().filter(|_| outcome.is_none()).map(|mv| position.uci(mv)).collect();
    Ok(Reply::Played { game, fen: position.to_string(), replies, outcome, claim })
}

fn main() -> io::Result<()> {
    for line in io::stdin().lines() {
        let reply = play(&line?).unwrap_or_else(|error| Reply::Refused { why: error.to_string() });
        println!("{}", serde_json::to_string(&reply)?);
    }
    Ok(())
}
