//! The engines' work. A [`Job`] says what to find, a [`Thinker`] does it with our engines, an outside one, a book or
//! endgame tables, and [`Finding`]s come back. The front end runs jobs where it likes: on a thread, or in a worker.
//!
//! ```
//! use rookroll_ai::Stop;
//! use rookroll_session::engine::{Finding, Job, Thinker};
//!
//! let job = Job::review(&"1. f3 e5 2. g4 Qh4# 0-1".parse()?, Some(1_000));
//! Thinker::default().run(job, Stop::new(), |finding| {
//!     if let Finding::Review(review) = finding {
//!         assert_eq!(review.white.worst_move, Some(3));
//!     }
//! });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assistant;
mod job;
mod lines;
#[cfg(feature = "uci")]
mod outside;
mod thinker;

pub use assistant::{Assistant, Order};
pub use job::{Finding, Job};
pub use lines::{EngineLine, Lines, TableVerdict};
pub use thinker::{EngineError, Thinker};
