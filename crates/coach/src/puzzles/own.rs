//! The built-in puzzles, which `cargo xtask train puzzles` makes from self-play.
//!
//! A row has the FEN, in Dice Chess the rule and the roll, the solution in UCI form, the rating and the themes.

use rookroll_core::{Chess, Position};
use rookroll_dice::{DiceChess, Face};
use rookroll_notation::{AnyPosition, GameTree, NodeId};

use super::{Pool, Wish};

const CHESS: &str = include_str!("../../puzzles/chess.csv");
const DICE: &str = include_str!("../../puzzles/dice.csv");

impl Pool {
    /// The wished puzzles among those that are built in, of chess or of Dice Chess. The rule of one of Dice Chess is
    /// among its themes.
    #[must_use]
    pub fn own(is_dice: bool, wish: &Wish) -> Self {
        let wished = |line: &str| {
            let row = OwnRow::read(line)?;
            let rule = row.dice.split(' ').next()?;
            wish.allows(Some(row.rating), &format!("{} {rule}", row.themes)).then(|| (row.rating, line.to_owned()))
        };
        let rows = if is_dice { DICE } else { CHESS }.lines().filter_map(wished).collect();
        Self::new(rows, |line| OwnRow::read(line)?.game(), is_dice)
    }
}

struct OwnRow<'a> {
    fen: &'a str,
    dice: &'a str,
    moves: &'a str,
    rating: u16,
    themes: &'a str,
}

impl<'a> OwnRow<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let fields: Vec<&str> = line.split(',').collect();
        let [fen, dice, moves, rating, themes] = fields[..] else { return None };
        Some(Self { fen, dice, moves, rating: rating.parse().ok()?, themes })
    }

    fn game(&self) -> Option<GameTree> {
        let (start, roll): (AnyPosition, Option<Face>) = match self.dice.split_once(' ') {
            Some((rule, roll)) => (DiceChess::from_fen(self.fen, rule.parse().ok()?).ok()?.into(), roll.parse().ok()),
            None => (self.fen.parse::<Chess>().ok()?.into(), None),
        };
        let mut tree = GameTree::new(start);
        tree.tags.set("Event", format!("Puzzle rated {}", self.rating));
        tree.tags.set("PuzzleRating", self.rating.to_string());
        tree.tags.set("PuzzleThemes", self.themes);
        let mut at = NodeId::ROOT;
        for uci in self.moves.split(' ') {
            let mv = tree[at].position().parse_uci(uci).ok()?;
            at = tree.add_turn(at, roll.as_slice(), mv).ok()?;
        }
        Some(tree)
    }
}
