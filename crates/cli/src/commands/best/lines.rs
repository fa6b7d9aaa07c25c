//! The lines of one search.

use std::time::Duration;

use rookroll_ai::{Evaluation, Line, SearchReport};
use rookroll_core::{Move, Position};
use rookroll_notation::{AnyPosition, San};
use serde_json::{Value, json};

use super::Answer;
use crate::words::{self, percent, rounded};

pub(super) fn describe(position: &AnyPosition, report: &SearchReport) -> Answer {
    let mut text = String::new();
    let mut objects = Vec::new();
    let turn = |line: &Line| if position.dice().is_some() { line.moves().collect() } else { vec![line.mv] };
    let width = name_width(report.lines.iter().map(|line| name(position, &turn(line))));
    for line in &report.lines {
        let mut object = turn_object(position, &turn(line), line.score.into());
        text += &format!("{:<width$}{} scores {}", name(position, &turn(line)), position.turn(), percent(line.score));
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

/// The moves of a turn are joined by commas.
pub(super) fn turn_object(position: &impl Position, turn: &[Move], score: f64) -> Value {
    let uci = spelt(position, turn, |position, mv| position.uci(mv).to_string());
    let san = spelt(position, turn, |position, mv| San::new(position, mv).to_string());
    json!({"uci": uci.join(","), "san": san.join(","), "score": rounded(score)})
}

/// `e4 Nf3 Bc4`, or `pass`.
pub(super) fn name(position: &impl Position, turn: &[Move]) -> String {
    spelt(position, turn, words::choice).join(" ")
}

/// Of a column with these names.
pub(super) fn name_width(names: impl Iterator<Item = String>) -> usize {
    names.map(|name| name.len() + 1).fold(8, usize::max)
}

fn spelt<P: Position>(start: &P, turn: &[Move], spell: impl Fn(&P, Move) -> String) -> Vec<String> {
    let positions =
        turn.iter().scan(*start, |position, &mv| Some(std::mem::replace(position, position.after_unchecked(mv))));
    positions.zip(turn).map(|(position, &mv)| spell(&position, mv)).collect()
}

pub(super) fn effort(depth: u32, nodes: u64, elapsed: Duration) -> String {
    format!("Depth {depth}, {nodes} positions, {:.2} s.\n", elapsed.as_secs_f64())
}
