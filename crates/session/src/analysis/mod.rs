//! An analysis board: going through a record, trying moves, and editing its lines and notes.
//!
//! ```
//! use rookroll_session::analysis::{Action, Analysis};
//!
//! let mut board = Analysis::new("1. e4 e5 *".parse()?);
//! board.apply(Action::Step { plies: 1 })?;
//! board.apply(Action::Move { text: "c5".into() })?;
//! board.apply(Action::Comment { text: "The Sicilian.".into() })?;
//! assert!(board.record().to_string().ends_with("1. e4 e5 (1... c5 {The Sicilian.}) *\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod edit;
mod history;
mod message;
mod notes;
mod places;
mod tags;
mod view;

use rookroll_ai::Limits;
use rookroll_core::Position;
use rookroll_dice::{DiceError, Face};
use rookroll_notation::{GameTree, NodeId};

use self::history::History;
pub use self::message::{Action, Event};
pub use self::tags::EDITABLE_TAGS;
pub use self::view::View;
use crate::{Question, Refusal, Situation, line};

/// A record with a current move.
#[derive(Clone, Debug)]
pub struct Analysis {
    tree: GameTree,
    at: NodeId,
    /// The dice that were chosen for the next turn.
    rolls: Vec<Face>,
    saved: GameTree,
    undo: History,
    redo: History,
}

impl Analysis {
    /// At the start of a record, which counts as saved.
    #[must_use]
    pub fn new(tree: GameTree) -> Self {
        Self {
            saved: tree.clone(),
            tree,
            at: NodeId::ROOT,
            rolls: Vec::new(),
            undo: History::default(),
            redo: History::default(),
        }
    }

    /// With edits that were made to the saved record earlier, and were never saved.
    #[must_use]
    pub fn with_draft(saved: GameTree, draft: GameTree) -> Self {
        Self { tree: draft, ..Self::new(saved) }
    }

    /// The record as it stands.
    #[must_use]
    pub fn record(&self) -> &GameTree {
        &self.tree
    }

    /// The current move.
    #[must_use]
    pub fn at(&self) -> NodeId {
        self.at
    }

