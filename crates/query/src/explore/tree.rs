//! Games held in memory, to be asked about position after position.

use std::io;
use std::ops::Range;

use rookroll_core::{Color, Move, Position};
use rookroll_dice::Dice;
use rookroll_notation::{AnyPosition, Elo, GameResult, Reader};

use super::{Branches, Exploration, Line, Visit, dice_count, is_same, roll_of};
use crate::filter::Target;
use crate::search::positions;
use crate::{Filter, Found, Ply, Search};

/// A Bloom filter of a game's positions. Of the games of usual length that lack a position, it rules out 95%.
#[derive(Clone, Copy, Debug, Default)]
struct Signature([u64; 8]);

impl Signature {
    /// The words and bits that stand for a position.
    fn bits(position: &AnyPosition) -> [(usize, u64); 3] {
        [0, 9, 18].map(|shift| position.key() >> shift).map(|key| ((key >> 6) as usize % 8, 1 << (key % 64)))
    }

    fn insert(&mut self, position: &AnyPosition) {
        Self::bits(position).into_iter().for_each(|(word, bit)| self.0[word] |= bit);
    }

    fn may_hold(&self, bits: &[(usize, u64); 3]) -> bool {
        bits.iter().fold(true, |all, &(word, bit)| all & (self.0[word] & bit != 0))
    }
}

#[derive(Clone, Copy, Debug)]
struct Summary {
    result: GameResult,
    ratings: [Option<Elo>; 2],
}

/// A game on its way into an [`OpeningTree`].
#[derive(Clone, Debug)]
pub struct StoredGame {
    start: AnyPosition,
    moves: Vec<Move>,
    /// Empty in chess.
    rolls: Vec<Dice>,
    signature: Signature,
    summary: Summary,
}

impl StoredGame {
    /// What the tree needs of a game. The search must keep [`Visit::TAGS`].
    #[must_use]
    pub fn of(game: &Found<'_>) -> Self {
        let mut signature = Signature::default();
        game.positions_up_to(usize::MAX).iter().for_each(|position| signature.insert(position));
        let roll = |ply: Ply| roll_of(&ply.before, ply.mv, ply.dice).unwrap_or(Dice::NONE);
        let rolls = game.start().dice().map(|_| game.plies().map(roll).collect());
        let ratings = Color::ALL.map(|color| game.header().rating(color));
        Self {
            start: *game.start(),
            moves: game.moves().to_vec(),
            rolls: rolls.unwrap_or_default(),
            signature,
            summary: Summary { result: game.result(), ratings },
        }
    }
}

/// A game, as places in the tree's lists.
#[derive(Clone, Debug)]
struct Entry {
    start: usize,
    moves: Range<usize>,
    first_roll: usize,
    summary: Summary,
}

/// The main lines of many games, in 2 bytes a move and about 110 a game. It finds a position at any depth, by any
/// order of moves.
#[derive(Clone, Debug, Default)]
pub struct OpeningTree {
    games: Vec<Entry>,
    /// Apart from the games, so that a search reads little else.
    signatures: Vec<Signature>,
    starts: Vec<AnyPosition>,
    moves: Vec<Move>,
    rolls: Vec<Dice>,
}

impl OpeningTree {
    /// No games yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game. Its index is the number of games before it.
    pub fn add(&mut self, game: StoredGame) {
        if self.starts.last() != Some(&game.start) {
            self.starts.push(game.start);
        }
        self.games.push(Entry {
            start: self.starts.len() - 1,
            moves: self.moves.len()..self.moves.len() + game.moves.len(),
            first_roll: self.rolls.len(),
            summary: game.summary,
        });
        self.signatures.push(game.signature);
        self.moves.extend(game.moves);
        self.rolls.extend(game.rolls);
    }

    /// Adds the sound games of a file that pass a filter, on the caller's thread.
    ///
    /// # Errors
    ///
    /// If the input cannot be read.
    pub fn add_games(&mut self, reader: Reader<'_>, filter: &Filter) -> io::Result<()> {
        let search = Search::new(filter.clone()).only_tags(Visit::TAGS.iter().copied()).with_positions();
        let keep = |game: Found<'_>| StoredGame::of(&game);
        let add = |_, game: Option<StoredGame>| {
            game.into_iter().for_each(|game| self.add(game));
            Ok(())
        };
        search.run(reader, 1, keep, add).map(drop)
    }

    /// What was played where a line ends.
    #[must_use]
    pub fn explore(&self, line: &Line) -> Exploration {
        Exploration::new(line, &self.branches(line.position()))
    }

    /// The moves that were played in a position.
    #[must_use]
    pub fn branches(&self, position: &AnyPosition) -> Branches {
        self.visits(position).map(|(_, visit)| visit).collect()
    }

    /// The indices of the games that reach a position.
    #[must_use]
    pub fn games(&self, position: &AnyPosition) -> Vec<usize> {
        self.visits(position).map(|(index, _)| index).collect()
    }

    /// The index of each game that reaches a position, and what it did there.
    pub fn visits<'a>(&'a self, position: &'a AnyPosition) -> impl Iterator<Item = (usize, Visit)> {
        let bits = Signature::bits(position);
        let mut finder = Finder { tree: self, position, target: Target::of(position), last_way: None };
        let candidates = (0..self.games.len()).filter(move |&index| self.signatures[index].may_hold(&bits));
        candidates.filter_map(move |index| {
            let game = &self.games[index];
            let ply = finder.ply_in(game)?;
            let mv = self.moves[game.moves.clone()].get(ply).copied();
            let roll = position.dice().and(mv).map(|_| self.rolls[game.first_roll + ply]);
            let roll = roll.filter(|dice| !dice.is_empty());
            let rating = game.summary.ratings[position.turn().index()];
            Some((index, Visit { mv, roll, result: game.summary.result, rating }))
        })
    }
}

struct Finder<'a> {
    tree: &'a OpeningTree,
    position: &'a AnyPosition,
    target: Target,
    /// The start and the moves by which the last game came. Most others come the same way, and need not be played.
    last_way: Option<(usize, &'a [Move])>,
}

impl Finder<'_> {
    /// After how many moves the game first reaches the position.
    fn ply_in(&mut self, game: &Entry) -> Option<usize> {
        let moves = &self.tree.moves[game.moves.clone()];
        if let Some((_, way)) = self.last_way.filter(|&(start, way)| start == game.start && moves.starts_with(way)) {
            return Some(way.len());
        }
        let start = self.tree.starts[game.start];
        if dice_count(&start) != dice_count(self.position) {
            return None;
        }
        let rolls = &self.tree.rolls[game.first_roll..];
        let mut line = positions(start, moves, rolls).take_while(|own| !self.target.is_out_of_reach(own.board()));
        let ply = line.position(|own| is_same(&own, self.position))?;
        // With three dice, the same moves may leave other dice.
        self.last_way = Some((game.start, &moves[..ply])).filter(|_| dice_count(&start) < 3);
        Some(ply)
    }
}
