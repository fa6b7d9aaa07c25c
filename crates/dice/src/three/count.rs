//! Counting the turns of all 56 rolls in one walk.
//!
//! Every series of up to three moves is walked once, without dice, and tallied by the dice that it spends. Last moves
//! are only counted. A roll's turns are then a sum of tallies.

use rookroll_core::cpu::Cpu;
use rookroll_core::movegen::Count;
use rookroll_core::{MoveList, Role};

use crate::{Dice, DiceChess, Face};

/// Series of moves, by the faces that they spend, in the order of play.
#[derive(Default)]
struct Tallies {
    one: [Tally; 6],
    two: [[Tally; 6]; 6],
    three: [[[u64; 6]; 6]; 6],
}

#[derive(Clone, Copy, Default)]
struct Tally {
    all: u64,
    capturing_king: u64,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.all += other.all;
        self.capturing_king += other.capturing_king;
    }
}

const ROOK: usize = Face::Rook.index();
const KING: usize = Face::King.index();

pub(crate) fn count_turns(cpu: impl Cpu, position: &DiceChess) -> u64 {
    let mut tallies = Tallies::default();
    for mv in every_move(cpu, position) {
        let next = position.step(mv);
        let first = mv.role().index();
        if mv.is_castle() {
            tallies.two[KING][ROOK].all += 1;
            count_last_moves(cpu, &next, &mut tallies.three[KING][ROOK]);
            continue;
        }
        tallies.one[first].all += 1;
        if position.captures_king(mv) {
            tallies.one[first].capturing_king += 1;
        } else {
            cpu.enter(
                #[inline(always)]
                || tallies.walk_second_moves(cpu, &next, first),
            );
        }
    }
    Dice::rolls(3).iter().map(|&roll| tallies.turns_of(roll)).sum()
}

impl Tallies {
    #[inline(always)]
    fn walk_second_moves(&mut self, cpu: impl Cpu, position: &DiceChess, first: usize) {
        for &mv in &every_move(cpu, position) {
            let second = mv.role().index();
            if mv.is_castle() {
                self.three[first][KING][ROOK] += 1;
                continue;
            }
            self.two[first][second].all += 1;
            if position.captures_king(mv) {
                self.two[first][second].capturing_king += 1;
            } else {
                count_last_moves(cpu, &position.step(mv), &mut self.three[first][second]);
            }
        }
    }

    /// The longest series that the roll pays for, and the shorter ones that capture the king.
    fn turns_of(&self, roll: Dice) -> u64 {
        let mut one = Tally::default();
        let mut two = Tally::default();
        let mut three = 0;
        for first in roll.faces() {
            one.add(self.one[first.index()]);
            let rest = roll.without(first);
            for second in rest.faces() {
                two.add(self.two[first.index()][second.index()]);
                for third in rest.without(second).faces() {
                    three += self.three[first.index()][second.index()][third.index()];
                }
            }
        }
        if three > 0 {
            three + two.capturing_king + one.capturing_king
        } else if two.all > 0 {
            two.all + one.capturing_king
        } else {
            one.all.max(1)
        }
    }
}

#[inline(always)]
fn every_move(cpu: impl Cpu, position: &DiceChess) -> MoveList {
    let mut moves = MoveList::new();
    for role in Role::ALL {
        position.generate_role(cpu, role, &mut moves);
    }
    position.generate_castling(&mut moves);
    moves
}

#[inline(always)]
fn count_last_moves(cpu: impl Cpu, position: &DiceChess, counts: &mut [u64; 6]) {
    for role in Role::ALL {
        let mut count = Count::default();
        position.generate_role(cpu, role, &mut count);
        counts[role.index()] += count.0 as u64;
    }
}
