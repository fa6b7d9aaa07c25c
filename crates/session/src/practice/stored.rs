//! The form in which an exercise is kept.

use rookroll_core::{Position, UciMove};
use rookroll_dice::Face;
use rookroll_notation::GameTree;
use serde::{Deserialize, Serialize};

use super::{Exercise, Kind};

/// Later releases must go on reading it.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    kind: Kind,
    pgn: String,
    ply: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    roll: Option<Face>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    avoid: Vec<UciMove>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_open: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mate_in: Option<u32>,
}

impl From<Exercise> for Stored {
    fn from(exercise: Exercise) -> Self {
        Self {
            kind: exercise.kind,
            pgn: exercise.tree.to_string(),
            ply: exercise.tree[exercise.start].ply(),
            roll: exercise.roll,
            avoid: exercise.avoid.iter().map(|&mv| exercise.position().uci(mv)).collect(),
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
        let avoid = stored.avoid.iter().filter_map(|&uci| tree[start].position().resolve(uci).ok()).collect();
        Ok(Self {
            avoid,
            is_open: stored.is_open,
            mate_in: stored.mate_in,
            ..Self::new(stored.kind, tree, start, stored.roll)
        })
    }
}
