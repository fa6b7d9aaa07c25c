//! Dice perft: sequences of a roll and a whole turn.

use rookroll_core::cpu::Cpu;
use rookroll_core::movegen::Count;
use rookroll_core::perft::Perft;
use rookroll_core::{Color, Move, MoveList, Position};

use crate::{DiceChess, Face, Rule, three, two};

impl Perft for DiceChess {
    fn perft_on<C: Cpu>(&self, cpu: C, depth: u32) -> u64 {
        if self.is_plain() {
            return self.perft_of_one_die(cpu, depth);
        }
        match (depth, self.rule()) {
            (0, _) => 1,
            _ if self.is_king_captured() => 0,
            (1, Rule::Two) if self.awaits_roll() => two::count_turns(self),
            (1, Rule::Three) if self.awaits_roll() => three::count_turns(cpu, self),
            _ => {
                let mut count = 0;
                self.visit_turns(|_, next, weight| count += weight * next.perft_on(cpu, depth - 1));
                count
            }
        }
    }

    fn weight(&self, mv: Move) -> u64 {
        match self.rule() {
            _ if self.is_within_turn() => 1,
            Rule::Two => two::rolls_allowing(self, mv),
            Rule::Three => {
                let rolled = self.rule().rolls().iter().filter_map(|&dice| self.with_dice(dice).ok());
                rolled.filter(|rolled| rolled.is_legal(mv)).count() as u64
            }
            _ => self.faces_allowing(mv).len() as u64,
        }
    }

    fn has_long_turns(&self) -> bool {
        self.rule() == Rule::Three
    }

    fn visit_turns(&self, mut visit: impl FnMut(Move, Self, u64)) {
        if !self.has_long_turns() {
            for mv in self.legal_moves() {
                visit(mv, self.after_unchecked(mv), self.weight(mv));
            }
        } else if self.is_within_turn() {
            self.for_each_turn(|turn, &next| visit(turn[0], next, 1));
        } else {
            for rolled in self.rule().rolls().iter().filter_map(|&dice| self.with_dice(dice).ok()) {
                rolled.for_each_turn(|turn, &next| visit(turn[0], next, 1));
            }
        }
    }
}

impl DiceChess {
    fn perft_of_one_die<C: Cpu>(&self, cpu: C, depth: u32) -> u64 {
        match (depth, self.turn()) {
            (0, _) => 1,
            _ if self.is_king_captured() => 0,
            (2, Color::White) => self.two_turns::<C, true>(cpu),
            (2, Color::Black) => self.two_turns::<C, false>(cpu),
            _ => {
                let below = |&mv: &Move| self.after_one_die(mv).perft_of_one_die(cpu, depth - 1);
                Face::ALL.into_iter().map(|face| self.choices(face).iter().map(below).sum::<u64>()).sum()
            }
        }
    }

    fn two_turns<C: Cpu, const WHITE: bool>(&self, cpu: C) -> u64 {
        cpu.enter(
            #[inline(always)]
            || {
                // From here on the compiler knows both colours.
                let position = *self;
                assert!((position.turn() == Color::White) == WHITE);
                let mut moves = MoveList::new();
                let mut count = 0;
                for face in Face::ALL {
                    position.list_choices(cpu, face, &mut moves);
                    for &mv in &moves {
                        count += position.after_one_die(mv).count_choices(cpu);
                    }
                }
                count
            },
        )
    }

    #[inline(always)]
    fn count_choices(&self, cpu: impl Cpu) -> u64 {
        if self.is_king_captured() {
            return 0;
        }
        // Spelt out, so that each face's code is compiled for that face.
        let counts = [
            self.count_own(cpu, Face::Pawn),
            self.count_own(cpu, Face::Knight),
            self.count_own(cpu, Face::Bishop),
            self.count_own(cpu, Face::Rook),
            self.count_own(cpu, Face::Queen),
            self.count_own(cpu, Face::King),
        ];
        let mut total = 0;
        let mut dead_faces = 0;
        for count in counts {
            total += count;
            dead_faces += usize::from(count == 0);
        }
        if dead_faces > 0 {
            let mut fallback = Count::default();
            self.generate_fallback(&mut fallback, |count| count.0 == 0);
            total += dead_faces * fallback.0;
        }
        total as u64
    }

    #[inline(always)]
    fn count_own(&self, cpu: impl Cpu, face: Face) -> usize {
        let mut count = Count::default();
        self.generate(cpu, face, &mut count);
        count.0
    }
}
