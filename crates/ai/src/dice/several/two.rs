//! A position before the roll of two dice. A roll is worth the better of its faces, so each move is valued only once.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Move, Position};
use rookroll_dice::{Dice, DiceChess, Face};

use super::{Scored, Search};

/// Above the last turn, so many of a face's moves are searched, if they look within this margin of its best.
const MOST: usize = 3;
const MARGIN: f32 = 0.025;
/// The value of a face without a move.
const DEAD: f32 = -1.0;

/// The best move of each face, and what it is worth.
#[derive(Clone, Copy, Debug)]
pub struct ByFace {
    moves: [Move; 6],
    values: [f32; 6],
    pass: f32,
}

impl ByFace {
    /// The best move for a roll, and its value.
    #[must_use]
    pub fn of_roll(&self, roll: Dice) -> (Move, f32) {
        let allowed = Face::ALL.into_iter().filter(|&face| roll.contains(face) || roll.is_doubles());
        let best = allowed.map(Face::index).max_by(|&a, &b| self.values[a].total_cmp(&self.values[b]));
        let best = best.filter(|&face| self.values[face] != DEAD);
        best.map_or((Move::PASS, self.pass), |face| (self.moves[face], self.values[face]))
    }

    /// The average over all rolls.
    #[must_use]
    pub fn average(&self) -> f32 {
        let mut pairs = 0.0;
        let mut highest = DEAD;
        for (face, &value) in self.values.iter().enumerate() {
            highest = highest.max(value);
            for &other in &self.values[..face] {
                let better = value.max(other);
                pairs += if better == DEAD { self.pass } else { better };
            }
        }
        ((2.0 * pairs + 6.0 * highest) / 36.0).min(1.0)
    }

    /// What a move must beat to be the best for any roll: its own face's value, and that of some other face.
    fn floor(&self, mv: Move) -> f32 {
        if mv.is_pass() || mv.is_castle() {
            return -1.0;
        }
        let own = mv.role().index();
        let others = (0..6).filter(|&face| face != own).map(|face| self.values[face]);
        others.fold(1.0, f32::min).max(self.values[own])
    }

    fn raise(&mut self, position: &DiceChess, mv: Move, value: f32) {
        if mv.is_pass() {
            self.pass = value;
            return;
        }
        for face in position.faces_allowing(mv).iter().map(Face::index) {
            if value > self.values[face] || self.moves[face].is_pass() {
                self.moves[face] = mv;
                self.values[face] = value;
            }
        }
    }
}

impl<C: Cpu> Search<'_, C> {
    /// Values the faces of a position in which the game goes on, `depth` turns ahead. It may stop once their average
    /// has reached `beta`. Depth 0 is depth 1 without following checks.
    pub fn by_face(&mut self, position: &DiceChess, depth: u32, beta: f32) -> ByFace {
        let side = position.turn().index();
        let mut moves = position.legal_moves();
        let mut found = ByFace { moves: [Move::PASS; 6], values: [DEAD; 6], pass: 0.0 };
        for &mv in moves.iter().filter(|mv| !mv.is_pass()) {
            found.raise(position, mv, 0.0);
        }
        let sum = self.sum(position, !position.turn());
        if depth > 1 {
            let impressions = moves.iter().map(|&mv| self.one_move(position, &sum, mv, true)).collect();
            for scored in candidates(position, impressions) {
                let floor = found.floor(scored.turn[0]);
                let value = self.value_of(&scored.next, depth, floor);
                if value > floor {
                    found.raise(position, scored.turn[0], value);
                }
                if found.average() >= beta || self.budget.is_spent() {
                    break;
                }
            }
            return found;
        }
        let mut front = 0;
        for place in 0..moves.len() {
            if moves[place].is_pass() || self.killers[side][moves[place].role().index()][0] == moves[place] {
                moves.swap(front, place);
                front += 1;
            }
        }
        for (place, &mv) in moves.iter().enumerate() {
            let value = self.one_move(position, &sum, mv, depth == 1).value;
            let is_better = value > found.values[mv.role().index()];
            found.raise(position, mv, value);
            if (place + 1 == front || is_better && place >= front) && found.average() >= beta {
                break;
            }
        }
        if depth == 1 {
            for (killer, mv) in self.killers[side].iter_mut().zip(found.moves) {
                *killer = mv.into();
            }
        }
        found
    }
}

/// The moves that are worth a search: first the pass and the best of every face, then the others.
fn candidates(position: &DiceChess, mut moves: Vec<Scored>) -> Vec<Scored> {
    moves.sort_by(|a, b| b.value.total_cmp(&a.value));
    let mut counts = [0; 6];
    let mut best = [0.0_f32; 6];
    let mut leaders = Vec::new();
    let mut others = Vec::new();
    for scored in moves {
        if scored.turn[0].is_pass() {
            leaders.push(scored);
            continue;
        }
        let mut leads = false;
        let mut is_close = false;
        for face in position.faces_allowing(scored.turn[0]).iter().map(Face::index) {
            best[face] = best[face].max(scored.value);
            leads |= counts[face] == 0;
            is_close |= counts[face] < MOST && best[face] - scored.value <= MARGIN;
            counts[face] += 1;
        }
        if leads {
            leaders.push(scored);
        } else if is_close {
            others.push(scored);
        }
    }
    leaders.extend(others);
    leaders
}
