//! The exact chance that the coming roll takes the king.

mod raid;
mod three_dice;

use rookroll_core::Position;
use rookroll_core::cpu::Cpu;

use crate::{Dice, DiceChess, Rule};
use raid::Raid;

/// Some of the rolls of one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rolls {
    rule: Rule,
    /// A bit for each of [`Rule::rolls`].
    bits: u64,
}

impl Rolls {
    /// The rolls, in the order of [`Rule::rolls`].
    pub fn iter(self) -> impl Iterator<Item = Dice> {
        let all = self.rule.rolls().iter().enumerate();
        all.filter(move |(index, _)| self.bits >> index & 1 == 1).map(|(_, &roll)| roll)
    }

    /// Whether it holds that roll.
    #[must_use]
    #[inline]
    pub fn contains(self, roll: Dice) -> bool {
        let index = self.rule.rolls().iter().position(|&other| other == roll);
        index.is_some_and(|index| self.bits >> index & 1 == 1)
    }

    /// In how many of the 6, 36 or 216 ways the dice fall as one of them.
    #[must_use]
    pub fn ways(self) -> u32 {
        self.iter().map(Dice::ways).sum()
    }
}

impl DiceChess {
    /// The rolls on which the side to move can capture the king in this turn. Any dice that are already rolled are
    /// ignored. Outside an inner loop, give [`Portable`](rookroll_core::cpu::Portable) as `cpu`.
    ///
    /// ```
    /// use rookroll_core::cpu::Portable;
    /// use rookroll_dice::{Dice, DiceChess, Rule};
    ///
    /// // After 1. Nc3, three knight moves reach the king, as by b5 and c7.
    /// let position = DiceChess::from_fen("rnbqkbnr/pppppppp/8/8/8/2N5/PPPPPPPP/R1BQKBNR w KQkq -", Rule::Three)?;
    /// assert!(position.winning_rolls(Portable).iter().eq(["2,2,2".parse::<Dice>()?]));
    /// assert_eq!(position.capture_chance(Portable), 1.0 / 216.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    #[inline(always)]
    pub fn winning_rolls(&self, cpu: impl Cpu) -> Rolls {
        if self.rule == Rule::Three {
            return Rolls { rule: self.rule, bits: self.raid(cpu, u32::MAX) };
        }
        let faces = self.winning_faces(cpu);
        let mut bits = 0;
        for (index, roll) in self.rule.rolls().iter().enumerate() {
            let wins = !(roll.faces() & faces).is_empty() || roll.is_doubles() && !faces.is_empty();
            bits |= u64::from(wins) << index;
        }
        Rolls { rule: self.rule, bits }
    }

    /// The chance that one of the [`winning_rolls`](Self::winning_rolls) comes, after any rerolls.
    #[must_use]
    #[inline(always)]
    pub fn capture_chance(&self, cpu: impl Cpu) -> f32 {
        self.capture_chance_up_to(cpu, 1.0)
    }

    /// As [`capture_chance`](Self::capture_chance), for a search that needs no chance above `enough`. If it is above
    /// that, so is the answer, but the answer may be too low.
    #[must_use]
    #[inline(always)]
    pub fn capture_chance_up_to(&self, cpu: impl Cpu, enough: f32) -> f32 {
        if self.rule == Rule::Three {
            let rolls = self.raid(cpu, ((enough * 216.0) as u32).saturating_add(1));
            return three_dice::ways(rolls) as f32 / 216.0;
        }
        match self.winning_faces(cpu).len() {
            0 => 0.0,
            // Only two different faces that both miss will fail.
            faces if self.rule == Rule::Two => (36 - (6 - faces) * 5_usize.saturating_sub(faces)) as f32 / 36.0,
            faces => faces as f32 / self.standing_faces().len() as f32,
        }
    }

    #[inline(always)]
    fn raid(&self, cpu: impl Cpu, enough: u32) -> u64 {
        let Some(king) = self.board().king(!self.turn()).filter(|_| !self.is_king_captured()) else { return 0 };
        let raid = Raid::new(cpu, &self.state, king, self.passed.by(!self.turn()).squares());
        raid.winning_rolls(self.state.unobstructed_castling_rooks(), enough)
    }
}
