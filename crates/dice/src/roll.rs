//! What the roll of one die allows, and how likely it is.

use rookroll_core::cpu::{Cpu, Portable};
use rookroll_core::movegen::{Any, Sink};
use rookroll_core::{Move, MoveList, Position, Role};

use crate::{DiceChess, DiceError, Face, Faces, Rolling, Rule};

/// What follows a roll.
///
/// ```
/// use rookroll_core::{Color, Position};
/// use rookroll_dice::{DiceChess, Face, Roll, Rule};
///
/// let position = DiceChess::new(Rule::Pass);
/// let next = match position.roll(Face::Queen) {
///     Roll::Choose(choices) => choices.play(choices.moves()[0])?,
///     Roll::Pass(next) => next,
///     Roll::Again | Roll::GameOver => position,
/// };
/// assert_eq!(next.turn(), Color::Black);
/// # Ok::<(), rookroll_dice::DiceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[allow(clippy::large_enum_variant)] // There is no heap to box it on.
pub enum Roll {
    /// The player must choose a move.
    Choose(Choices),
    /// The turn ends without a move, in this position.
    Pass(DiceChess),
    /// The die must be rolled again.
    Again,
    /// A king has been captured, so there is no turn to take.
    GameOver,
}

/// The moves that a roll allows: never none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choices {
    position: DiceChess,
    face: Face,
    moves: MoveList,
}

impl Choices {
    /// The face that was rolled.
    #[must_use]
    pub fn face(&self) -> Face {
        self.face
    }

    /// The position in which it was rolled.
    #[must_use]
    pub fn position(&self) -> &DiceChess {
        &self.position
    }

    /// The moves to choose from.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after one of the moves.
    ///
    /// # Errors
    ///
    /// If the move is not one of them, with the reason.
    pub fn play(&self, mv: Move) -> Result<DiceChess, DiceError> {
        self.position.check_turn(&[self.face], mv).map(|()| self.position.after_unchecked(mv))
    }
}

impl DiceChess {
    /// What this face allows, under a rule with one die. [`with_dice`](Self::with_dice) serves every rule.
    ///
    /// With several dice one face is no roll, so [`Choices::play`] then refuses every move, and says so.
    pub fn roll(&self, face: Face) -> Roll {
        let mut moves = self.choices(face);
        if self.rule().dice() > 1 && !self.is_king_captured() {
            if moves.is_empty() {
                moves.push(Move::PASS);
            }
            return Roll::Choose(Choices { position: *self, face, moves });
        }
        match *moves {
            [] if self.is_king_captured() => Roll::GameOver,
            [] => Roll::Again,
            [Move::PASS] => Roll::Pass(self.after_unchecked(Move::PASS)),
            _ => Roll::Choose(Choices { position: *self, face, moves }),
        }
    }

    /// What this face allows, as a plain list: its moves, [`Move::PASS`] alone, or nothing if the die must be rolled
    /// again or the game is over. With several dice, it is those of the legal moves that are this face's.
    #[must_use]
    pub fn choices(&self, face: Face) -> MoveList {
        let mut moves = MoveList::new();
        if self.rule().dice() > 1 {
            moves = self.legal_moves();
            moves.retain(|mv| self.faces_allowing(mv).contains(face));
        } else if !self.is_king_captured() {
            self.list_choices(Portable, face, &mut moves);
        }
        moves
    }

    /// As [`choices`](Self::choices) for an inner loop: it fills `moves`, and takes the king to be on the board
    /// and the rule to have one die.
    #[inline(always)]
    pub fn list_choices(&self, cpu: impl Cpu, face: Face, moves: &mut MoveList) {
        moves.clear();
        self.generate(cpu, face, moves);
        if moves.is_empty() {
            self.generate_fallback(moves, |moves| moves.is_empty());
        }
    }

