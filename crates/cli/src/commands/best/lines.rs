//! The lines of one search.

use std::time::Duration;

use rookroll_ai::{Evaluation, SearchReport};
use rookroll_core::{Move, Position};
use rookroll_notation::{AnyPosition, San};
use serde_json::{Value, json};

use super::Answer;
use crate::words::{self, percent, rounded};

pub(super) fn describe(position: &AnyPosition, report: &SearchReport) -> Answer {
    let mut text = String::new();
    let mut objects = Vec::new();
    for line in &report.lines {
        let mut object = move_object(position, line.mv, line.score.into());
        text += &format!("{:<8}{} scores {}", words::choice(position, line.mv), position.turn(), percent(line.score));
        if position.chess().is_some() {
            text += &format!(" ({})   {}", line.evaluation, words::numbered(position, line.moves()));
            object["pv"] = line.moves().map(|mv| position.uci(mv).to_string()).collect();
            match line.evaluation {
                Evaluation::Mate(moves) => object["mate"] = moves.into(),
                other => object["cp"] = other.centipawns().into(),
            }
        }
        text.push('\n');
        objects.push(object);
    }
    let mut object = objects.first().cloned().unwrap_or_default();
    object["depth"] = report.depth.into();
    object["nodes"] = report.nodes.into();
    if objects.len() > 1 {
        object["lines"] = objects.into();
    }
    Answer { text: text + &effort(report.depth, report.nodes, report.elapsed), object }
}

pub(super) fn move_object(position: &impl Position, mv: Move, score: f64) -> Value {
    json!({"uci": position.uci(mv).to_string(), "san": San::new(position, mv).to_string(), "score": rounded(score)})
}

pub(super) fn effort(depth: u32, nodes: u64, elapsed: Duration) -> String {
    format!("Depth {depth}, {nodes} positions, {:.2} s.\n", elapsed.as_secs_f64())
}
