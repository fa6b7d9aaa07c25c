//! Adding, promoting and deleting lines.

use rookroll_core::Move;
use rookroll_dice::{DiceError, Face, Turn};
use rookroll_notation::{GameResult, MoveError, NodeId, SanError};
use rookroll_render::caption;

use super::{Analysis, Event};
use crate::{Refusal, Situation, line, review, termination};

impl Analysis {
    pub(super) fn play(&mut self, text: &str) -> Result<Event, Refusal> {
        let (rolls, moves) = self.read(text)?;
        let refusal = |error| Refusal::Move { text: text.to_owned(), reason: SanError::Illegal(error) };
        let mut at = match (self.tree[self.at].parent(), self.tree[self.at].mv()) {
            // A finished game keeps its moves. What might have followed is a variation that repeats the last.
            (Some(parent), Some(last)) if self.at == self.tree.end() && self.tree.result() != GameResult::Unknown => {
                let twin = self.tree[parent].children().iter().skip(1).find(|&&id| self.tree[id].mv() == Some(last));
                let rolls = self.tree[self.at].rolls().to_vec();
                twin.copied().map_or_else(|| self.tree.add_turn(parent, &rolls, last), Ok).map_err(refusal)?
            }
            _ => self.at,
        };
        let end = self.tree.end();
        for &mv in moves.iter() {
            at = self.find_or_add(at, &rolls, mv).map_err(refusal)?;
        }
        self.move_to(at);
        self.fit_tags(end);
        Ok(Event::Added(caption::numbered_move(&self.tree, at)))
    }

    /// The moves of a text, with the roll that was chosen. Three dice allow no move before the roll, so without one
    /// the text must be a move that the record has here.
    fn read(&self, text: &str) -> Result<(Vec<Face>, Turn), Refusal> {
        let turn = self.turn();
        if !turn.awaits_roll() {
            return Ok((turn.rolls_to_record().to_vec(), turn.read(text)?));
        }
        if turn.dice_count() < 3 {
            return Ok((Vec::new(), turn.read(text)?));
        }
        let as_recorded = |&child: &NodeId| {
            let rolls = self.tree[child].rolls();
            let moves = Situation::new(turn.position(), rolls).read(text).ok()?;
            (self.tree[child].mv() == Some(moves[0])).then(|| (rolls.to_vec(), moves))
        };
        self.tree[self.at].children().iter().find_map(as_recorded).ok_or(DiceError::RollFirst.into())
    }

    /// The record's own reply that is this move, unless it was made on another roll. Otherwise a new one.
    fn find_or_add(&mut self, at: NodeId, rolls: &[Face], mv: Move) -> Result<NodeId, MoveError> {
        let tree = &self.tree;
        let position = tree[at].position();
        let chosen = Situation::new(position, rolls);
        let is_same = |&&id: &&NodeId| {
            let theirs = Situation::new(position, tree[id].rolls());
            tree[id].mv() == Some(mv) && chosen.dice().zip(theirs.dice()).is_none_or(|(ours, theirs)| ours == theirs)
        };
        if let Some(&id) = tree[at].children().iter().find(is_same) {
            return Ok(id);
        }
        let is_assumed = chosen.awaits_roll() && chosen.dice_count() == 1;
        let rolls = if is_assumed { line::likely_roll(position, mv) } else { chosen.rolls_to_record().to_vec() };
        self.tree.add_turn(at, &rolls, mv)
    }

    pub(super) fn promote(&mut self, to_main_line: bool) -> Result<Event, Refusal> {
        if self.tree.is_main_line(self.at) {
            return Err(Refusal::AlreadyMainLine);
        }
        let end = self.tree.end();
        if to_main_line {
            self.tree.promote_to_main_line(self.at)?;
        } else {
            self.tree.promote(self.at)?;
        }
        self.fit_tags(end);
        Ok(Event::Promoted(caption::numbered_move(&self.tree, self.at)))
    }

    pub(super) fn delete(&mut self) -> Result<Event, Refusal> {
        let parent = self.tree[self.at].parent().ok_or(Refusal::NoMoveHere)?;
        let event = Event::Deleted(caption::numbered_move(&self.tree, self.at));
        let end = self.tree.end();
        self.tree.delete(self.at)?;
        self.move_to(parent);
        self.fit_tags(end);
        Ok(event)
    }

    /// Puts right the tags that speak of the main line's end, if that has moved.
    fn fit_tags(&mut self, old_end: NodeId) {
        let end = self.tree.end();
        if end == old_end {
            return;
        }
        self.tree.tags.remove("PendingRoll");
        if self.tree.tags.get("PlyCount").is_some() {
            self.tree.tags.set("PlyCount", self.tree[end].ply().to_string());
        }
        let result = self.tree.result();
        if result != GameResult::Unknown && self.tree.outcome(end).is_some_and(|outcome| result != outcome.into()) {
            termination::clear(&mut self.tree);
        }
    }

    /// Writes in a review of the main line, in place of any earlier one.
    ///
    /// # Errors
    ///
    /// If the review is of other moves, as when the main line was edited while it ran.
    pub fn add_review(&mut self, review: &review::GameReview) -> Result<Vec<Event>, Refusal> {
        if !review.fits(&self.tree) {
            return Err(Refusal::StaleReview);
        }
        let mut reviewed = self.tree.clone();
        review::add_notes(&mut reviewed, review).map_err(|_| Refusal::StaleReview)?;
        self.edit(|board| {
            let on_main_line = board.tree.ancestors(board.at).find(|&id| board.tree.is_main_line(id));
            board.tree = reviewed;
            // The current move may have been in a line of the earlier review.
            if !board.places().any(|id| id == board.at) {
                board.move_to(on_main_line.unwrap_or(NodeId::ROOT));
            }
            Ok(Event::Reviewed)
        })
    }
}
