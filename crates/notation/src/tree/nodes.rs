//! The memory of a tree.

use std::ops::{Deref, DerefMut};

use super::Node;

/// A `Vec` that is copied and freed by code in this crate. A plain one would have those loops compiled into every
/// crate that holds a tree.
#[derive(Debug)]
pub(super) struct Nodes(pub(super) Vec<Node>);

impl Clone for Nodes {
    #[inline(never)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl Drop for Nodes {
    #[inline(never)]
    fn drop(&mut self) {
        self.0.clear();
    }
}

impl Deref for Nodes {
    type Target = Vec<Node>;

    #[inline(always)]
    fn deref(&self) -> &Vec<Node> {
        &self.0
    }
}

impl DerefMut for Nodes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<Node> {
        &mut self.0
    }
}
