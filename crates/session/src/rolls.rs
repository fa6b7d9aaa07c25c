//! A turn's dice, as they are shown and told.

use std::fmt;

use rookroll_core::{Color, Move, Position};
use rookroll_dice::{Dice, Face, Rule};
use serde::{Deserialize, Serialize};

use crate::Situation;

/// A turn's rolls. It displays as words without a full stop: `White rolled a rook: no move`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rolls {
    /// Who rolled.
    pub color: Color,
    /// The throws of one die in their order, or several dice from the lowest.
    pub faces: Vec<Face>,
    /// What comes of them.
    pub effect: RollEffect,
    /// How many dice are rolled together.
    pub count: usize,
    /// For each of the faces, whether a move has spent it.
    pub spent: Vec<bool>,
}

/// What comes of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RollEffect {
    /// One of its moves is played.
    Move,
    /// It has no move, and a pawn moves instead.
    Pawn,
    /// It has no move, and the turn ends.
    Pass,
    /// It has no move, and the die is rolled again.
    RollAgain,
    /// Two dice show the same, and any piece may move.
    Any,
    /// Not all of the dice have been given yet.
    More,
}

impl Situation<'_> {
    /// The rolls and what comes of them, if there are any.
    #[must_use]
    pub fn roll(self) -> Option<Rolls> {
        let position = self.position().dice()?;
        let rule = position.rule();
        let mut faces = self.rolls().to_vec();
        if faces.is_empty() {
            // A position may be set up with its dice.
            faces.extend(self.dice()?.iter());
        }
        if rule.dice() > 1 {
            faces.sort_unstable_by_key(|face| face.index());
        }
        let is_dead = |dice: Dice| dice.iter().all(|face| !position.live_faces().contains(face));
        let effect = match self.dice() {
            None if rule.dice() > 1 => RollEffect::More,
            None => RollEffect::RollAgain,
            Some(_) if *self.choices() == [Move::PASS] => RollEffect::Pass,
            Some(dice) if rule == Rule::Pawn && is_dead(dice) => RollEffect::Pawn,
            Some(dice) if rule == Rule::Two && dice.is_doubles() => RollEffect::Any,
            Some(_) => RollEffect::Move,
        };
        // Of dice that show the same, the first is spent first.
        let is_spent = |index: usize| {
            let from_here = faces[index..].iter().filter(|&&face| face == faces[index]).count();
            position.is_within_turn() && from_here > position.unspent().count(faces[index])
        };
        let spent = (0..faces.len()).map(is_spent).collect();
        Some(Rolls { color: position.turn(), faces, effect, count: rule.dice(), spent })
    }
}

impl Rolls {
    /// `after rerolling bishop, rook`, if more than the last of one die's rolls was made.
    #[must_use]
    pub fn rerolls(faces: &[Face]) -> Option<String> {
        let names: Vec<&str> = faces.split_last()?.1.iter().map(|face| face.role().name()).collect();
        (!names.is_empty()).then(|| format!("after rerolling {}", names.join(", ")))
    }

    /// A whole sentence, with the numbers and the rerolls, for where no die is drawn.
    #[must_use]
    pub fn sentence(&self) -> String {
        if self.count > 1 {
            return format!("{self} (dice: {}).", self.unspent());
        }
        let last = self.faces.last().map(ToString::to_string);
        let details: Vec<String> = last.into_iter().chain(Self::rerolls(&self.faces)).collect();
        format!("{self} (die: {}).", details.join(", "))
    }

    /// The dice that count: the last throw of one die, or those of several that are left.
    fn unspent(&self) -> Dice {
        let standing = self.faces.iter().zip(&self.spent).rev().take(self.count);
        let unspent: Vec<Face> = standing.filter(|(_, is_spent)| !**is_spent).map(|(&face, _)| face).collect();
        Dice::from_faces(&unspent).unwrap_or_default()
    }
}

impl fmt::Display for Rolls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = self.unspent().in_words();
        if self.spent.contains(&true) {
            return write!(f, "{} has {pieces} left", self.color);
        }
        write!(f, "{} rolled {pieces}", self.color)?;
        f.write_str(match self.effect {
            RollEffect::Move => "",
            RollEffect::Pass => ": no move",
            RollEffect::Pawn => ": a pawn moves instead",
            RollEffect::RollAgain => ": no move, roll again",
            RollEffect::Any => ": any piece may move",
            RollEffect::More => " so far",
        })
    }
}
