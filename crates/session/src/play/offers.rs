//! What needs the other player's consent.

use rookroll_core::{Color, Move, Outcome, Position, Reason};

use super::{Event, Offer, Play, Request};
use crate::{Refusal, line, recorded};

impl Play {
    /// A draw can be agreed once each side has moved. A position that was set up is taken to have come of moves.
    pub(super) fn may_agree_draw(&self) -> bool {
        let has_moved = |color| self.has_moved(color) || !line::is_unmoved(self.tree.start(), color);
        Color::ALL.into_iter().all(has_moved)
    }

    /// Whether that side has finished a turn, other than by a pass.
    pub(super) fn has_moved(&self, color: Color) -> bool {
        let tree = &self.tree;
        let mut own = tree.main_line().filter(|&id| recorded::mover(tree, id) == Some(color));
        own.any(|id| !recorded::goes_on(tree, id) && tree[id].mv() != Some(Move::PASS))
    }

    pub(super) fn claim_or_offer_draw(&mut self, offerer: Color) -> Result<(), Refusal> {
        if self.claimable_draw().is_some() {
            return self.claim_draw();
        }
        if !self.may_agree_draw() {
            return Err(Refusal::TooEarlyForDraw);
        }
        if self.offer == Some(Offer::Draw(!offerer)) {
            return self.settle(Offer::Draw(!offerer), true);
        }
        if self.may_undo() && offerer == self.position().turn() {
            return Err(Refusal::WithinTurn);
        }
        if self.is_human(!offerer) {
            self.propose(Offer::Draw(offerer));
        } else {
            self.set_request(Some(Request::Draw(offerer)));
        }
        Ok(())
    }

    pub(super) fn ask_to_take_back(&mut self, seat: Option<Color>) -> Result<(), Refusal> {
        match seat {
            Some(asker) if self.is_human(!asker) => {
                self.last_decision(seat)?;
                self.propose(Offer::TakeBack(asker));
                Ok(())
            }
            _ => self.take_back(None),
        }
    }

    pub(super) fn ask_to_take_back_roll(&mut self, seat: Option<Color>) -> Result<(), Refusal> {
        let decision = self.last_roll()?;
        if seat.is_some_and(|asker| self.is_human(!asker)) {
            return self.ask_to_take_back(seat);
        }
        self.go_back(decision);
        Ok(())
    }

    pub(super) fn withdraw_offer(&mut self, seat: Option<Color>) -> Result<(), Refusal> {
        let offer = self.offer.filter(|offer| seat != Some(!offer.by())).ok_or(Refusal::NoOffer)?;
        self.set_offer(None);
        self.events.push(Event::Withdrawn { offer });
        Ok(())
    }

    pub(super) fn answer_offer(&mut self, seat: Option<Color>, accepted: bool) -> Result<(), Refusal> {
        match self.offer.filter(|offer| seat != Some(offer.by())) {
            Some(offer) => self.settle(offer, accepted),
            None if self.ending().is_some() => Err(Refusal::GameOver),
            None => Err(Refusal::NoOffer),
        }
    }

    fn propose(&mut self, offer: Offer) {
        self.set_offer(Some(offer));
        self.events.push(Event::Offered { offer });
    }

    fn set_offer(&mut self, offer: Option<Offer>) {
        self.offer = offer;
        Offer::write(offer, &mut self.tree.tags);
        self.revision += 1;
    }

    pub(super) fn settle(&mut self, offer: Offer, accepted: bool) -> Result<(), Refusal> {
        match offer {
            Offer::Draw(_) if accepted => self.declare(Outcome::draw(Reason::Agreement)),
            Offer::TakeBack(asker) if accepted => self.take_back(Some(asker))?,
            _ => self.set_offer(None),
        }
        self.events.insert(0, Event::Answered { offer, accepted });
        Ok(())
    }
}
