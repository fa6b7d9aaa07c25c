//! What needs the other player's consent.

use rookroll_core::{Color, Outcome, Reason};

use super::{Event, Offer, Play, Request};
use crate::Refusal;

impl Play {
    pub(super) fn offer_draw(&mut self, offerer: Color) -> Result<(), Refusal> {
        if self.offer == Some(Offer::Draw(!offerer)) {
            return self.settle(Offer::Draw(!offerer), true);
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

    pub(super) fn answer_offer(&mut self, seat: Option<Color>, accepted: bool) -> Result<(), Refusal> {
        match self.offer.filter(|offer| seat != Some(offer.by())) {
            Some(offer) => self.settle(offer, accepted),
            None if self.ending().is_some() => Err(Refusal::GameOver),
            None => Err(Refusal::NoOffer),
        }
    }

    fn propose(&mut self, offer: Offer) {
        self.offer = Some(offer);
        self.events.push(Event::Offered { offer });
    }

    pub(super) fn settle(&mut self, offer: Offer, accepted: bool) -> Result<(), Refusal> {
        match offer {
            Offer::Draw(_) if accepted => self.declare(Outcome::draw(Reason::Agreement)),
            Offer::TakeBack(asker) if accepted => self.take_back(Some(asker))?,
            _ => self.offer = None,
        }
        self.events.insert(0, Event::Answered { offer, accepted });
        Ok(())
    }
}
