//! The best turns of one roll, at first sight.

use rookroll_core::cpu::{Cpu, Portable};
use rookroll_core::{Move, MoveList, Position, Role};
use rookroll_dice::{DiceChess, Rule, Turn};

use super::{Scored, Search};
use crate::dice::node::sum_after;
use crate::math::{scramble, slot_of};
use crate::network::layers::Row;

/// The best few turns so far, best first, each to a position of its own.
pub(super) struct Shortlist {
    pub(super) turns: Vec<Scored>,
    most: usize,
    /// What a turn must beat to get on the list.
    floor: f32,
}

impl Shortlist {
    pub(super) fn new(most: usize) -> Self {
        Self::above(-1.0, most)
    }

    pub(super) fn above(floor: f32, most: usize) -> Self {
        Self { turns: Vec::new(), most, floor }
    }

    pub(super) fn add(&mut self, scored: Scored) {
        if scored.value <= self.floor {
            return;
        }
        let place = self.turns.partition_point(|other| other.value >= scored.value);
        let mut equals = self.turns[..place].iter().rev().take_while(|other| other.value == scored.value);
        if equals.any(|other| other.next.key() == scored.next.key()) {
            return;
        }
        self.turns.insert(place, scored);
        self.turns.truncate(self.most);
        if let Some(last) = self.turns.get(self.most - 1) {
            self.floor = last.value;
        }
    }

    /// Whether there is a turn to fall back on, here or with the caller.
    fn has_answer(&self) -> bool {
        !self.turns.is_empty() || self.floor >= 0.0
    }
}

/// The positions that one roll has reached. It may forget one, which only costs time.
pub(super) struct Seen {
    keys: Vec<u64>,
    /// Mixed into every key, so that changing it forgets everything at once.
    salt: u64,
}

impl Seen {
    pub(super) fn new() -> Self {
        Self { keys: vec![0; 1 << 13], salt: 0 }
    }

    fn clear(&mut self) {
        self.salt = scramble(self.salt);
    }

    /// Says whether the position is new.
    #[inline(always)]
    fn insert(&mut self, key: u64) -> bool {
        let slot = slot_of(key, self.keys.len());
        std::mem::replace(&mut self.keys[slot], key ^ self.salt) != key ^ self.salt
    }
}

/// A turn under way.
struct Begun<'a> {
    position: &'a DiceChess,
    /// The pieces, as the opponent sees them.
    sum: &'a Row,
    turn: Turn,
    /// How many dice a whole turn leaves.
    leftover: usize,
}

impl<C: Cpu> Search<'_, C> {
    /// The best way to finish the turn of a rolled position, one turn ahead. There is none if the game is over.
    pub fn best_turn(&mut self, rolled: &DiceChess) -> Option<Scored> {
        let mut list = Shortlist::new(1);
        self.list_turns(rolled, &rolled.legal_moves(), &mut list);
        list.turns.pop()
    }

    /// Offers the list the turns that start with one of these legal moves.
    pub(super) fn list_turns(&mut self, rolled: &DiceChess, first: &[Move], list: &mut Shortlist) {
        let sum = self.sum(rolled, !rolled.turn());
        if rolled.rule() == Rule::Three && first != [Move::PASS] {
            self.seen.clear();
            let leftover = rolled.leftover().len();
            return self.extend(&Begun { position: rolled, sum: &sum, turn: Turn::EMPTY, leftover }, first, list);
        }
        for &mv in first {
            list.add(self.one_move(rolled, &sum, mv, true));
        }
    }

    /// A move that ends the turn, at first sight.
    pub(super) fn one_move(&mut self, position: &DiceChess, sum: &Row, mv: Move, follows_checks: bool) -> Scored {
        let next = position.after_unchecked(mv);
        let sum = self.cpu.enter(
            #[inline(always)]
            || sum_after(self.layers, sum, position, mv, next.board(), next.turn()),
        );
        Scored { turn: mv.into(), next, value: self.impression(&next, &sum, -1.0, follows_checks) }
    }

    /// Goes on by each move, but not into a position that another order of moves has reached.
    fn extend(&mut self, begun: &Begun<'_>, moves: &[Move], list: &mut Shortlist) {
        let cpu = self.cpu;
        let position = begun.position;
        cpu.enter(
            #[inline(always)]
            || {
                // The king's moves are listed last. They cost most to sum, so they belong near the root.
                for &mv in moves.iter().rev() {
                    if self.budget.is_spent() && list.has_answer() {
                        return;
                    }
                    let stepped = position.step(mv);
                    if !self.seen.insert(stepped.key()) {
                        continue;
                    }
                    let turn = begun.turn.then(mv);
                    let sum = sum_after(self.layers, begun.sum, position, mv, stepped.board(), !position.turn());
                    if stepped.unspent().len() == begun.leftover || position.captured(mv) == Some(Role::King) {
                        let next = stepped.end_turn();
                        let value = self.impression(&next, &sum, list.floor, false);
                        if value > list.floor {
                            list.add(Scored { turn, next, value });
                        }
                    } else {
                        let mut further = MoveList::new();
                        stepped.generate_steps(cpu, stepped.unspent(), &mut further);
                        self.extend(&Begun { position: &stepped, sum: &sum, turn, ..*begun }, &further, list);
                    }
                }
            },
        );
    }
}

/// The shortest turn that starts with one of these legal moves and takes the king, with three dice.
pub(super) fn king_capture(rolled: &DiceChess, first: &[Move]) -> Option<Turn> {
    fn within(position: &DiceChess, moves: &[Move], so_far: Turn, length: usize) -> Option<Turn> {
        moves.iter().filter(|mv| !mv.is_pass()).find_map(|&mv| {
            if position.captured(mv) == Some(Role::King) {
                return Some(so_far.then(mv));
            }
            let stepped = position.step(mv);
            let attackers = || stepped.winning_faces(Portable) & stepped.unspent().faces();
            if length == 1 || length == 2 && attackers().is_empty() {
                return None;
            }
            let mut further = MoveList::new();
            stepped.generate_steps(Portable, stepped.unspent(), &mut further);
            within(&stepped, &further, so_far.then(mv), length - 1)
        })
    }
    (1..=rolled.unspent().len()).find_map(|length| within(rolled, first, Turn::EMPTY, length))
}
