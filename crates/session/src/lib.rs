#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod engine;
pub mod play;
pub mod practice;
pub mod review;
pub mod rules;
pub mod termination;
pub mod view;

mod advice;
mod danger;
mod line;
mod player;
mod question;
mod recorded;
mod refusal;
mod rolls;
mod sent_limits;
mod turn;

pub use advice::{Candidate, Verdict};
pub use danger::Danger;
pub use player::{ParseParticipantError, Participant};
pub use question::{Answer, Question, Ticket};
pub use recorded::numbered_line;
pub use refusal::{Refusal, sentence};
pub use rolls::{RollEffect, Rolls};
pub use rookroll_notation::TimeControl;
pub use turn::Situation;
