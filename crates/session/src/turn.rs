//! A position with the rolls that have been made in it.

use std::fmt;

use rookroll_core::{Color, Move, MoveList, Position};
use rookroll_dice::{DiceError, Face, Rule};
use rookroll_notation::{AnyPosition, MoveError, SanError, san};
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// What the side to move has before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Situation<'a> {
    position: &'a AnyPosition,
    rolls: &'a [Face],
}

impl<'a> Situation<'a> {
    pub(crate) fn new(position: &'a AnyPosition, rolls: &'a [Face]) -> Self {
        Self { position, rolls }
    }

    /// The position.
    #[must_use]
    pub fn position(self) -> &'a AnyPosition {
        self.position
    }

    /// The rolls so far.
    #[must_use]
    pub fn rolls(self) -> &'a [Face] {
        self.rolls
    }

    /// The roll that stands, if one does.
    #[must_use]
    pub fn face(self) -> Option<Face> {
        let standing = self.position.dice()?.standing_faces();
        self.rolls.last().copied().filter(|&face| standing.contains(face))
    }

    /// The moves that the roll allows. While no roll stands, those that some roll would allow.
    #[must_use]
    pub fn choices(self) -> MoveList {
        match self.position.dice().zip(self.face()) {
            Some((position, face)) => position.choices(face),
            None => self.position.legal_moves(),
        }
    }

    /// The rolls and what comes of them, if there are any.
    #[must_use]
    pub fn roll(self) -> Option<Rolls> {
        let position = self.position.dice().filter(|_| !self.rolls.is_empty())?;
        let effect = match self.face() {
            None => RollEffect::RollAgain,
            Some(_) if *self.choices() == [Move::PASS] => RollEffect::Pass,
            Some(face) if position.rule() == Rule::Pawn && !position.live_faces().contains(face) => RollEffect::Pawn,
            Some(_) => RollEffect::Move,
        };
        Some(Rolls { color: position.turn(), faces: self.rolls.to_vec(), effect })
    }

    /// Checks that no roll but the last stands.
    pub(crate) fn check_rolls(self) -> Result<(), Refusal> {
        let standing = self.position.dice().ok_or(Refusal::NoRollDue)?.standing_faces();
        match self.rolls.iter().rev().skip(1).rfind(|&&face| standing.contains(face)) {
            Some(&rolled) => Err(DiceError::NeedlessReroll { rolled }.into()),
            None => Ok(()),
        }
    }

    /// One of the [`choices`](Self::choices), from any usual spelling.
    pub(crate) fn read(self, text: &str) -> Result<Move, Refusal> {
        let text = text.trim();
        let parse = |text: &str| match self.position.parse_uci(text) {
            Ok(mv) => Ok(mv),
            Err(_) => san::parse_forgiving(self.position, text),
        };
        let mut spellings = vec![text.to_owned()];
        // The roll settles what the text leaves open: whether `b` is a bishop, and what a pawn becomes.
        if let Some(face) = self.face() {
            spellings.extend(text.strip_prefix('b').filter(|_| face == Face::Bishop).map(|rest| format!("B{rest}")));
            spellings.push(format!("{text}={}", face.role().to_char().to_ascii_uppercase()));
        }
        let choices = self.choices();
        if let Some(mv) = spellings.iter().filter_map(|text| parse(text).ok()).find(|mv| choices.contains(mv)) {
            return Ok(mv);
        }
        let reason = match parse(text).map(|mv| self.check(mv)) {
            Ok(Err(error)) => SanError::Illegal(error),
            Ok(Ok(())) => SanError::Invalid,
            Err(reason) => reason,
        };
        Err(Refusal::Move { text: text.to_owned(), reason })
    }

    fn check(self, mv: Move) -> Result<(), MoveError> {
        match self.position.dice() {
            Some(position) => Ok(position.check_turn(self.face().as_slice(), mv)?),
            None => self.position.check_move(mv),
        }
    }
}

/// A turn's rolls. It displays as words without a full stop: `White rolled a rook: no move`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rolls {
    /// Who rolled.
    pub color: Color,
    /// In order.
    pub faces: Vec<Face>,
    /// What comes of the last.
    pub effect: RollEffect,
}

/// What comes of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RollEffect {
    /// One of the face's moves is played.
    Move,
    /// It has no move, and a pawn moves instead.
    Pawn,
    /// It has no move, and the turn ends.
    Pass,
    /// It has no move, and the die is rolled again.
    RollAgain,
}

impl Rolls {
    /// `after rerolling bishop, rook`, if more than the last of the rolls was made.
    #[must_use]
    pub fn rerolls(faces: &[Face]) -> Option<String> {
        let names: Vec<&str> = faces.split_last()?.1.iter().map(|face| face.role().name()).collect();
        (!names.is_empty()).then(|| format!("after rerolling {}", names.join(", ")))
    }

    /// A whole sentence, with the number and the rerolls, for where no die is drawn.
    #[must_use]
    pub fn sentence(&self) -> String {
        let last = self.faces.last().map(ToString::to_string);
        let details: Vec<String> = last.into_iter().chain(Self::rerolls(&self.faces)).collect();
        format!("{self} (die: {}).", details.join(", "))
    }
}

impl fmt::Display for Rolls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let passes = self.effect == RollEffect::Pass;
        f.write_str(&rookroll_render::caption::turn(self.color, &self.faces, passes).unwrap_or_default())?;
        f.write_str(match self.effect {
            RollEffect::Move | RollEffect::Pass => "",
            RollEffect::Pawn => ": a pawn moves instead",
            RollEffect::RollAgain => ": no move, roll again",
        })
    }
}
