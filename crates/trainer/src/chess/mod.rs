//! Chess: training the evaluation, and measuring it.

mod example;
pub(crate) mod scale;
mod self_play;
pub(crate) mod train;
