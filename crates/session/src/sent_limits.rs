//! The limits of a [`Question`](crate::Question), as serde carries them.

use std::time::Duration;

use rookroll_ai::{Clock, Limits};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
struct Sent {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<Duration>,
    /// What remains, and the increment.
    clock: Option<[Duration; 2]>,
    lines: usize,
}

pub(crate) fn serialize<S: Serializer>(limits: &Limits, serializer: S) -> Result<S::Ok, S::Error> {
    let clock = limits.clock.map(|clock| [clock.remaining, clock.increment]);
    Sent { depth: limits.depth, nodes: limits.nodes, time: limits.time, clock, lines: limits.lines }
        .serialize(serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Limits, D::Error> {
    let sent = Sent::deserialize(deserializer)?;
    let mut limits = Limits::default();
    limits.depth = sent.depth;
    limits.nodes = sent.nodes;
    limits.time = sent.time;
    limits.clock = sent.clock.map(|[remaining, increment]| Clock::new(remaining, increment));
    limits.lines = sent.lines;
    Ok(limits)
}
