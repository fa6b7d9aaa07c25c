//! Expectimax with Star1 and Star2 pruning.
//!
//! A node is a position before its roll, and its value is the mover's expected points. The choice after each roll is
//! folded into it. What a face is worth always lies between two bounds, at first 0 and 1. Star1 narrows each move's
//! window to the values that could still matter, given the other faces' bounds. Star2 tries one move of every face
//! before any second one, which often lifts the lower bounds far enough to cut off.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Move, MoveList, Position};
use rookroll_dice::Face;

use super::node::{Node, Rolls, final_value};
use super::table::{Bounds, Table};
use crate::budget::Budget;
use crate::network::layers::Layers;

pub(super) const MAX_DEPTH: u32 = 32;

/// Which of a face's moves are searched beyond their first impression. It does not depend on the window, so the
/// pruning stays exact for the tree that it leaves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filter {
    /// How far below the best-looking move another may look.
    pub(super) margin: f32,
    pub(super) most: usize,
}

pub(super) struct Search<'a, C> {
    pub(super) cpu: C,
    layers: &'a Layers,
    table: &'a mut Table,
    filter: Filter,
    pub(super) budget: Budget,
    /// The moves of every node on the path, each with its first impression.
    stack: Vec<(Move, f32)>,
    /// By side and face: the move that was last best on the final turn. It is often best again next door.
    killers: [[Move; 6]; 2],
}

/// One case of a node's roll.
#[derive(Clone, Copy)]
struct Case {
    face: Face,
    chance: f32,
    /// Its moves on the stack that are still to search.
    next: usize,
    end: usize,
    /// What its best move so far is proven to reach, and the most that any so far could.
    lower: f32,
    highest: f32,
}

impl<'a, C: Cpu> Search<'a, C> {
    pub(super) fn new(cpu: C, layers: &'a Layers, table: &'a mut Table, filter: Filter, budget: Budget) -> Self {
        Self { cpu, layers, table, filter, budget, stack: Vec::new(), killers: [[Move::PASS; 6]; 2] }
    }

    /// What a move is worth to its mover, `depth` turns ahead with its own. Outside the window, it is only a bound.
    #[inline(always)]
    pub(super) fn value_of(&mut self, node: &Node, mv: Move, depth: u32, alpha: f32, beta: f32) -> f32 {
        if depth == 1 {
            self.impression(node, mv)
        } else {
            1.0 - self.after(node, mv, depth - 1, 1.0 - beta, 1.0 - alpha)
        }
    }

    /// The node after a legal move.
    pub(super) fn child(&self, node: &Node, mv: Move) -> Node {
        self.cpu.enter(
            #[inline(always)]
            || node.child(self.layers, mv),
        )
    }

    /// What a move is worth without search.
    #[inline(always)]
    pub(super) fn impression(&mut self, node: &Node, mv: Move) -> f32 {
        self.budget.tick();
        let cpu = self.cpu;
        let layers = self.layers;
        cpu.enter(
            #[inline(always)]
            || node.value_of(cpu, layers, mv),
        )
    }

    /// The value of the node that a move leads to.
    fn after(&mut self, parent: &Node, mv: Move, depth: u32, alpha: f32, beta: f32) -> f32 {
        self.cpu.enter(
            #[inline(always)]
            || {
                self.budget.tick();
                let position = parent.position.after_one_die(mv);
                if let Some(value) = final_value(&position) {
                    return value;
                }
                let key = self.table.key(&position, depth);
                let Bounds { lower, upper } = self.table.get(key);
                if lower >= beta || lower == upper {
                    return lower;
                }
                if upper <= alpha {
                    return upper;
                }
                let base = self.stack.len();
                let found = self.expand(&parent.child(self.layers, mv), depth, alpha, beta);
                self.stack.truncate(base);
                if !self.budget.is_spent() {
                    let is_exact = found.lower == found.upper;
                    let merged = Bounds { lower: found.lower.max(lower), upper: found.upper.min(upper) };
                    self.table.put(key, if is_exact { found } else { merged });
                }
                // Asked this way round, rounding cannot turn a cut-off into the wrong bound.
                if found.lower - beta >= alpha - found.upper { found.lower } else { found.upper }
            },
        )
    }

    /// Bounds that meet, or that lie wholly outside the window.
    #[inline(always)]
    fn expand(&mut self, node: &Node, depth: u32, alpha: f32, beta: f32) -> Bounds {
        let rolls = Rolls::new(self.cpu, &node.position);
        let mut cases = [Case { face: Face::Pawn, chance: 0.0, next: 0, end: 0, lower: 0.0, highest: 0.0 }; 6];
        let cases = &mut cases[..rolls.cases().len()];
        let mut lower = rolls.winning;
        let mut upper = 1.0;
        for is_probe in [true, false] {
            for (case, &(face, chance)) in cases.iter_mut().zip(rolls.cases()) {
                if is_probe {
                    let next = self.stack.len();
                    self.push_moves(node, face, depth);
                    *case = Case { face, chance, next, end: self.stack.len(), ..*case };
                }
                while case.next < case.end {
                    let floor = case.lower.max(1.0 - (upper - alpha) / chance);
                    let ceiling = case.lower + (beta - lower) / chance;
                    let mv = self.stack[case.next].0;
                    let value = self.value_of(node, mv, depth, floor, ceiling);
                    (case.next, case.highest) = (case.next + 1, case.highest.max(value));
                    // An impression is exact whatever the window.
                    if value > if depth == 1 { case.lower } else { floor } {
                        lower += chance * (value - case.lower);
                        case.lower = value;
                        if depth == 1 {
                            *self.killer(node, case.face) = mv;
                        }
                    }
                    if case.next == case.end {
                        upper -= chance * (1.0 - case.highest);
                    }
                    let failed_low = upper <= alpha || case.next == case.end && case.highest > case.lower;
                    if lower >= beta || value >= ceiling || failed_low || self.budget.is_spent() {
                        return Bounds { lower, upper };
                    }
                    if is_probe {
                        break;
                    }
                }
            }
        }
        // Summed afresh, so that the value does not depend on the order in which it was found.
        let value = cases.iter().fold(rolls.winning, |sum, case| sum + case.chance * case.lower).min(1.0);
        Bounds { lower: value, upper: value }
    }

    /// Puts a face's moves on the stack, the most promising first.
    #[inline(always)]
    fn push_moves(&mut self, node: &Node, face: Face, depth: u32) {
        let mut moves = MoveList::new();
        let first = self.stack.len();
        node.position.list_choices(self.cpu, face, &mut moves);
        if depth == 1 || moves.len() == 1 {
            let killer = *self.killer(node, face);
            let place = moves.iter().position(|&mv| mv == killer).unwrap_or(0);
            moves.swap(0, place);
            self.stack.extend(moves.iter().map(|&mv| (mv, 0.0)));
            return;
        }
        for &mv in &moves {
            let impression = self.impression(node, mv);
            self.stack.push((mv, impression));
        }
        let moves = &mut self.stack[first..];
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        let kept = moves
            .iter()
            .take(self.filter.most)
            .take_while(|(_, value)| moves[0].1 - value <= self.filter.margin)
            .count();
        self.stack.truncate(first + kept);
    }

    #[inline(always)]
    fn killer(&mut self, node: &Node, face: Face) -> &mut Move {
        &mut self.killers[node.position.turn().index()][face.index()]
    }
}
