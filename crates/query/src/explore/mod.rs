//! What was played in a position.

mod exploration;
mod line;
mod preparation;
mod tree;

use std::cmp::Reverse;

use rookroll_core::{Color, Move, Position};
use rookroll_dice::Dice;
use rookroll_notation::{AnyPosition, Elo, GameResult};

pub use exploration::{Exploration, ExploredMove, ExploredRoll, Results};
pub use line::Line;
pub use preparation::{Preparation, UsualLine};
pub use tree::{OpeningTree, StoredGame};

use crate::sort::sort_few_by_key;
use crate::{Found, Header, Tally};

/// Whether two positions are the same by the rules of repetition: pieces, side to move, castling and en passant.
#[inline]
fn is_same(a: &AnyPosition, b: &AnyPosition) -> bool {
    a.key() == b.key() && a.board() == b.board()
}

/// How many dice a position's game is played with. Games that differ in this are never added up.
fn dice_count(position: &AnyPosition) -> usize {
    position.dice().map_or(0, |position| position.rule().dice())
}

/// The dice of a move: those that are left of its turn, or those that were written down, or the only die that allows it.
fn roll_of(before: &AnyPosition, mv: Move, written: Dice) -> Option<Dice> {
    let before = before.dice()?;
    let only_face = || {
        let faces = before.faces_allowing(mv);
        faces.iter().next().filter(|_| faces.len() == 1 && before.rule().dice() == 1)
    };
    [before.unspent(), written].into_iter().find(|dice| !dice.is_empty()).or_else(|| only_face().map(Dice::from))
}

/// What one game did where it first reached a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// `None` if the game ended there.
    mv: Option<Move>,
    roll: Option<Dice>,
    result: GameResult,
    /// That of the player to move.
    rating: Option<Elo>,
}

impl Visit {
    /// The tags that it reads.
    pub const TAGS: &[&str] = Header::RATINGS;

    /// The game's visit to a position with as many dice as it has, if it reaches that by any order of moves.
    #[must_use]
    pub fn of(game: &Found<'_>, position: &AnyPosition) -> Option<Self> {
        if dice_count(game.start()) != dice_count(position) {
            return None;
        }
        let index = game.positions().position(|own| is_same(&own, position))?;
        let mv = game.moves().get(index).copied();
        let roll = || game.plies().nth(index).and_then(|ply| roll_of(&ply.before, ply.mv, ply.dice));
        Some(Self {
            mv,
            roll: position.dice().and_then(|_| roll()),
            result: game.result(),
            rating: game.header().rating(position.turn()),
        })
    }

    /// Its visit to the first of these positions that it reaches, with the index of that.
    #[must_use]
    pub fn of_first(game: &Found<'_>, positions: &[AnyPosition]) -> Option<(usize, Self)> {
        positions.iter().enumerate().find_map(|(index, position)| Some((index, Self::of(game, position)?)))
    }

    /// The move that was played, unless the game ended there.
    #[must_use]
    pub fn mv(&self) -> Option<Move> {
        self.mv
    }
}

/// A move, and the games in which it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The move.
    pub mv: Move,
    /// The results as White sees them, and the ratings of those who played the move.
    pub tally: Tally,
}

/// The [`Visit`]s to one position, added up.
///
/// ```
/// use rookroll_notation::{AnyPosition, Reader, San};
/// use rookroll_query::{Branches, Filter, Search, Visit};
///
/// let start = AnyPosition::default();
/// let mut branches = Branches::new();
/// let reader = Reader::new("1. d4 1-0  1. e4 0-1  1. e4 1-0".as_bytes())?;
/// Search::new(Filter::new()).reaching(&start).run(reader, 2, |game| Visit::of(&game, &start), |_, visit| {
///     branches.extend(visit.flatten());
///     std::io::Result::Ok(())
/// })?;
/// let favourite = branches.moves()[0];
/// assert_eq!((San::new(&start, favourite.mv).as_str(), favourite.tally.score()), ("e4", Some(0.5)));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Branches {
    total: Tally,
    by_roll: Vec<(Option<Dice>, Branch)>,
}

impl Branches {
    /// No games yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts a visit.
    pub fn add(&mut self, Visit { mv, roll, result, rating }: Visit) {
        let tally = Tally::of(result, Color::White, rating);
        self.total += tally;
        let Some(mv) = mv else { return };
        match self.by_roll.iter_mut().find(|(own, branch)| branch.mv == mv && *own == roll) {
            Some((_, branch)) => branch.tally += tally,
            None => self.by_roll.push((roll, Branch { mv, tally })),
        }
    }

    /// All games that reached the position, also those that ended there.
    #[must_use]
    pub fn total(&self) -> Tally {
        self.total
    }

    /// The moves, the most played first.
    #[must_use]
    pub fn moves(&self) -> Vec<Branch> {
        self.merged(|_| true)
    }

    /// In Dice Chess, the moves after one roll, the most played first. `None` stands for a roll that was not written
    /// down and that the move does not tell. Within a turn, the roll is the dice that are left.
    #[must_use]
    pub fn moves_on(&self, roll: Option<Dice>) -> Vec<Branch> {
        self.merged(|own| own == roll)
    }

    /// The rolls that came, in order, each with its [`moves_on`](Self::moves_on).
    pub fn rolls(&self) -> impl Iterator<Item = (Option<Dice>, Vec<Branch>)> {
        let all = (1..=3).flat_map(Dice::rolls).copied().map(Some).chain([None]);
        all.map(|roll| (roll, self.moves_on(roll))).filter(|(_, moves)| !moves.is_empty())
    }

    fn merged(&self, wants: impl Fn(Option<Dice>) -> bool) -> Vec<Branch> {
        let mut branches: Vec<Branch> = Vec::new();
        for &(_, branch) in self.by_roll.iter().filter(|(roll, _)| wants(*roll)) {
            match branches.iter_mut().find(|own| own.mv == branch.mv) {
                Some(own) => own.tally += branch.tally,
                None => branches.push(branch),
            }
        }
        sort_few_by_key(&mut branches, |branch| Reverse(branch.tally.games));
        branches
    }
}

impl Extend<Visit> for Branches {
    fn extend<I: IntoIterator<Item = Visit>>(&mut self, visits: I) {
        visits.into_iter().for_each(|visit| self.add(visit));
    }
}

impl FromIterator<Visit> for Branches {
    fn from_iter<I: IntoIterator<Item = Visit>>(visits: I) -> Self {
        let mut branches = Self::new();
        branches.extend(visits);
        branches
    }
}
