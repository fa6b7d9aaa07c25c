//! Taking a decision back.

use rookroll_core::{Color, Position};
use rookroll_dice::Face;
use rookroll_notation::NodeId;
use rookroll_render::caption;

use super::{Clocks, Event, Phase, Play};
use crate::recorded::{self, RecordedTurn};
use crate::{Refusal, termination};

/// The place before a decision, with the rolls that stood there.
pub(super) struct Decision {
    place: NodeId,
    rolls: Vec<Face>,
    event: Event,
}

impl Play {
    /// Whether a person has made a move of a turn that is not finished.
    pub(super) fn may_undo(&self) -> bool {
        recorded::goes_on(&self.tree, self.end) && self.phase() == Phase::Human
    }

    /// Takes back the last such move. It has shown the player nothing, so the dice and the clocks stay as they are.
    pub(super) fn undo(&mut self, seat: Option<Color>) -> Result<(), Refusal> {
        self.check_may_move(seat)?;
        let place = self.tree[self.end].parent().filter(|_| self.may_undo()).ok_or(Refusal::TurnNotBegun)?;
        self.check_variations(self.end, place)?;
        self.events.push(Event::MoveTakenBack { text: caption::numbered_move(&self.tree, self.end) });
        self.settings.rolls = self.tree[self.end].rolls().to_vec();
        self.tree.delete_after(place);
        self.tree.tags.remove("PlyCount");
        self.end = place;
        self.changed();
        Ok(())
    }

    /// Checks that no variation branches off between a move and an earlier place.
    fn check_variations(&self, id: NodeId, place: NodeId) -> Result<(), Refusal> {
        let mut moves = self.tree.ancestors(id).take_while(|&id| id != place);
        let has_sibling =
            |id: NodeId| self.tree[id].parent().is_some_and(|parent| self.tree[parent].children().len() > 1);
        if moves.any(has_sibling) { Err(Refusal::WouldLoseVariations) } else { Ok(()) }
    }

    /// Goes back to before the last decision of one person, or of any.
    pub(super) fn take_back(&mut self, whose: Option<Color>) -> Result<(), Refusal> {
        self.go_back(self.last_decision(whose)?);
        Ok(())
    }

    pub(super) fn go_back(&mut self, Decision { place, rolls, event }: Decision) {
        let turn_start = RecordedTurn::begun(&self.tree, self.end).map_or(self.end, |begun| begun.start);
        let is_same_turn = place == turn_start && self.phase() != Phase::Over;
        termination::clear(&mut self.tree);
        self.tree.delete_after(place);
        self.tree.tags.remove("PlyCount");
        self.settings.shake_dice();
        self.is_repeatable = false;
        self.settings.write(&mut self.tree.tags);
        if !is_same_turn {
            self.clocks = self.clocks.map(|clocks| Clocks::at(clocks.control, &self.tree, place));
        }
        self.end = place;
        self.offer = None;
        self.settings.rolls = rolls;
        self.events.push(event);
        self.begin_turn();
    }

    /// The last roll of the players' own dice, which takes the moves that were made with it along.
    pub(super) fn last_roll(&self) -> Result<Decision, Refusal> {
        let is_pending = !self.settings.rolls.is_empty();
        let place =
            if is_pending { Some(self.end) } else { RecordedTurn::up_to(&self.tree, self.end).map(|turn| turn.start) };
        let has_own_die = self.settings.own_dice && self.position().dice().is_some();
        let place = place.filter(|_| has_own_die).ok_or(Refusal::NoRollToTakeBack)?;
        self.check_variations(self.end, place)?;
        Ok(Decision { place, rolls: Vec::new(), event: Event::RollTakenBack })
    }

    /// An end off the board, a typed roll, or a whole turn. With the players' own die, a pass was their doing too.
    pub(super) fn last_decision(&self, whose: Option<Color>) -> Result<Decision, Refusal> {
        let rolls = &self.settings.rolls;
        if self.phase() == Phase::Over && termination::on_the_board(&self.tree, self.end).is_none() {
            return Ok(Decision { place: self.end, rolls: rolls.clone(), event: Event::EndTakenBack });
        }
        if self.settings.own_dice && !rolls.is_empty() && whose != Some(!self.position().turn()) {
            return Ok(Decision { place: self.end, rolls: Vec::new(), event: Event::RollTakenBack });
        }
        let mut at = self.end;
        while let Some(turn) = RecordedTurn::up_to(&self.tree, at) {
            self.check_variations(at, turn.start)?;
            let mover = turn.mover(&self.tree);
            let was_decided = if turn.is_pass() { self.settings.own_dice } else { self.is_human(mover) };
            if was_decided && whose != Some(!mover) {
                let event = Event::MoveTakenBack { text: turn.numbered(&self.tree) };
                // A pass goes with its roll, or it would be played again at once.
                let rolls = if turn.is_pass() { Vec::new() } else { turn.rolls(&self.tree).to_vec() };
                return Ok(Decision { place: turn.start, rolls, event });
            }
            at = turn.start;
        }
        Err(Refusal::NothingToTakeBack)
    }
}
