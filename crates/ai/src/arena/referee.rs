//! One game of a match: the dice, the clocks and the verdict.

use std::{num::NonZero, time::Instant};

use rookroll_core::{Color, Outcome, Position, Reason};
use rookroll_dice::{Face, SeededDice};

use super::{Choice, Match, Playable, Played, Seats, Turn};
use crate::math::scramble;
use crate::{Clock, DiceEngine, Evaluation, Limits, Stop};

/// Plays the game with this index. `judge` measures the luck. There is no game if the match is stopped first.
pub(super) fn play<P: Playable>(
    terms: &Match<P>,
    index: usize,
    seats: &mut Seats<P>,
    judge: &mut DiceEngine,
) -> Option<Played<P>> {
    if terms.stop.is_stopped() {
        return None;
    }
    let (pair, first) = (index / 2, Color::ALL[index % 2]);
    let game = terms.openings[pair % terms.openings.len()].clone();
    let (rolls, luck) = (vec![Vec::new(); game.moves().len()], game.position().as_dice().map(|_| 0.0));
    let played = Played { number: index + 1, first, game, rolls, luck, complaint: None };
    let moves_to_go = terms.moves_per_period.map(NonZero::get);
    let full_clock = terms.clock.map(|(time, increment)| Clock { moves_to_go, ..Clock::new(time, increment) });
    let mut table = Table {
        played,
        seats,
        judge,
        stop: &terms.stop,
        dice: SeededDice::new(scramble(scramble(terms.seed) ^ pair as u64)),
        full_clock,
        clocks: full_clock.map(|clock| [clock; 2]),
        leads: terms.adjudicate.then(Vec::new),
    };
    if let Err(outcome) = table.play_out() {
        // Only an opening that is already over refuses this, and then it has its outcome.
        let _ = table.played.game.declare(outcome);
    }
    // A stopped search plays worse, and a stopped engine may seem to have crashed.
    (!terms.stop.is_stopped()).then_some(table.played)
}

struct Table<'a, P: Position> {
    played: Played<P>,
    seats: &'a mut Seats<P>,
    judge: &'a mut DiceEngine,
    stop: &'a Stop,
    dice: SeededDice,
    /// A clock as the game and each later period starts it.
    full_clock: Option<Clock>,
    clocks: Option<[Clock; 2]>,
    /// White's lead as each mover saw it, if the match adjudicates.
    leads: Option<Vec<i32>>,
}

impl<P: Playable> Table<'_, P> {
    /// The error is an outcome that the board does not show.
    fn play_out(&mut self) -> Result<(), Outcome> {
        for color in Color::ALL {
            let seed = scramble(self.dice.seed() ^ color.index() as u64);
            self.seats[self.seat(color)]
                .new_game(seed, self.played.game.start())
                .map_err(|why| self.forfeit(color, why))?;
        }
        while !self.stop.is_stopped() && self.played.game.outcome().is_none() && self.played.game.claim_draw().is_err()
        {
            if self.played.game.position().is_dead() {
                return Err(Outcome::draw(Reason::DeadPosition));
            }
            self.adjudicate()?;
            self.take_turn()?;
        }
        Ok(())
    }

    fn seat(&self, color: Color) -> usize {
        usize::from(color != self.played.first)
    }

    fn forfeit(&mut self, color: Color, why: impl ToString) -> Outcome {
        self.played.complaint = Some(why.to_string());
        Outcome::win(!color, Reason::Forfeit)
    }

    fn take_turn(&mut self) -> Result<(), Outcome> {
        let position = *self.played.game.position();
        let us = position.turn();
        let rolls: Vec<Face> =
            position.as_dice().map(|position| self.dice.rolls(position).collect()).unwrap_or_default();
        let rolled = position.as_dice().zip(rolls.last().copied());
        let choices = rolled.map_or_else(|| position.legal_moves(), |(position, face)| position.choices(face));
        if let (Some((position, face)), Some(luck)) = (rolled, &mut self.played.luck) {
            *luck +=
                us.pick(1.0, -1.0) * self.judge.survey(position, &Limits::depth(1), |_| {}).luck(face).unwrap_or(0.0);
        }

        let (start, seat) = (Instant::now(), self.seat(us));
        let turn =
            Turn { game: &self.played.game, roll: rolls.last().copied(), choices: &choices, clocks: self.clocks };
        let answer =
            if rolled.is_some() && choices.len() == 1 { Ok(choices[0].into()) } else { self.seats[seat].choose(&turn) };
        let Choice { mv, evaluation } = answer.map_err(|why| self.forfeit(us, why))?;
        if let Some(clock) = self.clocks.as_mut().map(|clocks| &mut clocks[us.index()]) {
            let flagged = || position.outcome_against(us, Reason::Timeout);
            clock.remaining =
                clock.remaining.checked_sub(start.elapsed()).ok_or_else(flagged)?.saturating_add(clock.increment);
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
            if let Some(full) = self.full_clock.filter(|_| clock.moves_to_go == Some(0)) {
                *clock = Clock { remaining: clock.remaining.saturating_add(full.remaining), ..full };
            }
        }
        if !choices.contains(&mv) || self.played.game.play_on(mv).is_err() {
            let roll = rolled.map(|(_, face)| format!(" on a roll of {face}")).unwrap_or_default();
            return Err(self.forfeit(us, format!("played the illegal move {}{roll}", position.uci(mv))));
        }
        self.played.rolls.push(rolls);
        if let Some(leads) = self.leads.as_mut().filter(|_| rolled.is_none()) {
            match evaluation.map(|evaluation| us.pick(evaluation, -evaluation)) {
                Some(Evaluation::Mate(moves)) => leads.push(100_000 * moves.signum()),
                Some(other) => leads.extend(other.centipawns()),
                None => leads.clear(),
            }
        }
        Ok(())
    }

    fn adjudicate(&self) -> Result<(), Outcome> {
        let leads = self.leads.as_deref().unwrap_or_default();
        let all_last = |plies: usize, holds: fn(i32) -> bool| {
            leads.len() >= plies && leads.iter().rev().take(plies).all(|&lead| holds(lead))
        };
        match () {
            () if all_last(6, |lead| lead >= 700) => Err(Outcome::win(Color::White, Reason::Adjudication)),
            () if all_last(6, |lead| lead <= -700) => Err(Outcome::win(Color::Black, Reason::Adjudication)),
            () if leads.len() >= 80 && all_last(12, |lead| (-10..=10).contains(&lead)) => {
                Err(Outcome::draw(Reason::Adjudication))
            }
            () => Ok(()),
        }
    }
}
