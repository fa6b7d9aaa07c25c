//! Where to search longer: at the moves whose verdict is in doubt, as far as a fixed allowance goes.

use std::cmp::Reverse;

use crate::Limits;
use crate::review::MoveReview;

/// What a search at each level costs, in first searches, and the plies that it adds to a limit of depth.
const COSTS: [usize; 3] = [1, 4, 12];
const EXTRA_DEPTHS: [u32; 3] = [0, 2, 4];

/// The allowance for each position, in first searches. A short game gets that of a game of `USUAL_POSITIONS`.
const ALLOWANCE: usize = 2;
const USUAL_POSITIONS: usize = 60;
/// A second look moves values, and so raises new doubts.
const ROUNDS: usize = 5;

/// A smaller loss is taken as it is.
const SUSPECT: f32 = 0.04;
/// The losses at which it is open whether a move is a mistake.
const BORDERLINE: std::ops::Range<f32> = 0.07..0.25;
/// Doubt is greatest here.
const MOST_DOUBTFUL: f32 = 0.12;

/// One search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Job {
    pub(super) ply: usize,
    level: usize,
}

impl Job {
    pub(super) fn is_first(self) -> bool {
        self.level == 0
    }

    pub(super) fn cost(self) -> usize {
        COSTS[self.level]
    }

    pub(super) fn limits(self, first: &Limits) -> Limits {
        Limits {
            depth: first.depth.map(|depth| depth.saturating_add(EXTRA_DEPTHS[self.level])),
            nodes: first.nodes.map(|nodes| nodes.saturating_mul(self.cost() as u64)),
            time: first.time.map(|time| time.saturating_mul(self.cost() as u32)),
            ..first.clone()
        }
    }
}

/// The searches of a review, round by round. Each round runs from the end of the game backwards.
pub(super) struct Schedule {
    first_ply: usize,
    /// For each position from the first, the level of its last search.
    levels: Vec<usize>,
    allowance: usize,
    rounds_left: usize,
}

impl Schedule {
    pub(super) fn for_game(positions: usize) -> Self {
        let allowance = ALLOWANCE * positions.max(USUAL_POSITIONS);
        Self { first_ply: 0, levels: vec![0; positions], allowance, rounds_left: ROUNDS }
    }

    /// One move, with a second look at the positions before and after it.
    pub(super) fn for_move(ply: usize) -> Self {
        Self { first_ply: ply, levels: vec![0; 2], allowance: 2 * COSTS[1], rounds_left: 1 }
    }

    pub(super) fn positions(&self) -> usize {
        self.levels.len()
    }

    /// What all rounds may cost, if asked before them.
    pub(super) fn most_cost(&self) -> usize {
        self.positions() + self.allowance
    }

    pub(super) fn first_round(&self) -> Vec<Job> {
        (0..self.positions()).rev().map(|index| Job { ply: self.first_ply + index, level: 0 }).collect()
    }

    /// The searches that the review so far calls for. There are none when it is done.
    pub(super) fn next_round(&mut self, moves: &[MoveReview]) -> Vec<Job> {
        if self.rounds_left == 0 {
            return Vec::new();
        }
        self.rounds_left -= 1;
        // Something is kept back for the doubts that this round raises.
        let kept_back = if self.rounds_left == 0 { 0 } else { self.allowance / 2 };
        let mut jobs: Vec<Job> = Vec::new();
        let mut is_taken = vec![false; self.positions()];
        for index in self.doubts(moves) {
            let job = Job { ply: self.first_ply + index, level: self.levels[index] + 1 };
            if is_taken[index] || job.cost() > self.allowance || self.allowance <= kept_back {
                continue;
            }
            self.allowance -= job.cost();
            self.levels[index] = job.level;
            is_taken[index] = true;
            jobs.push(job);
        }
        jobs.sort_by_key(|job| Reverse(job.ply));
        jobs
    }

    /// The positions that deserve the next level, the most urgent first.
    fn doubts(&self, moves: &[MoveReview]) -> Vec<usize> {
        let mut doubts: Vec<(f32, usize)> = Vec::new();
        for (index, reviewed) in moves.iter().enumerate().filter(|(_, reviewed)| reviewed.loss >= SUSPECT) {
            let certainty = (reviewed.loss / MOST_DOUBTFUL).max(MOST_DOUBTFUL / reviewed.loss);
            let level = if BORDERLINE.contains(&reviewed.loss) { 2 } else { 1 };
            // A loss is false if the alternative is overrated, or if the mover had a resource after the move.
            for (distance, wanted) in [(0, level), (1, 1), (2, level - 1)] {
                if let Some(&reached) = self.levels.get(index + distance).filter(|&&reached| reached < wanted) {
                    doubts.push((certainty + (distance + 2 * reached) as f32, index + distance));
                }
            }
        }
        doubts.sort_by(|a, b| a.0.total_cmp(&b.0));
        doubts.into_iter().map(|(_, index)| index).collect()
    }
}
