//! Who may do what, and when.

use std::time::Duration;

use rookroll_core::{Color, Move, Position, Reason};
use rookroll_dice::Face;

use super::{Action, Event, Phase, Play, Request};
use crate::recorded::RecordedTurn;
use crate::view::one_line;
use crate::{Refusal, Situation};

const LONGEST_NAME: usize = 100;
/// A real die fails to stand this often in a row less than once in 10^15 turns.
const MOST_ROLLS: usize = 200;

impl Play {
    /// Carries out an action of whoever sits at the one screen: the person to move, or else the only person.
    ///
    /// If a flag has fallen by `now`, the game ends instead. Afterwards there may be a [`question`](Self::question).
    ///
    /// # Errors
    ///
    /// Why it cannot be done.
    pub fn apply(&mut self, action: Action, now: Duration) -> Result<Vec<Event>, Refusal> {
        self.apply_from(None, action, now)
    }

    /// As [`apply`](Self::apply), for a person who may act for one side only.
    ///
    /// # Errors
    ///
    /// Why it cannot be done.
    pub fn apply_as(&mut self, seat: Color, action: Action, now: Duration) -> Result<Vec<Event>, Refusal> {
        if !self.is_human(seat) {
            return Err(Refusal::Watching);
        }
        self.apply_from(Some(seat), action, now)
    }

    fn apply_from(&mut self, seat: Option<Color>, action: Action, now: Duration) -> Result<Vec<Event>, Refusal> {
        if !self.check_flag(now) {
            self.carry_out(seat, action, now)?;
        }
        Ok(self.finish(now))
    }

    fn carry_out(&mut self, seat: Option<Color>, action: Action, now: Duration) -> Result<(), Refusal> {
        match action {
            Action::Tick => {}
            Action::TakeBack if self.may_undo() && seat != Some(!self.position().turn()) => self.undo(seat)?,
            Action::TakeBack => self.ask_to_take_back(seat)?,
            Action::TakeBackRoll => self.ask_to_take_back_roll(seat)?,
            Action::Name { color, name } if seat.is_none_or(|seat| seat == color) => self.name(color, &name)?,
            Action::Name { .. } => return Err(Refusal::Watching),
            Action::Accept => self.answer_offer(seat, true)?,
            Action::Decline => self.answer_offer(seat, false)?,
            _ if self.phase() == Phase::Over => return Err(Refusal::GameOver),
            Action::Undo => self.undo(seat)?,
            Action::Withdraw => self.withdraw_offer(seat)?,
            Action::Tutor { on } => {
                self.settings.tutor = on;
                self.settings.write(&mut self.tree.tags);
                self.events.push(Event::Tutor { on });
                self.changed();
            }
            Action::Resign { side } => {
                self.declare(self.position().outcome_against(self.speaker(seat, side)?, Reason::Resignation));
            }
            Action::Draw { side } => self.claim_or_offer_draw(self.speaker(seat, side)?)?,
            Action::Claim { text: None } => self.speaker(seat, None).and_then(|_| self.claim_draw())?,
            Action::Claim { text: Some(text) } => self.claim_draw_with(seat, &text, now)?,
            Action::ClaimAbsence { draw } => self.claim_absence(self.speaker(seat, None)?, draw, now)?,
            Action::Abort => self.speaker(seat, None).and_then(|_| self.abort())?,
            Action::Roll { faces } => self.roll(seat, &faces)?,
            Action::Pass if self.phase() == Phase::Pass => self.make_move(Move::PASS, now)?,
            Action::Pass => self.try_move(seat, "--", now)?,
            Action::Move { text } => self.try_move(seat, &text, now)?,
            Action::Hint => {
                self.check_may_move(seat)?;
                self.set_request(Some(Request::Hint));
            }
        }
        Ok(())
    }

    /// The person who acts: the one who is named, or whose seat it is, or who is to move, or the only one.
    fn speaker(&self, seat: Option<Color>, named: Option<Color>) -> Result<Color, Refusal> {
        let mover = self.position().turn();
        let fits = |color: Color| [seat, named].into_iter().flatten().all(|given| given == color);
        [mover, !mover].into_iter().find(|&color| self.is_human(color) && fits(color)).ok_or(Refusal::Watching)
    }

    pub(super) fn check_may_move(&self, seat: Option<Color>) -> Result<(), Refusal> {
        let mover = self.position().turn();
        match self.phase() {
            _ if seat == Some(!mover) => Err(Refusal::NotYourTurn),
            Phase::Human => Ok(()),
            Phase::Roll => Err(self.must_roll()),
            Phase::Ai | Phase::Pass => Err(Refusal::NotYourTurn),
            Phase::Over => Err(Refusal::GameOver),
        }
    }

    /// What to tell a person who does something else while a roll is awaited.
    #[must_use]
    pub fn must_roll(&self) -> Refusal {
        let mover = self.position().turn();
        match self.turn().dice_count() {
            0 | 1 => Refusal::MustRoll(mover),
            count => Refusal::MustRollDice(mover, count),
        }
    }

    fn try_move(&mut self, seat: Option<Color>, text: &str, now: Duration) -> Result<(), Refusal> {
        self.check_may_move(seat)?;
        for &mv in self.turn().read(text)?.iter() {
            if self.needs_judging(mv) {
                self.set_request(Some(Request::Judge(mv)));
            } else {
                self.make_move(mv, now)?;
            }
        }
        Ok(())
    }

    /// The tutor judges a turn as a whole, since its first moves may be good only with its last.
    fn needs_judging(&self, mv: Move) -> bool {
        let turn = self.turn();
        let had_choice = RecordedTurn::begun(&self.tree, self.end).is_some() || turn.choices().len() > 1;
        let is_last = !turn.after(&[mv]).is_within_turn();
        self.settings.tutor && is_last && had_choice && !self.stopped.contains(&self.turn_ending_with(mv).2)
    }

    fn roll(&mut self, seat: Option<Color>, faces: &[Face]) -> Result<(), Refusal> {
        let mover = self.position().turn();
        if self.phase() != Phase::Roll {
            return Err(Refusal::NoRollDue);
        } else if seat == Some(!mover) && self.is_human(mover) {
            return Err(Refusal::NotYourTurn);
        } else if faces.is_empty() {
            return Err(self.must_roll());
        }
        let rolls = [&self.settings.rolls, faces].concat();
        if rolls.len() > MOST_ROLLS {
            return Err(Refusal::TooManyRolls(MOST_ROLLS));
        }
        Situation::new(self.position(), &rolls).check_rolls()?;
        self.settings.rolls = rolls;
        self.events.extend(self.turn().roll().map(Event::Rolled));
        self.changed();
        Ok(())
    }

    fn name(&mut self, color: Color, name: &str) -> Result<(), Refusal> {
        if name.chars().count() > LONGEST_NAME {
            return Err(Refusal::TooLong(LONGEST_NAME));
        }
        let tag = color.pick("White", "Black");
        self.tree.tags.set(tag, one_line(name));
        let usual = || self.settings.players[color.index()].name();
        let name = self.tree.tags.known(tag).map_or_else(usual, str::to_owned);
        self.tree.tags.set(tag, name.clone());
        self.events.push(Event::Named { color, name });
        self.revision += 1;
        Ok(())
    }
}
