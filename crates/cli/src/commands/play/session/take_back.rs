//! Taking a decision back.

use rookroll_core::Position;
use rookroll_notation::{GameResult, NodeId};
use rookroll_render::caption;

use super::{Clocks, Phase, Session};

impl Session {
    /// Goes back to before a person's last decision: a typed roll, an end off the board, or a move.
    pub(crate) fn take_back(&mut self) -> Result<(), String> {
        let is_declared = self.phase() == Phase::Over && self.tree.outcome(self.end).is_none();
        let (to, rolls, news) = if is_declared {
            (self.end, self.rolls.clone(), "The game goes on.".to_owned())
        } else if self.settings.own_dice && !self.rolls.is_empty() {
            (self.end, Vec::new(), "The roll is taken back.".to_owned())
        } else {
            let (to, id) = self.last_decision()?;
            (to, self.tree[id].rolls().to_vec(), format!("{} is taken back.", caption::numbered_move(&self.tree, id)))
        };
        self.tree.delete_after(to);
        self.tree.set_result(GameResult::Unknown);
        self.settings.write(&mut self.tree.tags);
        self.tree.tags.remove("Termination");
        self.tree.tags.remove("PlyCount");
        if to != self.end || is_declared {
            self.clocks = self.clocks.map(|clocks| Clocks::at(clocks.control, &self.tree, to));
        }
        (self.end, self.draw_offer) = (to, None);
        self.news.push(news);
        self.begin_turn(rolls);
        Ok(())
    }

    /// A person's last move, after the place before it. With their own die, a pass was their doing too.
    fn last_decision(&self) -> Result<(NodeId, NodeId), String> {
        for id in self.tree.ancestors(self.end) {
            let (Some(parent), Some(mv)) = (self.tree[id].parent(), self.tree[id].mv()) else { break };
            if self.tree[parent].children().len() > 1 {
                return Err("the record has variations there, which would be lost".to_owned());
            }
            let was_decided =
                if mv.is_pass() { self.settings.own_dice } else { self.is_human(self.tree[parent].position().turn()) };
            if was_decided {
                return Ok((parent, id));
            }
        }
        Err("there is no move to take back".to_owned())
    }
}
