//! The form in which an exercise is kept.

use rookroll_core::Position;
use rookroll_dice::{Face, Turn};
use rookroll_notation::GameTree;
use serde::{Deserialize, Serialize};

use super::{Exercise, Kind};
use crate::Situation;

/// Later releases must go on reading it.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    kind: Kind,
    pgn: String,
    ply: usize,
    /// Of one die.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    roll: Option<Face>,
    /// Of several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dice: Vec<Face>,
    /// Each turn's moves in UCI form, joined by commas.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    avoid: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_open: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mate_in: Option<u32>,
}

impl From<Exercise> for Stored {
    fn from(exercise: Exercise) -> Self {
        let in_uci = |moves: &Turn| {
            let moves: Vec<String> = moves.iter().map(|&mv| exercise.position().uci(mv).to_string()).collect();
            moves.join(",")
        };
        let is_one_die = exercise.rolls.len() == 1;
        Self {
            kind: exercise.kind,
            pgn: exercise.tree.to_string(),
            ply: exercise.tree[exercise.start].ply(),
            roll: exercise.rolls.first().copied().filter(|_| is_one_die),
            dice: if is_one_die { Vec::new() } else { exercise.rolls.clone() },
            avoid: exercise.avoid.iter().map(in_uci).collect(),
            is_open: exercise.is_open,
            mate_in: exercise.mate_in,
        }
    }
}

impl TryFrom<Stored> for Exercise {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let tree = stored.pgn.parse::<GameTree>().map_err(|error| error.to_string())?;
        let start = tree.at_ply(stored.ply).ok_or("the exercise starts after its last move")?;
        let rolls: Vec<Face> = stored.roll.into_iter().chain(stored.dice).collect();
        let turn = Situation::new(tree[start].position(), &rolls);
        let avoid = stored.avoid.iter().filter_map(|moves| turn.read(moves).ok()).collect();
        Ok(Self {
            avoid,
            is_open: stored.is_open,
            mate_in: stored.mate_in,
            ..Self::new(stored.kind, tree, start, rolls)
        })
    }
}
