//! A position with the rolls that have been made in it.

use rookroll_ai::Line;
use rookroll_core::{Move, MoveList, Position};
use rookroll_dice::{Dice, DiceChess, DiceError, Face, Rolling, Rule, Turn};
use rookroll_notation::{AnyPosition, SanError, san};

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

    /// The position. Between turns, it is the one before the roll.
    #[must_use]
    pub fn position(self) -> &'a AnyPosition {
        self.position
    }

    /// The rolls so far: each throw of one die, or each of several dice.
    #[must_use]
    pub fn rolls(self) -> &'a [Face] {
        self.rolls
    }

    /// How many dice are rolled together. In chess there are none.
    #[must_use]
    pub fn dice_count(self) -> usize {
        self.position.dice().map_or(0, |position| position.rule().dice())
    }

    /// The dice that can be spent, once the roll stands.
    #[must_use]
    pub fn dice(self) -> Option<Dice> {
        self.rolled().dice().map(DiceChess::unspent).filter(|dice| !dice.is_empty())
    }

    /// With one die, the roll that stands, if one does.
    #[must_use]
    pub fn face(self) -> Option<Face> {
        self.dice().filter(|_| self.dice_count() == 1)?.iter().next()
    }

    /// Whether a die has yet to be rolled.
    #[must_use]
    pub fn awaits_roll(self) -> bool {
        self.position.dice().is_some() && self.dice().is_none()
    }

    /// The moves that may come next. While no roll stands, those that some roll would allow, and with three dice none.
    #[must_use]
    pub fn choices(self) -> MoveList {
        self.rolled().legal_moves()
    }

    /// The position with its dice, once the roll stands.
    #[must_use]
    pub fn rolled(self) -> AnyPosition {
        self.position.rolled(self.rolls_to_record()).unwrap_or(*self.position)
    }

    /// A turn's first move carries its rolls.
    pub(crate) fn rolls_to_record(self) -> &'a [Face] {
        if self.position.is_within_turn() { &[] } else { self.rolls }
    }

    /// The position after some of the turn's moves, which must be legal.
    pub(crate) fn after(self, moves: &[Move]) -> AnyPosition {
        moves.iter().fold(self.rolled(), |position, &mv| position.after_unchecked(mv))
    }

    /// The moves of an engine's line that belong to this turn, if they can be played.
    pub(crate) fn turn_of(self, line: &Line) -> Option<Turn> {
        let mut position = self.rolled();
        let mut moves = Turn::EMPTY;
        for mv in line.moves() {
            position = position.after(mv).ok()?;
            moves = moves.then(mv);
            if !position.is_within_turn() {
                break;
            }
        }
        Some(moves)
    }

    /// Checks that the rolls are no more than a turn takes.
    pub(crate) fn check_rolls(self) -> Result<(), Refusal> {
        let position = self.position.dice().filter(|position| !position.is_within_turn()).ok_or(Refusal::NoRollDue)?;
        let rule = position.rule();
        if rule.dice() == 1 {
            let standing = position.standing_faces();
            let needless = self.rolls.iter().rev().skip(1).rfind(|&&face| standing.contains(face));
            return needless.map_or(Ok(()), |&rolled| Err(DiceError::NeedlessReroll { rolled }.into()));
        }
        if self.rolls.len() > rule.dice() {
            return Err(DiceError::DiceCount { rule, count: self.rolls.len().try_into().unwrap_or(u8::MAX) }.into());
        }
        Ok(())
    }

    /// One of the [`choices`](Self::choices), from any usual spelling. With three dice, more of the turn may follow it.
    pub(crate) fn read(self, text: &str) -> Result<Turn, Refusal> {
        let first = self.read_move(text.trim());
        let words: Vec<&str> = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        let has_several = self.position.dice().is_some_and(|position| position.rule() == Rule::Three);
        if first.is_ok() || !has_several || words.len() < 2 {
            return first.map(Turn::from);
        }
        let mut moves = Turn::from(self.read_move(words[0])?);
        for word in &words[1..] {
            let position = self.after(&moves);
            if !position.is_within_turn() {
                let reason = SanError::Illegal(DiceError::TurnOver.into());
                return Err(Refusal::Move { text: (*word).to_owned(), reason });
            }
            moves = moves.then(Situation::new(&position, &[]).read_move(word)?);
        }
        Ok(moves)
    }

    fn read_move(self, text: &str) -> Result<Move, Refusal> {
        let rolled = self.rolled();
        let parse = |text: &str| match rolled.parse_uci(text) {
            Ok(mv) => Ok(mv),
            Err(_) => san::parse_forgiving(&rolled, text),
        };
        let mut spellings = vec![text.to_owned()];
        // The roll settles what the text leaves open: whether `b` is a bishop, and with one die what a pawn becomes.
        if self.dice().is_some_and(|dice| dice.contains(Face::Bishop)) {
            spellings.extend(text.strip_prefix('b').map(|rest| format!("B{rest}")));
        }
        spellings.extend(self.face().map(|face| format!("{text}={}", face.role().to_char().to_ascii_uppercase())));
        let choices = rolled.legal_moves();
        if let Some(mv) = spellings.iter().filter_map(|text| parse(text).ok()).find(|mv| choices.contains(mv)) {
            return Ok(mv);
        }
        let reason = match parse(text) {
            Ok(mv) => rolled.check_move(mv).map_or_else(SanError::Illegal, |()| SanError::Invalid),
            Err(reason) => reason,
        };
        Err(Refusal::Move { text: text.to_owned(), reason })
    }
}
