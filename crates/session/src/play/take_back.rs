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
        let Decision { place, rolls, event } = self.last_decision(whose)?;
        termination::clear(&mut self.tree);
        self.tree.delete_after(place);
        self.tree.tags.remove("PlyCount");
        self.settings.write(&mut self.tree.tags);
        if event != Event::RollTakenBack {
            self.clocks = self.clocks.map(|clocks| Clocks::at(clocks.control, &self.tree, place));
        }
        self.end = place;
        self.offer = None;
        self.settings.rolls = rolls;
        self.events.push(event);
        self.begin_turn();
        Ok(())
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
                return Ok(Decision { place, rolls: self.tree[id].rolls().to_vec(), event });
            }
        }
        Err(Refusal::NothingToTakeBack)
    }
}
