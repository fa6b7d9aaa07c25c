//! How likely a king is to be taken in Dice Chess.

use std::fmt;

use rookroll_ai::review::Threat;
use rookroll_core::{Color, Position};
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;
use serde::{Deserialize, Serialize};

/// In Dice Chess, a king's chance of being taken on the other side's next roll, as the board stands.
///
/// It displays as `White's king: 1 in 6` or `White's king: safe`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Danger {
    /// Whose king.
    pub color: Color,
    /// With one die, the rolls that take it.
    pub faces: Vec<Face>,
    /// From 0 to 1.
    pub chance: f32,
    /// The chance in words, such as `1 in 6`, unless the king is safe.
    pub odds: Option<String>,
}

impl Danger {
    /// White's and Black's, while a game of Dice Chess goes on. Otherwise there are none.
    #[must_use]
    pub fn of(position: &AnyPosition) -> Vec<Self> {
        let Some(position) = position.dice().filter(|position| position.outcome().is_none()) else { return Vec::new() };
        let danger = |color| {
            let threat = Threat::to_king(&position.without_dice(), color);
            let faces = threat.iter().filter(|_| position.rule().dice() == 1).flat_map(|threat| threat.faces.iter());
            let chance = threat.map_or(0.0, Threat::chance);
            Self { color, faces: faces.collect(), chance, odds: threat.map(|threat| threat.to_string()) }
        };
        Color::ALL.map(danger).into()
    }
}

impl fmt::Display for Danger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s king: {}", self.color, self.odds.as_deref().unwrap_or("safe"))?;
        let names: Vec<&str> = self.faces.iter().map(|face| face.role().name()).collect();
        if names.is_empty() { Ok(()) } else { write!(f, " ({})", names.join(", ")) }
    }
}
