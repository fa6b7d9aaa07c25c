//! Making a book from games.

use std::cmp::Reverse;

use rookroll_core::{Chess, Color, Move, Position};
use rookroll_notation::{GameTree, Glyph, Node, NodeId};

use super::Book;
use super::entry::{self, Entry};

/// Counts moves for a [`Book`]. A move's weight is the number of games that have it, whatever their results.
///
/// It takes up to 48 bytes for each different move of each position.
#[derive(Clone, Debug)]
pub struct BookBuilder {
    counts: Vec<Count>,
    max_ply: usize,
    min_games: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Count {
    key: u64,
    mv: u16,
    games: u32,
}

impl BookBuilder {
    /// A builder that takes every move.
    #[must_use]
    pub fn new() -> Self {
        Self { counts: Vec::new(), max_ply: usize::MAX, min_games: 1 }
    }

    /// Takes only so many plies of each game.
    #[must_use]
    pub fn max_ply(self, max_ply: usize) -> Self {
        Self { max_ply, ..self }
    }

    /// Keeps only the moves that so many games have.
    #[must_use]
    pub fn min_games(self, min_games: u32) -> Self {
        Self { min_games, ..self }
    }

    /// Adds a game's moves, variations included, each once, but for those marked `?` or `??`. Returns `false` for Dice
    /// Chess, which a book cannot hold.
    pub fn add_game(&mut self, game: &GameTree) -> bool {
        self.add_side(game, None)
    }

    /// As [`add_game`](Self::add_game), for the moves of one side, or with `None` of both.
    pub fn add_side(&mut self, game: &GameTree, side: Option<Color>) -> bool {
        if game.start().chess().is_none() {
            return false;
        }
        let mut counts = Vec::new();
        let mut open = vec![NodeId::ROOT];
        while let Some(id) = open.pop() {
            let Some(position) = game[id].position().chess().filter(|_| game[id].ply() < self.max_ply) else {
                continue;
            };
            open.extend(game[id].children());
            if side.is_some_and(|side| side != position.turn()) {
                continue;
            }
            let key = position.polyglot_key();
            let moves = game[id].children().iter().filter_map(|&child| book_move(&game[child]));
            counts.extend(moves.map(|mv| Count { key, mv: entry::encode(mv), games: 1 }));
        }
        counts.sort_unstable();
        counts.dedup();
        counts.into_iter().for_each(|count| self.push(count));
        true
    }

    /// Adds a legal move, as if so many games had it.
    pub fn add_move(&mut self, position: &Chess, mv: Move, games: u32) {
        self.push(Count { key: position.polyglot_key(), mv: entry::encode(mv), games });
    }

    /// The book. Where a count is too high for the format, all of that position's are scaled down.
    #[must_use]
    pub fn build(mut self) -> Book {
        self.merge();
        self.counts.retain(|count| count.games >= self.min_games.max(1));
        let mut entries = Vec::with_capacity(self.counts.len());
        for counts in self.counts.chunk_by_mut(|a, b| a.key == b.key) {
            counts.sort_by_key(|count| Reverse(count.games));
            let scale = counts[0].games.div_ceil(u16::MAX.into());
            let weight = |count: &Count| count.games.div_ceil(scale) as u16;
            entries.extend(counts.iter().map(|count| Entry {
                key: count.key,
                mv: count.mv,
                weight: weight(count),
                learn: 0,
            }));
        }
        Book { entries }
    }

    fn push(&mut self, count: Count) {
        if self.counts.len() == self.counts.capacity() {
            self.merge();
            self.counts.reserve_exact(self.counts.len().max(1_024));
        }
        self.counts.push(count);
    }

    fn merge(&mut self) {
        self.counts.sort_unstable();
        self.counts.dedup_by(|later, kept| {
            let is_same = later.key == kept.key && later.mv == kept.mv;
            if is_same {
                kept.games = kept.games.saturating_add(later.games);
            }
            is_same
        });
    }
}

fn book_move(node: &Node) -> Option<Move> {
    let is_mistake = node.notes.glyphs.iter().any(|glyph| [Glyph::MISTAKE, Glyph::BLUNDER].contains(glyph));
    node.mv().filter(|mv| !mv.is_pass() && !is_mistake)
}

impl Default for BookBuilder {
    fn default() -> Self {
        Self::new()
    }
}
