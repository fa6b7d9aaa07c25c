//! The choice after a known roll, deepened turn by turn.

use rookroll_core::Move;
use rookroll_core::cpu::Cpu;

use super::node::Node;
use super::search::Search;
use crate::{Curve, Line};

/// A move is dropped once a search of two turns or more proves it this far, over the depth, below the last line.
const HOPELESS: f32 = 0.15;

/// The moves of one roll, best first. The first `lines` values are exact, and the others may be upper bounds.
#[derive(Clone, Debug)]
pub(super) struct Root {
    pub(super) moves: Vec<(Move, f32)>,
    pub(super) lines: usize,
}

impl Root {
    /// `moves` is not empty.
    pub(super) fn new(moves: &[Move], lines: usize) -> Self {
        Self { moves: moves.iter().map(|&mv| (mv, 0.0)).collect(), lines: lines.clamp(1, moves.len()) }
    }

    /// Whether no more search could change the move.
    pub(super) fn is_decided(&self) -> bool {
        self.moves.len() == 1
    }

    /// Searches every move to this depth. If the budget runs out, it keeps what the moves that were finished showed.
    pub(super) fn deepen<C: Cpu>(&mut self, search: &mut Search<'_, C>, node: &Node, depth: u32) {
        let mut done: Vec<(Move, f32)> = Vec::with_capacity(self.moves.len());
        for &(mv, _) in &self.moves {
            let alpha = done.get(self.lines - 1).map_or(-1.0, |&(_, value)| value);
            let value = search.value_of(node, mv, depth, alpha, 2.0);
            if search.budget.is_spent() {
                break;
            }
            done.insert(done.partition_point(|&(_, other)| other >= value), (mv, value));
        }
        if let Some(&(_, last_line)) = done.get(self.lines - 1) {
            done.retain(|&(_, value)| depth == 1 || last_line - value <= HOPELESS / depth as f32);
            self.moves = done;
        }
    }

    /// Reorders the moves as a player would who misjudges each by `error(move)`.
    pub(super) fn misjudge(&mut self, error: impl Fn(Move) -> f32) {
        self.moves.sort_by(|a, b| (b.1 + error(b.0)).total_cmp(&(a.1 + error(a.0))));
    }

    pub(super) fn lines(&self) -> Vec<Line> {
        let line = |&(mv, score): &(Move, f32)| Line {
            mv,
            replies: Vec::new(),
            score,
            evaluation: Curve::Engine.evaluation(score),
        };
        self.moves.iter().take(self.lines).map(line).collect()
    }
}
