//! Dice that can be thrown again.

use rand::distr::{Distribution, StandardUniform};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_core::Position;

use crate::{Dice, DiceChess, Face};

/// Fair dice that a seed fixes, the same in every release.
///
/// Each turn has a sequence of throws of its own, picked by the move number and the side to move. So a take-back does
/// not change the dice to come, a saved game resumes with the same dice, and two games from one seed give each colour
/// the same throws, however they are played.
///
/// ```
/// use rookroll_dice::{DiceChess, Rule, SeededDice};
///
/// let dice = SeededDice::new(7);
/// let position = DiceChess::new(Rule::Reroll);
/// let stands = dice.rolls(&position).last().unwrap();
/// assert_eq!(stands, dice.face(&position));
/// assert!(!position.choices(stands).is_empty());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SeededDice {
    seed: u64,
}

impl SeededDice {
    /// The dice of this seed.
    #[must_use]
    pub const fn new(seed: u64) -> Self {
        Self { seed }
    }

    /// The seed.
    #[must_use]
    pub const fn seed(self) -> u64 {
        self.seed
    }

    /// The throws of the turn that starts in this position: any that are rolled again, then the one that stands.
    /// With several dice there is one for each die. Within a turn there are none.
    pub fn rolls(self, position: &DiceChess) -> impl Iterator<Item = Face> + use<> {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(2 * u64::from(position.fullmove_number()) + position.turn().index() as u64);
        let standing = position.standing_faces();
        let mut due = if position.is_within_turn() { 0 } else { position.rule().dice() };
        core::iter::from_fn(move || {
            let face: Face = (due > 0).then(|| StandardUniform.sample(&mut stream))?;
            due -= usize::from(standing.contains(face));
            Some(face)
        })
    }

    /// The dice that stand, under any rule. Within a turn, they are the unspent ones.
    #[must_use]
    pub fn dice(self, position: &DiceChess) -> Dice {
        let standing = position.standing_faces();
        let faces = self.rolls(position).filter(|&face| standing.contains(face));
        faces.fold(position.unspent(), |dice, face| dice.with(face).unwrap_or(dice))
    }

    /// The last of the [`rolls`](Self::rolls): with one die, the face that stands.
    #[must_use]
    pub fn face(self, position: &DiceChess) -> Face {
        self.rolls(position).fold(Face::Pawn, |_, later| later)
    }
}

/// A fair throw: `rng.random::<Face>()`.
impl Distribution<Face> for StandardUniform {
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> Face {
        // Not `random_range`, whose method may change between releases of `rand`.
        loop {
            if let Some(face) = Face::from_number((rng.next_u32() & 7) as u8) {
                return face;
            }
        }
    }
}
