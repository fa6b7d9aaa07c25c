#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod capture;
mod dice;
mod error;
mod face;
mod generate;
mod perft;
mod ply;
mod position;
mod roll;
mod rule;
#[cfg(feature = "rand")]
mod seeded;
#[cfg(feature = "serde")]
mod serde_faces;
mod setup;
mod three;
mod turn;
mod two;

pub use capture::Rolls;
pub use dice::{Dice, ParseDiceError};
pub use error::DiceError;
pub use face::{Face, Faces, FacesIter, ParseFaceError};
#[cfg(feature = "alloc")]
pub use ply::PlayPly;
pub use ply::Rolling;
pub use position::DiceChess;
pub use roll::{Choices, Roll};
pub use rule::{ParseRuleError, Rule};
#[cfg(feature = "rand")]
pub use seeded::SeededDice;
pub use three::Waste;
pub use turn::Turn;
