//! One game of a match: the dice, the clocks and the verdict.

use std::{num::NonZero, time::Instant};

use rookroll_core::{Color, Game, Outcome, Position, Reason};
use rookroll_dice::{DiceChess, Face, SeededDice};

use super::{Choice, Match, Playable, Played, Seats, Turn};
use crate::dice::one_face;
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
    let pair = index / 2;
    let first = Color::ALL[index % 2];
    let game = terms.openings[pair % terms.openings.len()].clone();
    let rolls = (0..game.moves().len()).map(|ply| opening_roll(&game, ply)).collect();
    let luck = game.position().as_dice().map(|_| 0.0);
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

/// The roll that a move of an opening was played with, if any.
fn opening_roll<P: Playable>(game: &Game<P>, ply: usize) -> Vec<Face> {
    let rolled = game.before(ply).and_then(P::as_dice).filter(|_| game.positions()[ply].awaits_roll());
    rolled.into_iter().flat_map(|rolled| rolled.unspent().iter()).collect()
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
        let before = *self.played.game.position();
        let us = before.turn();
        let mut rolls: Vec<Face> = before.as_dice().map(|before| self.dice.rolls(before).collect()).unwrap_or_default();
        let mut position = before;
        if let Some(unrolled) = before.as_dice().filter(|before| before.awaits_roll()) {
            let dice = self.dice.dice(unrolled);
            let luck = self.judge.survey(unrolled, &Limits::depth(1), |_| {}).luck(dice).unwrap_or(0.0);
            self.played.luck = self.played.luck.map(|sum| sum + us.pick(luck, -luck));
            position = before.with_unspent(&dice.iter().map(Face::role).collect::<Vec<_>>()).unwrap_or(before);
        }
        loop {
            self.make_move(&position, std::mem::take(&mut rolls))?;
            position = *self.played.game.position();
            if !position.is_within_turn() {
                break;
            }
        }
        if let Some(clock) = self.clocks.as_mut().map(|clocks| &mut clocks[us.index()]) {
            clock.remaining = clock.remaining.saturating_add(clock.increment);
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
            if let Some(full) = self.full_clock.filter(|_| clock.moves_to_go == Some(0)) {
                *clock = Clock { remaining: clock.remaining.saturating_add(full.remaining), ..full };
            }
        }
        Ok(())
    }

    /// `position` is the game's last, with its dice.
    fn make_move(&mut self, position: &P, rolls: Vec<Face>) -> Result<(), Outcome> {
        let us = position.turn();
        let rolled = position.as_dice();
        let dice = rolled.map(DiceChess::unspent).unwrap_or_default();
        let choices = position.legal_moves();
        let turn = Turn {
            game: &self.played.game,
            position,
            roll: rolled.and_then(one_face),
            dice,
            choices: &choices,
            clocks: self.clocks,
        };
        let seat = self.seat(us);
        let start = Instant::now();
        let answer =
            if rolled.is_some() && choices.len() == 1 { Ok(choices[0].into()) } else { self.seats[seat].choose(&turn) };
        let Choice { mv, evaluation } = answer.map_err(|why| self.forfeit(us, why))?;
        if let Some(clock) = self.clocks.as_mut().map(|clocks| &mut clocks[us.index()]) {
            let flagged = || position.outcome_against(us, Reason::Timeout);
            clock.remaining = clock.remaining.checked_sub(start.elapsed()).ok_or_else(flagged)?;
        }
        if !choices.contains(&mv) || self.played.game.play_rolled(*position, mv).is_err() {
            let roll = rolled.map(|_| format!(" on a roll of {dice}")).unwrap_or_default();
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
