//! What was played in a position.

mod exploration;
mod line;
mod preparation;
mod tree;

use std::cmp::Reverse;

use rookroll_core::{Color, Move, Position};
use rookroll_dice::Face;
use rookroll_notation::{AnyPosition, Elo, GameResult};

pub use exploration::{Exploration, ExploredMove, ExploredRoll, Results};
pub use line::Line;
pub use preparation::{Preparation, UsualLine};
pub use tree::{OpeningTree, StoredGame};

use crate::{Found, Header, Ply, Tally};

/// Whether two positions are the same by the rules of repetition: pieces, side to move, castling and en passant.
#[inline]
fn is_same(a: &AnyPosition, b: &AnyPosition) -> bool {
    a.key() == b.key() && a.board() == b.board()
}

/// The roll that was written down, or else the only one that allows the move.
fn roll_of(ply: &Ply) -> Option<Face> {
    let faces = ply.before.dice()?.faces_allowing(ply.mv);
    ply.roll.or(faces.iter().next().filter(|_| faces.len() == 1))
}

/// What one game did where it first reached a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// `None` if the game ended there.
    mv: Option<Move>,
    roll: Option<Face>,
    result: GameResult,
    /// That of the player to move.
    rating: Option<Elo>,
}

impl Visit {
    /// The tags that it reads.
    pub const TAGS: &[&str] = Header::RATINGS;

    /// The game's visit to a position of its own kind, chess or Dice Chess, if it reaches it by any order of moves.
    #[must_use]
    pub fn of(game: &Found<'_>, position: &AnyPosition) -> Option<Self> {
        if game.start().dice().is_some() != position.dice().is_some() {
            return None;
        }
        let index = game.positions().position(|own| is_same(&own, position))?;
        let ply = game.plies().nth(index);
        Some(Self {
            mv: ply.map(|ply| ply.mv),
            roll: ply.as_ref().and_then(roll_of),
            result: game.result(),
            rating: game.header().rating(position.turn()),
        })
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
    by_roll: Vec<(Option<Face>, Branch)>,
}

impl Branches {
    /// No games yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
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
    /// down and that the move does not tell.
    #[must_use]
    pub fn moves_on(&self, roll: Option<Face>) -> Vec<Branch> {
        self.merged(|own| own == roll)
    }

    /// The rolls that came, in order, each with its [`moves_on`](Self::moves_on).
    pub fn rolls(&self) -> impl Iterator<Item = (Option<Face>, Vec<Branch>)> {
        let all = Face::ALL.into_iter().map(Some).chain([None]);
        all.map(|roll| (roll, self.moves_on(roll))).filter(|(_, moves)| !moves.is_empty())
    }

    fn merged(&self, wants: impl Fn(Option<Face>) -> bool) -> Vec<Branch> {
        let mut branches: Vec<Branch> = Vec::new();
        for &(_, branch) in self.by_roll.iter().filter(|(roll, _)| wants(*roll)) {
            match branches.iter_mut().find(|own| own.mv == branch.mv) {
                Some(own) => own.tally += branch.tally,
                None => branches.push(branch),
            }
        }
        branches.sort_by_key(|branch| Reverse(branch.tally.games));
        branches
    }
}

impl Extend<Visit> for Branches {
    fn extend<I: IntoIterator<Item = Visit>>(&mut self, visits: I) {
        for Visit { mv, roll, result, rating } in visits {
            let tally = Tally::of(result, Color::White, rating);
            self.total += tally;
            let Some(mv) = mv else { continue };
            match self.by_roll.iter_mut().find(|(own, branch)| branch.mv == mv && *own == roll) {
                Some((_, branch)) => branch.tally += tally,
                None => self.by_roll.push((roll, Branch { mv, tally })),
            }
        }
    }
}

impl FromIterator<Visit> for Branches {
    fn from_iter<I: IntoIterator<Item = Visit>>(visits: I) -> Self {
        let mut branches = Self::new();
        branches.extend(visits);
        branches
    }
}
