//! Taking a decision back.

use rookroll_core::{Color, Position};
use rookroll_dice::Face;
use rookroll_notation::NodeId;
use rookroll_render::caption;

use super::{Clocks, Event, Phase, Play};
use crate::{Refusal, termination};

/// The place before a decision, with the rolls that stood there.
pub(super) struct Decision {
    place: NodeId,
    rolls: Vec<Face>,
    event: Event,
}

impl Play {
    /// Goes back to before the last decision of one person, or of any.
    pub(super) fn take_back(&mut self, whose: Option<Color>) -> Result<(), Refusal> {
        self.go_back(self.last_decision(whose)?);
        Ok(())
    }

    pub(super) fn go_back(&mut self, Decision { place, rolls, event }: Decision) {
        let is_same_turn = place == self.end && self.phase() != Phase::Over;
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

    /// The last roll of the players' own die, which takes the move that was made with it along.
    pub(super) fn last_roll(&self) -> Result<Decision, Refusal> {
        let is_pending = !self.settings.rolls.is_empty();
        let place = if is_pending { Some(self.end) } else { self.tree[self.end].parent() };
        let has_own_die = self.settings.own_dice && self.position().dice().is_some();
        let place = place.filter(|_| has_own_die).ok_or(Refusal::NoRollToTakeBack)?;
        if self.tree[place].children().len() > 1 {
            return Err(Refusal::WouldLoseVariations);
        }
        Ok(Decision { place, rolls: Vec::new(), event: Event::RollTakenBack })
    }

    /// An end off the board, a typed roll, or a move. With the players' own die, a pass was their doing too.
    pub(super) fn last_decision(&self, whose: Option<Color>) -> Result<Decision, Refusal> {
        let rolls = &self.settings.rolls;
        if self.phase() == Phase::Over && termination::on_the_board(&self.tree, self.end).is_none() {
            return Ok(Decision { place: self.end, rolls: rolls.clone(), event: Event::EndTakenBack });
        }
        if self.settings.own_dice && !rolls.is_empty() && whose != Some(!self.position().turn()) {
            return Ok(Decision { place: self.end, rolls: Vec::new(), event: Event::RollTakenBack });
        }
        for id in self.tree.ancestors(self.end) {
            let (Some(place), Some(mv)) = (self.tree[id].parent(), self.tree[id].mv()) else { break };
            if self.tree[place].children().len() > 1 {
                return Err(Refusal::WouldLoseVariations);
            }
            let mover = self.tree[place].position().turn();
            let was_decided = if mv.is_pass() { self.settings.own_dice } else { self.is_human(mover) };
            if was_decided && whose != Some(!mover) {
                let event = Event::MoveTakenBack { text: caption::numbered_move(&self.tree, id) };
                // A pass goes with its roll, or it would be played again at once.
                let rolls = if mv.is_pass() { Vec::new() } else { self.tree[id].rolls().to_vec() };
                return Ok(Decision { place, rolls, event });
            }
        }
        Err(Refusal::NothingToTakeBack)
    }
}
