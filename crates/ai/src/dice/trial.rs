//! Short rollouts, which show what a search leaves out.
//!
//! A trial plays on from a move. At each turn it values the best move of every face, so it knows the position's worth
//! one turn deeper than before. What that adds is the turn's *surprise*. The roll's luck is no part of it.

use rookroll_core::Move;
use rookroll_core::cpu::Cpu;
use rookroll_dice::{Face, Faces};

use super::node::Node;
use super::outlook::{Lookout, Outlook, TwoBest};
use super::rollout::throw;
use super::search::Search;
use crate::math::{scramble, slot_of};

/// The turns of a trial. Later ones would add far more noise than knowledge.
const TURNS: usize = 14;
/// In so many first turns, a move that looks this nearly as good as the best is tried too.
const CAREFUL_TURNS: usize = 4;
const CAREFUL_MARGIN: f32 = 0.02;
/// The trials of a block have each face once at every turn.
const BLOCK: u32 = 6;

/// The trials of one move.
#[derive(Clone, Debug, Default)]
pub(super) struct Trials {
    count: u32,
    /// For each later turn, the sum of its surprises, for the side that makes the move.
    surprises: [f32; TURNS],
    /// Many trials start alike, so these are kept: the position after the move, and each face's answer to it.
    first: Option<Outlook>,
    second: [Option<Step>; 6],
}

/// A move of a trial, and the position that it leads to.
#[derive(Clone, Copy, Debug)]
struct Step {
    mv: Move,
    outlook: Outlook,
}

impl Trials {
    pub(super) fn count(&self) -> u32 {
        self.count
    }

    /// What the turns beyond a search of this depth add to the move's value.
    ///
    /// The later a turn, the noisier its surprises are and the less they tell, so the more trials it takes to believe them.
    pub(super) fn beyond(&self, depth: u32) -> f32 {
        let believed = |turn: usize| self.surprises[turn - 1] / (self.count as f32 + turn.pow(3) as f32 / 35.0);
        (depth as usize..=TURNS).map(believed).sum()
    }

    /// Plays a block of trials from the node after the move. Every move gets the same dice. A block that the budget cuts
    /// short does not count.
    pub(super) fn play_block<C: Cpu>(&mut self, search: &mut Search<'_, C>, lookout: &mut Lookout, start: &Node) {
        let first = *self.first.get_or_insert_with(|| lookout.outlook(search, start, true));
        let mut surprises = self.surprises;
        for trial in self.count..self.count + BLOCK {
            let mut node = start.clone();
            let mut outlook = first;
            for (turn, sum) in surprises.iter_mut().enumerate().skip(1) {
                let face = face(trial, turn, outlook.standing);
                let Some(choices) = outlook.choices[face.index()] else { break };
                let step = match turn {
                    1 => *self.second[face.index()].get_or_insert_with(|| step(search, lookout, &node, choices, turn)),
                    _ => step(search, lookout, &node, choices, turn),
                };
                if search.budget.is_spent() {
                    return;
                }
                let surprise = 1.0 - step.outlook.value - choices[0].1;
                *sum += if turn % 2 == 0 { surprise } else { -surprise };
                node = search.child(&node, step.mv);
                outlook = step.outlook;
            }
        }
        self.surprises = surprises;
        self.count += BLOCK;
    }
}

/// The roll of a trial's turn. Six blocks have every pair of faces for the first two turns.
fn face(trial: u32, turn: usize, standing: Faces) -> Face {
    let block = trial / BLOCK;
    let shift = match turn {
        1 => 0,
        2 => block as usize,
        _ => slot_of(scramble(u64::from(block) << 8 | turn as u64), 6),
    };
    let face = Face::ALL[(trial as usize + shift) % 6];
    if standing.contains(face) || standing.is_empty() {
        face
    } else {
        throw(scramble(!(u64::from(trial) << 8 | turn as u64)), standing)
    }
}

/// Plays a face's best-looking move, or in the first turns the better of two.
fn step<C: Cpu>(search: &mut Search<'_, C>, lookout: &mut Lookout, node: &Node, choices: TwoBest, turn: usize) -> Step {
    let mut step_by = |mv: Move| {
        let child = search.child(node, mv);
        Step { mv, outlook: lookout.outlook(search, &child, turn == 1) }
    };
    let [(best, value), (next_best, next_value)] = choices;
    let step = step_by(best);
    if turn > CAREFUL_TURNS || value - next_value > CAREFUL_MARGIN {
        return step;
    }
    let other = step_by(next_best);
    if other.outlook.value < step.outlook.value { other } else { step }
}
