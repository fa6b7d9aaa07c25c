//! The sessions, driven as a front end drives them.

mod analysis;
mod dice;
mod engine;
mod lessons;
mod manners;
mod play;
mod practice;
mod random_play;
mod several_dice;
mod whole_turns;

use rookroll_ai::Limits;
use rookroll_session::{Answer, Question};

/// A shallow answer, which is quick.
fn shallow(mut question: Question, depth: u32) -> Answer {
    question.limits = Limits::depth(depth);
    question.ask(drop)
}

/// The value, after a trip through JSON.
fn through_json<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}
