//! The native half of the Python package `rookroll`: names, types and conversions.
#![cfg(feature = "extension")]
#![allow(
    unexpected_cfgs,
    reason = "`#[pymethods]` expands to a list of systems, some of which only newer compilers know"
)]

mod arrays;
mod board;
mod engine;
mod errors;
mod game;
mod interrupt;
mod moves;
mod piece;
mod read;
mod review;
mod values;

/// The parts of `rookroll` that are written in Rust. Import them from there.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::encode,
        board::{Board, Dice, LegalMoves},
        engine::{Engines, rollout},
        game::{ChildNode, Game, GameNode},
        moves::Move,
        piece::Piece,
        read::{ArrowBatch, Excerpt, GameFeed, PositionFeed, Query, TableFeed, TablePlan},
        review::review,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const PLANES: usize = rookroll_query::planes::PLANES;
    #[pymodule_export]
    const ACTIONS: usize = rookroll_query::planes::ACTIONS;
}
