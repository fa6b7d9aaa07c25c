#![doc = include_str!("../README.md")]
// What the trainer uses is `pub`, and out of reach without its feature.
#![cfg_attr(not(feature = "training"), allow(unreachable_pub))]

#[cfg(feature = "arena")]
pub mod arena;
pub mod review;
#[cfg(feature = "uci")]
pub mod uci;

mod budget;
mod chess;
mod curve;
#[cfg(feature = "dice")]
mod dice;
mod level;
mod limits;
mod math;
mod mean;
mod network;
mod parallel;
mod random;
mod report;
mod stop;
mod strength;

pub use chess::ChessEngine;
pub use curve::Curve;
#[cfg(feature = "dice")]
pub use dice::{DiceEngine, FaceReport, Network, Rollout, RolloutLine, Survey};
pub use level::{Level, ParseLevelError};
pub use limits::{Clock, Limits};
pub use mean::Mean;
#[cfg(feature = "dice")]
pub use network::file::NetworkError;
#[cfg(rookroll_supplied_networks)]
pub use network::shipped::supply_network;
pub use random::random_move;
pub use report::{Line, SearchReport};
pub use rookroll_core::Evaluation;
#[cfg(feature = "syzygy")]
pub use rookroll_syzygy as syzygy;
pub use stop::Stop;
pub use strength::{ParseStrengthError, Rating, RatingInDiceError, Strength};

/// The insides that the trainer shares with the engines. They may change in any release.
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training {
    pub use crate::chess::{evaluation as chess_evaluation, nnue, params::Params, policy};
    pub use crate::dice::{inputs as dice_inputs, node as dice_node, several as several_dice};
    pub use crate::math::logistic;
    pub use crate::network::layers;
}
