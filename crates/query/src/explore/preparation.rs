//! One player's openings with one colour.

use std::cmp::Reverse;
use std::collections::HashSet;

use rookroll_core::{Color, Position};
use rookroll_dice::Dice;

use super::{Branch, Line, OpeningTree};
use crate::Tally;
use crate::sort::sort_few_by_key;

/// How far the lines are followed.
const PLIES: usize = 20;
/// A line is usual if one game in so many took it.
const RAREST: u64 = 20;
/// Even a few games tell the first move, so this many are always given.
const FIRST_MOVES: usize = 5;
const LONGEST_STRETCH: usize = 4;
const WEAKEST: usize = 3;

/// The report on an opponent. All results are as they see them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Preparation {
    /// Their games that reach the position at which the report starts.
    pub total: Tally,
    /// The lines of at least one game in twenty, each followed by those that branch from it.
    pub lines: Vec<UsualLine>,
    /// Up to three of them, none part of another, in which they score furthest below their mean for the number of games.
    pub weakest: Vec<UsualLine>,
}

/// A few moves that the same games all took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct UsualLine {
    /// How many other stretches lead to it.
    pub depth: usize,
    /// Its own moves, in SAN with their numbers.
    pub moves: String,
    /// All moves from the start, in the same form.
    pub whole: String,
    /// All moves from the start, in UCI form.
    pub uci: Vec<String>,
    /// The opening's name, where it changes.
    pub opening: Option<String>,
    /// The games that took it.
    pub score: Tally,
}

struct Stretch {
    line: Line,
    /// How many moves of the line come before it.
    after: usize,
    depth: usize,
    tally: Tally,
}

struct Survey<'a> {
    tree: &'a OpeningTree,
    color: Color,
    fewest_games: u64,
    last_ply: usize,
    /// Each position is followed once, however it is reached.
    seen: HashSet<u64>,
    stretches: Vec<Stretch>,
}

impl Survey<'_> {
    /// The ways on, the most played first. With three dice, one move leads to another position after each roll.
    fn ways(&self, line: &Line) -> Vec<(Option<Dice>, Branch)> {
        let branches = self.tree.branches(line.position());
        if !line.position().needs_roll() {
            return branches.moves().into_iter().map(|branch| (None, branch)).collect();
        }
        let mut ways = branches.by_roll;
        sort_few_by_key(&mut ways, |(_, branch)| Reverse(branch.tally.games));
        ways
    }

    fn follow(&mut self, line: &Line, depth: usize) {
        let plies = line.moves().len();
        if plies >= self.last_ply || !self.seen.insert(line.position().key()) {
            return;
        }
        for (rank, (roll, branch)) in self.ways(line).into_iter().enumerate() {
            if branch.tally.games < self.fewest_games && (depth > 0 || rank >= FIRST_MOVES) {
                break;
            }
            let tally = self.color.pick(branch.tally, branch.tally.reversed());
            let mut next = line.clone();
            next.push_rolled(roll, branch.mv);
            let goes_on = |last: &&mut Stretch| {
                let is_parent = rank == 0 && last.depth + 1 == depth;
                is_parent && last.tally.games == tally.games && plies - last.after < LONGEST_STRETCH
            };
            if let Some(last) = self.stretches.last_mut().filter(goes_on) {
                last.line = next.clone();
                self.follow(&next, depth);
            } else {
                self.stretches.push(Stretch { line: next.clone(), after: plies, depth, tally });
                self.follow(&next, depth + 1);
            }
        }
    }
}

impl OpeningTree {
    /// The report on the player who has `color` in all of the tree's games, from the end of `line` on.
    #[must_use]
    pub fn preparation(&self, line: &Line, color: Color) -> Preparation {
        let total = self.branches(line.position()).total();
        let total = color.pick(total, total.reversed());
        let mut survey = Survey {
            tree: self,
            color,
            fewest_games: (total.games / RAREST).max(2),
            last_ply: line.moves().len() + PLIES,
            seen: HashSet::new(),
            stretches: Vec::new(),
        };
        survey.follow(line, 0);
        let lines = usual_lines(line, survey.stretches);
        Preparation { total, weakest: weakest(&lines, &total), lines }
    }
}

fn usual_lines(start: &Line, stretches: Vec<Stretch>) -> Vec<UsualLine> {
    // The opening of the last line at each depth.
    let mut openings = vec![start.opening()];
    let describe = |Stretch { line, after, depth, tally }| {
        let opening = line.opening();
        openings.truncate(depth + 1);
        let new_name = opening.clone().filter(|_| openings.last() != Some(&opening)).map(|opening| opening.name);
        openings.push(opening);
        let moves = line.san_after(after);
        UsualLine { depth, moves, whole: line.san_after(0), uci: line.uci(), opening: new_name, score: tally }
    };
    stretches.into_iter().map(describe).collect()
}

fn weakest(lines: &[UsualLine], total: &Tally) -> Vec<UsualLine> {
    let shortfall = |line: &UsualLine| {
        let gap = total.score().zip(line.score.score()).map_or(0.0, |(mean, own)| mean - own);
        gap * (line.score.games as f64).sqrt()
    };
    let mut candidates: Vec<_> = lines.iter().filter(|line| line.score.games >= 3 && shortfall(line) > 0.0).collect();
    sort_few_by_key(&mut candidates, |line| -shortfall(line));
    let mut chosen: Vec<UsualLine> = Vec::new();
    for line in candidates {
        let overlaps = |other: &UsualLine| other.uci.starts_with(&line.uci) || line.uci.starts_with(&other.uci);
        if chosen.len() < WEAKEST && !chosen.iter().any(overlaps) {
            chosen.push(line.clone());
        }
    }
    chosen
}
