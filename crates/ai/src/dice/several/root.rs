//! The choice of a whole turn after a known roll, deepened turn by turn.

use rookroll_core::Move;
use rookroll_core::cpu::{Cpu, Task};
use rookroll_dice::{Dice, DiceChess, Rule, Turn};

use super::turns::{Shortlist, king_capture};
use super::{Scored, Search, final_value};
use crate::budget::Budget;
use crate::dice::table::Table;
use crate::network::layers::Layers;
use crate::{Curve, Evaluation, Limits, Line};

/// A turn is dropped once it is this far, over the depth, below the last line.
const HOPELESS: f32 = 0.15;
/// More turns than this are never listed.
const MOST_TURNS: usize = 2_000;

/// With three dice, how many turns are kept beside the lines that are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dice) enum Breadth {
    /// Few, as every roll gets a search.
    Narrow,
    Wide,
    /// All, for a player who may misjudge any.
    Full,
}

/// The turns of one roll, best first. The first `lines` values are exact, and the others may be upper bounds.
#[derive(Clone, Debug)]
pub(in crate::dice) struct Root {
    rolled: DiceChess,
    /// The moves that a turn may start with, until the turns are listed.
    first: Vec<Move>,
    turns: Vec<Scored>,
    lines: usize,
    breadth: Breadth,
}

impl Root {
    /// All turns that start with one of these legal moves.
    pub(in crate::dice) fn new(rolled: DiceChess, first: &[Move], lines: usize, breadth: Breadth) -> Self {
        Self { rolled, first: first.to_vec(), turns: Vec::new(), lines: lines.clamp(1, MOST_TURNS), breadth }
    }

    /// Those of the turns that are legal and whole, each with an exact value.
    pub(in crate::dice) fn of_turns(rolled: DiceChess, turns: &[Turn]) -> Self {
        let scored = |&turn: &Turn| Some(Scored { turn, next: rolled.after_turn(&turn).ok()?, value: 0.0 });
        let turns: Vec<Scored> = turns.iter().filter_map(scored).collect();
        Self { rolled, first: Vec::new(), lines: turns.len().max(1), turns, breadth: Breadth::Wide }
    }

    pub(in crate::dice) fn roll(&self) -> Dice {
        self.rolled.unspent()
    }

    /// How many turns go into the search of this depth.
    fn width(&self, depth: u32) -> usize {
        let spare = match (self.breadth, depth) {
            _ if self.rolled.rule() == Rule::Two => MOST_TURNS,
            (Breadth::Full, _) => MOST_TURNS,
            (Breadth::Wide, ..=2) => 15,
            (Breadth::Wide, 3) => 3,
            (Breadth::Wide, _) | (Breadth::Narrow, ..=2) => 1,
            (Breadth::Narrow, _) => 0,
        };
        self.lines + spare
    }

    fn list<C: Cpu>(&mut self, search: &mut Search<'_, C>) {
        let first = std::mem::take(&mut self.first);
        let mut list = Shortlist::new(self.width(1));
        let capture = if self.rolled.rule() == Rule::Three { king_capture(&self.rolled, &first) } else { None };
        if let Some(turn) = capture
            && let Ok(next) = self.rolled.after_turn(&turn)
        {
            list.add(Scored { turn, next, value: 1.0 });
        }
        if list.turns.len() < self.lines {
            search.list_turns(&self.rolled, &first, &mut list);
        }
        self.turns = list.turns;
        self.lines = self.lines.min(self.turns.len()).max(1);
    }

    /// Searches the turns to this depth. If the budget runs out, it keeps what those that were finished showed.
    fn deepen<C: Cpu>(&mut self, search: &mut Search<'_, C>, depth: u32) {
        if !self.first.is_empty() {
            return self.list(search);
        }
        let mut done: Vec<Scored> = Vec::with_capacity(self.turns.len());
        for scored in &self.turns {
            let floor = done.get(self.lines - 1).map_or(-1.0, |last| last.value);
            let value = search.value_of(&scored.next, depth, floor);
            if search.budget.is_spent() && depth > 1 {
                break;
            }
            done.insert(done.partition_point(|other| other.value >= value), Scored { value, ..*scored });
        }
        if done.len() >= self.lines {
            self.turns = done;
        }
    }

    /// Drops the turns that are not worth a search of this depth.
    fn narrow(&mut self, depth: u32) {
        self.turns.truncate(self.width(depth));
        // With two dice the second turn is cheap, and a first impression may be far off.
        let is_cheap = depth == 2 && self.rolled.rule() == Rule::Two;
        if let Some(last_line) = self.turns.get(self.lines - 1).map(|last| last.value).filter(|_| !is_cheap) {
            self.turns.retain(|scored| last_line - scored.value <= HOPELESS / depth as f32);
        }
    }

    /// Reorders the turns as a player would who misjudges each by `error(turn)`. Nobody overlooks a win.
    pub(in crate::dice) fn misjudge(&mut self, error: impl Fn(&[Move]) -> f32) {
        let seen = |scored: &Scored| if wins(scored) { 9.0 } else { scored.value + error(&scored.turn) };
        let mut judged: Vec<(f32, Scored)> = self.turns.iter().map(|scored| (seen(scored), *scored)).collect();
        judged.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.turns = judged.into_iter().map(|(_, scored)| scored).collect();
    }

    pub(in crate::dice) fn lines(&self) -> Vec<Line> {
        let line = |scored: &Scored| Line {
            mv: scored.turn[0],
            replies: scored.turn[1..].to_vec(),
            score: scored.value,
            evaluation: if wins(scored) { Evaluation::Mate(1) } else { Curve::Engine.evaluation(scored.value) },
        };
        self.turns.iter().take(self.lines).map(line).collect()
    }
}

fn wins(scored: &Scored) -> bool {
    scored.value == 1.0 && final_value(&scored.next) == Some(0.0)
}

/// The search of some roots, which tells of each depth.
pub(in crate::dice) struct Deepening<'a> {
    pub(in crate::dice) layers: &'a Layers,
    pub(in crate::dice) table: &'a mut Table,
    pub(in crate::dice) roots: Vec<Root>,
    pub(in crate::dice) limits: &'a Limits,
    pub(in crate::dice) on_depth: &'a mut dyn FnMut(&[Root], u32, &Budget),
}

impl Task for Deepening<'_> {
    type Output = ();

    fn run<C: Cpu>(mut self, cpu: C) {
        let limits = self.limits;
        // A first depth that a count of nodes cut short would overlook turns for no good reason.
        let budget = Budget::new(&Limits { nodes: None, ..limits.clone() });
        let mut search = Search { table: Some(self.table), budget, ..Search::new(cpu, self.layers) };
        for depth in 1..=crate::dice::most_depth(limits) {
            self.roots.iter_mut().for_each(|root| root.deepen(&mut search, depth));
            (self.on_depth)(&self.roots, depth, &search.budget);
            self.roots.iter_mut().for_each(|root| root.narrow(depth + 1));
            search.budget.limit_nodes(limits.nodes);
            // When time counts, a choice that is made need not be valued more exactly.
            let is_timed = limits.time.is_some() || limits.clock.is_some();
            let is_decided = matches!(&self.roots[..], [root] if root.turns.len() <= 1);
            if is_timed && depth >= 2 && is_decided || !search.budget.allows_deeper(0.5) {
                break;
            }
        }
    }
}