    /// Feeds the sink, which must be empty, what the rule allows on a face without a move.
    #[inline(always)]
    pub(crate) fn generate_fallback<S: Sink>(&self, sink: &mut S, is_empty: impl Fn(&S) -> bool) {
        if self.rule() == Rule::Pawn {
            self.generate_pawn_substitutes(sink);
        }
        if is_empty(sink) && (self.rule() != Rule::Reroll || self.live_faces_of_one_die().is_empty()) {
            sink.one(Move::PASS);
        }
    }

    /// The faces that are not rolled again. They are all equally likely to decide the turn.
    #[must_use]
    #[inline(always)]
    pub fn standing_faces(&self) -> Faces {
        let live = if self.rule() == Rule::Reroll { self.live_faces_of_one_die() } else { Faces::ALL };
        if live.is_empty() { Faces::ALL } else { live }
    }

    /// The chance that this face decides the turn, after any rerolls. With several dice, that one die shows it;
    /// [`Dice::chance`](crate::Dice::chance) gives that of a roll.
    #[must_use]
    #[inline]
    pub fn chance(&self, face: Face) -> f32 {
        let standing = self.standing_faces();
        if standing.contains(face) { 1.0 / standing.len() as f32 } else { 0.0 }
    }

    /// The faces that end the turn without a move.
    pub(crate) fn passing_faces(&self) -> Faces {
        let mut substitutes = Any::default();
        if self.rule() == Rule::Pawn {
            self.generate_pawn_substitutes(&mut substitutes);
        }
        if substitutes.is_done() { Faces::NONE } else { self.standing_faces() & !self.live_faces() }
    }

    /// The faces that allow a legal move or a pass. With several dice, they are the faces whose move it is.
    #[must_use]
    #[inline]
    pub fn faces_allowing(&self, mv: Move) -> Faces {
        if mv.is_pass() {
            return self.passing_faces();
        }
        let mut faces = Faces::of_move(mv);
        if let Some(role) = mv.promotion().filter(|_| self.rule().dice() == 1) {
            faces = faces | Face::from(role);
        }
        if self.rule() == Rule::Pawn && mv.role() == Role::Pawn && !mv.is_en_passant() {
            faces = faces | !self.live_faces();
        }
        faces
    }

    /// Checks a recorded ply: its rolls, and then its move or pass. With one die the rolls are in order, the one that
    /// stood last. With no rolls, some roll must allow the move; with three dice, it must go on with a turn.
    ///
    /// # Errors
    ///
    /// If a roll was needlessly repeated, the last one could not stand or does not allow the move, or no piece moves so.
    pub fn check_turn(&self, rolls: &[Face], mv: Move) -> Result<(), DiceError> {
        if self.is_plain() { self.check_one_die(rolls, mv) } else { self.rolled(rolls)?.check_move(mv) }
    }

    #[inline]
    pub(crate) fn check_one_die(&self, rolls: &[Face], mv: Move) -> Result<(), DiceError> {
        let Some((&rolled, rerolled)) = rolls.split_last().filter(|_| !self.is_king_captured()) else {
            return self.check_move(mv);
        };
        self.state().check_geometry(mv)?;
        // A face that has a move of its own always stands.
        if rerolled.is_empty() && !mv.is_pass() && rolled.role() == mv.role() {
            return Ok(());
        }
        self.check_rerolls(rerolled, rolled)?;
        if self.faces_allowing(mv).contains(rolled) {
            Ok(())
        } else if mv.is_pass() {
            Err(DiceError::MustMove { rolled })
        } else {
            Err(DiceError::WrongFace { rolled, played: mv })
        }
    }

    /// Checks that the last throw of one die stands, and none before it.
    #[inline]
    pub(crate) fn check_rerolls(&self, rerolled: &[Face], rolled: Face) -> Result<(), DiceError> {
        let standing = self.standing_faces();
        match rerolled.iter().find(|&&face| standing.contains(face)) {
            Some(_) if self.rule() != Rule::Reroll => Err(DiceError::NoRerolls { rule: self.rule() }),
            Some(&rolled) => Err(DiceError::NeedlessReroll { rolled }),
            None if !standing.contains(rolled) => Err(DiceError::MustRollAgain { rolled }),
            None => Ok(()),
        }
    }
}
