//! The native half of the Python package `rookroll`: names, types and conversions.
#![cfg(feature = "extension")]
#![allow(
    unexpected_cfgs,
    reason = "`#[pymethods]` expands to a list of systems, some of which only newer compilers know"
)]

mod arrays;
mod board;
mod coach;
mod engine;
mod errors;
mod game;
mod interrupt;
mod library;
mod moves;
mod pictures;
mod piece;
mod program;
mod read;
mod review;
mod rules;
mod shared;
mod syzygy;
mod values;

/// The parts of `rookroll` that are written in Rust. Import them from there.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arrays::encode,
        board::{BaseBoard, Board, Dice, LegalMoves},
        coach::{Coaching, Drill, RepertoireCheck, Repertoires},
        engine::{Engines, rollout},
        game::{ChildNode, Game, GameNode},
        library::{DataFolder, Fetch, fetch_study, site_source},
        moves::Move,
        pictures::draw_piece,
        piece::Piece,
        program::run_program,
        read::{
            ArrowBatch, Excerpt, GameFeed, ImportFeed, PositionFeed, Query, Reply, TableFeed, TablePlan, count_games,
        },
        review::review,
        syzygy::Tables,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const HOW_TO_PASS_OVER: &str = crate::read::HOW_TO_PASS_OVER;
    #[pymodule_export]
    const INSIGHT_GAMES: usize = rookroll_coach::insights::GAMES;
    #[pymodule_export]
    const INSIGHT_NODES: u64 = rookroll_coach::insights::NODES;
    #[pymodule_export]
    const PLANES: usize = rookroll_query::planes::PLANES;
    #[pymodule_export]
    const ACTIONS: usize = rookroll_query::planes::ACTIONS;
}
