//! Short rollouts, which show what a search leaves out.
//!
//! A trial plays on from a move. At each turn it values every move of every face, so it knows the position's worth
//! one turn deeper than before. What that adds is the turn's *surprise*. The roll's luck is no part of it.

use rookroll_core::cpu::Cpu;
use rookroll_dice::{Face, Faces};

use super::node::Node;
use super::outlook::{Lookout, Outlook, TwoBest};
use super::rollout::throw;
use super::search::Search;
use crate::math::{scramble, slot_of};

/// A trial goes so many turns beyond the search. Later ones would add more noise than knowledge.
const TURNS_BEYOND: usize = 4;
const MOST_TURNS: usize = 16;
/// In so many first turns, a move that looks this nearly as good as the best is always tried too.
const CAREFUL_TURNS: usize = 2;
const CAREFUL_MARGIN: f32 = 0.03;
/// The trials of a block have each face once at every turn.
const BLOCK: u32 = 6;

/// The trials of one move.
#[derive(Clone, Debug, Default)]
pub(super) struct Trials {
    /// For each turn, from the move's own: how many trials were to reach it.
    counts: [u32; MOST_TURNS],
    /// The sum of their surprises there, for the side that makes the move.
    surprises: [f32; MOST_TURNS],
}

impl Trials {
    pub(super) fn count(&self) -> u32 {
        self.counts[0]
    }

    /// What the turns beyond a search of this depth add to the move's value.
    ///
    /// The later a turn, the noisier its surprises are and the less they tell, so the more trials it takes to believe them.
    pub(super) fn beyond(&self, depth: u32) -> f32 {
        let believed =
            |turn: usize| self.surprises[turn - 1] / (self.counts[turn - 1] as f32 + turn.pow(3) as f32 / 35.0);
        (depth as usize..=MOST_TURNS).map(believed).sum()
    }

    /// Plays a block of trials from the node after the move, which has been searched to this depth. Every move gets the
    /// same dice. A block that the budget cuts short does not count.
    pub(super) fn play_block<C: Cpu>(
        &mut self,
        search: &mut Search<'_, C>,
        lookout: &mut Lookout,
        start: &Node,
        depth: u32,
    ) {
        let turns = (depth as usize + TURNS_BEYOND).min(MOST_TURNS);
        let first = lookout.outlook(search, start);
        let mut surprises = self.surprises;
        for trial in self.count()..self.count() + BLOCK {
            let mut node = start.clone();
            let mut outlook = first;
            for (turn, sum) in surprises[..turns].iter_mut().enumerate().skip(1) {
                let face = face(trial, turn, outlook.standing);
                let Some(choices) = outlook.choices[face.index()] else { break };
                (node, outlook) = step(search, lookout, &node, choices, turn);
                if search.budget.is_spent() {
                    return;
                }
                let surprise = 1.0 - outlook.value - choices[0].1;
                *sum += if turn % 2 == 0 { surprise } else { -surprise };
            }
        }
        self.surprises = surprises;
        self.counts[..turns].iter_mut().for_each(|count| *count += BLOCK);
    }
}

/// The roll of a trial's turn. Six blocks have every pair of faces for the first two turns, and 36 every three.
fn face(trial: u32, turn: usize, standing: Faces) -> Face {
    let block = (trial / BLOCK) as usize;
    let shift = match turn {
        1 => 0,
        2 => block,
        3 => [0, 2, 4, 1, 5, 3][block % 6] + [0, 3, 1, 4, 2, 5][block / 6 % 6],
        _ => slot_of(scramble((block << 8 | turn) as u64), 6),
    };
    let face = Face::ALL[(trial as usize + shift) % 6];
    if standing.contains(face) || standing.is_empty() {
        face
    } else {
        throw(scramble(!(u64::from(trial) << 8 | turn as u64)), standing)
    }
}

/// Plays a face's best-looking move. It tries the runner-up too, and plays the better, if they look close in the first
/// turns or if the best falls below the runner-up's first impression.
fn step<C: Cpu>(
    search: &mut Search<'_, C>,
    lookout: &mut Lookout,
    node: &Node,
    choices: TwoBest,
    turn: usize,
) -> (Node, Outlook) {
    let [(best, value), (next_best, next_value)] = choices;
    let child = search.child(node, best);
    let outlook = lookout.outlook(search, &child);
    let is_close = turn <= CAREFUL_TURNS && value - next_value <= CAREFUL_MARGIN;
    if is_close || 1.0 - outlook.value < next_value {
        let other = search.child(node, next_best);
        let other_outlook = lookout.outlook(search, &other);
        if other_outlook.value < outlook.value {
            return (other, other_outlook);
        }
    }
    (child, outlook)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_first_trials_have_every_series_of_rolls_once() {
        for turns in 1..=3 {
            let count = BLOCK.pow(turns as u32);
            let rolls = |trial: u32| (1..=turns).map(|turn| face(trial, turn, Faces::ALL)).collect::<Vec<_>>();
            assert_eq!((0..count).map(rolls).collect::<HashSet<_>>().len(), count as usize);
        }
    }
}
