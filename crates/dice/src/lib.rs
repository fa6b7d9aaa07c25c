#![doc = include_str!("../README.md")]
#![no_std]

mod error;
mod face;
mod generate;
mod perft;
mod position;
mod roll;
mod rule;
#[cfg(feature = "rand")]
mod seeded;
#[cfg(feature = "serde")]
mod serde_faces;

pub use error::DiceError;
pub use face::{Face, Faces, FacesIter, ParseFaceError};
pub use position::DiceChess;
pub use roll::{Choices, Roll};
pub use rule::{ParseRuleError, Rule};
#[cfg(feature = "rand")]
pub use seeded::SeededDice;
