//! Who plays, and with which dice.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rookroll_dice::Face;
use serde::{Deserialize, Serialize};

use crate::{Participant, TimeControl};

/// How a game is played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// White and Black.
    pub players: [Participant; 2],
    /// Gives the dice and the AI's choices.
    pub seed: u64,
    /// The players roll a real die, and say what it shows.
    #[serde(default)]
    pub own_dice: bool,
    /// The clocks.
    #[serde(default)]
    pub time_control: Option<TimeControl>,
    /// A person's mistake is stopped before it is played.
    #[serde(default)]
    pub tutor: bool,
    /// In Dice Chess, the rolls that the side to move has already made. Rolls that do not fit are made again.
    #[serde(default)]
    pub rolls: Vec<Face>,
    /// With fresh dice, the secret that later seeds are drawn from. It cannot be worked out from `seed`.
    #[serde(default)]
    pub(super) reserve: Option<u64>,
}

impl Settings {
    /// A person as White against the AI, without clocks. The seed fixes the dice, and the record shows it.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self {
            players: [Participant::Human, Participant::Human.usual_opponent()],
            seed,
            own_dice: false,
            time_control: None,
            tutor: false,
            rolls: Vec::new(),
            reserve: None,
        }
    }

    /// As [`new`](Self::new), with dice that nobody can foresee: an unfinished record holds no seed, and the rolls
    /// after a take-back are new. Give another random number each time, also to resume a game.
    #[must_use]
    pub fn fresh(random: u64) -> Self {
        let mut settings = Self::new(0);
        settings.draw_seed_from(random);
        settings
    }

    /// Fixes the dice to come by this seed.
    pub fn fix_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.reserve = None;
    }

    /// Makes fresh dice forget the rolls that were to come.
    pub(super) fn shake_dice(&mut self) {
        if let Some(reserve) = self.reserve {
            self.draw_seed_from(reserve);
        }
    }

    pub(super) fn draw_seed_from(&mut self, secret: u64) {
        let mut stream = ChaCha8Rng::seed_from_u64(secret);
        self.seed = stream.next_u64();
        self.reserve = Some(stream.next_u64());
    }
}
