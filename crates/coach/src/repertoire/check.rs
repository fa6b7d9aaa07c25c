//! What many games say of a repertoire.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;

use rookroll_core::{Color, Position};
use rookroll_notation::{GameTree, NodeId};
use rookroll_session::numbered_line;
use rookroll_session::practice::Repertoire;
use serde::{Deserialize, Serialize};

use super::{By, departure, expected_moves, last_known};

const MOST_EXAMPLES: usize = 5;

/// Counts the ways in which games leave a repertoire.
#[derive(Clone, Debug)]
pub struct Check<'a> {
    repertoire: &'a Repertoire,
    games: usize,
    mine: Exits,
    opponents: Exits,
    unanswered: Exits,
}

/// What a [`Check`] has found. Each list has the most frequent first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Findings {
    /// How many games were looked at.
    pub games: usize,
    /// Where the player left it.
    pub mine: Vec<Exit>,
    /// Where the player's opponents did.
    pub opponents: Vec<Exit>,
    /// The replies, in anybody's games, after which it has no move. That includes those at the end of a line.
    pub unanswered: Vec<Exit>,
}

/// One move in one position, by which games left a repertoire. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exit {
    /// Whose repertoire it is.
    pub side: Color,
    /// The position before the move.
    pub fen: String,
    /// The moves of the first such game, with their numbers, up to and with this one.
    pub line: String,
    /// In SAN.
    pub played: String,
    /// The repertoire's moves in that position.
    pub expected: Vec<String>,
    /// In how many games.
    pub count: usize,
    /// The first few of them.
    pub examples: Vec<Example>,
}

/// A move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Example {
    /// The number that the game was added under.
    pub game: u64,
    /// From 1.
    pub ply: usize,
}

impl<'a> Check<'a> {
    /// With no games yet.
    #[must_use]
    pub fn new(repertoire: &'a Repertoire) -> Self {
        Self { repertoire, games: 0, mine: Exits::default(), opponents: Exits::default(), unanswered: Exits::default() }
    }

    /// Looks at a game in which the player had the side `me`. Somebody else's game shows only unanswered replies.
    pub fn add(&mut self, number: u64, game: &GameTree, me: Option<Color>) {
        self.games += 1;
        if let Some(side) = me
            && let Some(left) = departure(self.repertoire, game, side)
            && let Some(id) = game.at_ply(left.ply)
        {
            let exits = if left.by == By::Me { &mut self.mine } else { &mut self.opponents };
            exits.count(self.repertoire, side, number, game, id);
        }
        for side in Color::ALL.into_iter().filter(|&side| me.is_none_or(|me| me == side)) {
            if let Some(id) = unanswered_reply(self.repertoire, game, side) {
                self.unanswered.count(self.repertoire, side, number, game, id);
            }
        }
    }

    /// The findings.
    #[must_use]
    pub fn finish(self) -> Findings {
        Findings {
            games: self.games,
            mine: self.mine.by_frequency(),
            opponents: self.opponents.by_frequency(),
            unanswered: self.unanswered.by_frequency(),
        }
    }
}

/// The opponent's move out of the repertoire, or to a position that it lists without an answer.
fn unanswered_reply(repertoire: &Repertoire, game: &GameTree, side: Color) -> Option<NodeId> {
    let place = last_known(repertoire, game, side)?;
    let position = game[place].position();
    if position.turn() != side {
        return game[place].next();
    }
    let has_no_answer = repertoire.moves(side, position)?.is_empty() && position.outcome().is_none();
    (has_no_answer && place != NodeId::ROOT).then_some(place)
}

/// By the repertoire's side, the number of dice, and the keys of the positions before and after the move.
#[derive(Clone, Debug, Default)]
struct Exits(HashMap<(Color, usize, u64, u64), Exit>);

impl Exits {
    fn count(&mut self, repertoire: &Repertoire, side: Color, number: u64, game: &GameTree, id: NodeId) {
        let Some(place) = game[id].parent() else { return };
        let before = game[place].position();
        let key =
            (side, before.dice().map_or(0, |position| position.rule().dice()), before.key(), game[id].position().key());
        let exit = self.0.entry(key).or_insert_with(|| Exit {
            side,
            fen: before.to_string(),
            line: line_to(game, id),
            played: game.san(id).map(|san| san.to_string()).unwrap_or_default(),
            expected: expected_moves(repertoire, game, side, place),
            count: 0,
            examples: Vec::new(),
        });
        exit.count += 1;
        if exit.examples.len() < MOST_EXAMPLES {
            exit.examples.push(Example { game: number, ply: game[id].ply() });
        }
    }

    fn by_frequency(self) -> Vec<Exit> {
        let mut exits: Vec<Exit> = self.0.into_values().collect();
        exits.sort_by_cached_key(|exit| (Reverse(exit.count), exit.line.len(), exit.line.clone(), exit.side.index()));
        exits
    }
}

fn line_to(game: &GameTree, end: NodeId) -> String {
    numbered_line(game, &game.main_line().take(game[end].ply()).collect::<Vec<_>>())
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = if self.count == 1 { "game" } else { "games" };
        write!(f, "{} {games} as {}: {}", self.count, self.side, self.line)?;
        if self.expected.is_empty() || self.expected.contains(&self.played) {
            return f.write_str(".");
        }
        write!(f, ", where the repertoire has {}.", self.expected.join(" or "))
    }
}
