//! Chess: training the evaluation, and measuring it.

mod example;
mod lesson;
pub(crate) mod scale;
mod self_play;
pub(crate) mod train;
