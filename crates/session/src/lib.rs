#![doc = include_str!("../README.md")]

pub mod play;
pub mod review;
pub mod rules;
pub mod termination;
pub mod view;

mod advice;
mod player;
mod question;
mod refusal;
mod time_control;
mod turn;

pub use advice::{Candidate, Danger, Verdict};
pub use player::{ParsePlayerError, Player};
pub use question::{Answer, Question, Ticket};
pub use refusal::Refusal;
pub use time_control::{ParseTimeControlError, TimeControl};
pub use turn::{Roll, RollEffect, Turn};