    /// The position after it, with the roll that was chosen.
    #[must_use]
    pub fn turn(&self) -> Situation<'_> {
        Situation::at(&self.tree, self.at, &self.rolls)
    }

    /// Whether the record differs from the one that was last saved.
    #[must_use]
    pub fn is_changed(&self) -> bool {
        self.tree != self.saved
    }

    /// Call it once the record is safely stored.
    pub fn mark_saved(&mut self) {
        self.saved = self.tree.clone();
    }

    /// The search for the engine's lines here. In Dice Chess without a chosen roll, it is for each roll's best turn.
    #[must_use]
    pub fn question(&self, limits: Limits) -> Question {
        Question::search(&self.tree, self.at, self.turn().dice(), limits)
    }

    /// A game of the moves that lead here, to [play on](crate::play::Play::new) from.
    #[must_use]
    pub fn game_so_far(&self) -> GameTree {
        line::leading_to(&self.tree, self.at)
    }

    /// Carries out an action. Only an edit gives an event.
    ///
    /// # Errors
    ///
    /// Why it cannot be done.
    pub fn apply(&mut self, action: Action) -> Result<Vec<Event>, Refusal> {
        let to = match action {
            Action::Go { place } => self.places().nth(place).ok_or(Refusal::NoSuchMove)?,
            Action::Step { plies } => self.along(plies),
            Action::EnterVariation => self.variation().unwrap_or(self.at),
            Action::LeaveVariation => self.line_above().unwrap_or(self.at),
            Action::NextMistake => self.next_mistake().ok_or(Refusal::NoMistake)?,
            Action::PreviousMistake => self.previous_mistake().ok_or(Refusal::NoMistake)?,
            Action::Roll { face } => return self.choose_roll(face).map(|()| Vec::new()),
            Action::Move { text } => return self.edit(|board| board.play(&text)),
            Action::Line { place, rolls, moves, plies } => {
                return self.edit(|board| board.play_line(place, &rolls, &moves, plies));
            }
            Action::Promote => return self.edit(|board| board.promote(false)),
            Action::MakeMainLine => return self.edit(|board| board.promote(true)),
            Action::Delete => return self.edit(Self::delete),
            Action::Comment { text } => return self.edit(|board| board.comment(&text)),
            Action::Glyph { sign } => return self.edit(|board| board.mark(&sign)),
            Action::Draw { shapes } => return self.edit(|board| Ok(board.draw(&shapes))),
            Action::Tags { tags } => return self.edit(|board| board.set_tags(&tags)),
            Action::Revert => return self.edit(|board| Ok(board.revert())),
            Action::Undo => return self.travel(Event::Undone),
            Action::Redo => return self.travel(Event::Redone),
        };
        self.move_to(to);
        Ok(Vec::new())
    }

    /// Goes to a place in [`record`](Self::record). Any other is ignored.
    pub fn go(&mut self, to: NodeId) {
        if self.places().any(|id| id == to) {
            self.move_to(to);
        }
    }

    fn move_to(&mut self, to: NodeId) {
        if to != self.at {
            self.at = to;
            self.rolls.clear();
        }
    }

    fn choose_roll(&mut self, face: Option<Face>) -> Result<(), Refusal> {
        let position = self.tree[self.at].position().dice().ok_or(Refusal::NoRollDue)?;
        match face {
            None => self.rolls.clear(),
            Some(_) if position.is_king_captured() => return Err(Refusal::GameOver),
            Some(_) if position.is_within_turn() => return Err(DiceError::AlreadyRolled.into()),
            Some(rolled) if !position.standing_faces().contains(rolled) => {
                return Err(DiceError::MustRollAgain { rolled }.into());
            }
            Some(face) if self.rolls.len() < position.rule().dice() => self.rolls.push(face),
            Some(face) => self.rolls = vec![face],
        }
        Ok(())
    }

    /// Makes a change that can be undone. One that is refused must have changed nothing.
    fn edit(&mut self, change: impl FnOnce(&mut Self) -> Result<Event, Refusal>) -> Result<Vec<Event>, Refusal> {
        let before = self.tree.clone();
        let at = self.at;
        let event = change(self)?;
        if self.tree == before {
            return Ok(Vec::new());
        }
        self.undo.push(before, at);
        self.redo = History::default();
        Ok(vec![event])
    }

    fn play_line(&mut self, place: usize, rolls: &[Face], moves: &[String], plies: usize) -> Result<Event, Refusal> {
        // A later move may be refused, so the line is tried on a board of its own.
        let mut trial = Self::new(self.tree.clone());
        trial.at = self.places().nth(place).ok_or(Refusal::NoSuchMove)?;
        let position = *trial.turn().position();
        if !position.is_within_turn() {
            trial.rolls = line::standing(&position, rolls);
        }
        let mut shown = trial.at;
        let mut first = None;
        for (index, text) in moves.iter().enumerate() {
            first.get_or_insert(trial.play(text)?);
            if index < plies {
                shown = trial.at;
            }
        }
        let event = first.ok_or(Refusal::NoMoveHere)?;
        self.tree = trial.tree;
        self.move_to(shown);
        Ok(event)
    }

    fn revert(&mut self) -> Event {
        self.tree = self.saved.clone();
        self.at = NodeId::ROOT;
        self.rolls.clear();
        Event::Reverted
    }

    /// Undoes or redoes.
    fn travel(&mut self, event: Event) -> Result<Vec<Event>, Refusal> {
        let (from, to, refusal) = match event {
            Event::Undone => (&mut self.undo, &mut self.redo, Refusal::NothingToUndo),
            _ => (&mut self.redo, &mut self.undo, Refusal::NothingToRedo),
        };
        let (tree, at) = from.pop().ok_or(refusal)?;
        to.push(std::mem::replace(&mut self.tree, tree), self.at);
        self.at = at;
        self.rolls.clear();
        Ok(vec![event])
    }
}
