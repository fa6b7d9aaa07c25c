//! Dice Chess: training the networks, and measuring them.

pub(crate) mod endings;
pub(crate) mod review;
mod self_play;
mod several;
pub(crate) mod train;
