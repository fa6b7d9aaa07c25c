//! Dice Chess: training the networks, and measuring them.

pub(crate) mod endings;
pub(crate) mod review;
mod self_play;
pub(crate) mod train;
