//! Tags and tokens as programs write them, which the fast path plays and `skip` passes over.

pub(super) mod tags;
pub(super) mod tokens;
