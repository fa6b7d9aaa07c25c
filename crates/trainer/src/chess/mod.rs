//! Chess: making data, training the evaluation, and measuring it.

mod lesson;
mod model;
mod openings;
pub(crate) mod policy;
mod record;
mod sample;
pub(crate) mod scale;
pub(crate) mod self_play;
mod targets;
pub(crate) mod train;
pub(crate) mod tune;
pub(crate) mod version;
mod weights;
