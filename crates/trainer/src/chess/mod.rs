//! Chess: training the evaluation, and measuring it.

mod fit;
pub(crate) mod scale;
mod self_play;
pub(crate) mod train;
