//! Adding, promoting and deleting lines.

use rookroll_core::Move;
use rookroll_dice::Face;
use rookroll_notation::{GameResult, NodeId, SanError};
use rookroll_render::caption;

use super::{Analysis, Event};
use crate::{Refusal, line, review, termination};

impl Analysis {
    pub(super) fn play(&mut self, text: &str) -> Result<Event, Refusal> {
        let mv = self.turn().read(text)?;
        let refusal = |error| Refusal::Move { text: text.to_owned(), reason: SanError::Illegal(error) };
        let from = match (self.tree[self.at].parent(), self.tree[self.at].mv()) {
            // A finished game keeps its moves. What might have followed is a variation that repeats the last.
            (Some(parent), Some(last)) if self.at == self.tree.end() && self.tree.result() != GameResult::Unknown => {
                let twin = self.tree[parent].children().iter().skip(1).find(|&&id| self.tree[id].mv() == Some(last));
                let rolls = self.tree[self.at].rolls().to_vec();
                twin.copied().map_or_else(|| self.tree.add_turn(parent, &rolls, last), Ok).map_err(refusal)?
            }
            _ => self.at,
        };
        let roll = self.roll.or(line::likely_roll(self.tree[from].position(), mv));
        let end = self.tree.end();
        let id = match self.recorded(from, mv, self.roll) {
            Some(id) => id,
            None => self.tree.add_turn(from, roll.as_slice(), mv).map_err(refusal)?,
        };
        self.move_to(id);
        self.fit_tags(end);
        Ok(Event::Added(caption::numbered_move(&self.tree, id)))
    }

    /// The record's own reply that is this move, unless it was made on another roll.
    fn recorded(&self, at: NodeId, mv: Move, roll: Option<Face>) -> Option<NodeId> {
        let fits = |id: NodeId| roll.zip(self.tree[id].rolls().last()).is_none_or(|(ours, &theirs)| ours == theirs);
        self.tree[at].children().iter().copied().find(|&id| self.tree[id].mv() == Some(mv) && fits(id))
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
