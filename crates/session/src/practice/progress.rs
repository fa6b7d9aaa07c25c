//! How far a run of practice has come.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::{Exercise, Kind, Score};

/// How each position has gone so far. It knows them by what they are, so it outlasts an edit of their file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub(super) standings: BTreeMap<String, Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Standing {
    Solved,
    /// It has to come back.
    Failed,
    SolvedLater,
    Skipped,
}

/// The solver knew a position, or did not. A schedule of repetitions learns from these.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recall {
    /// A whole puzzle or mistake, or one position of a repertoire's line.
    pub exercise: Exercise,
    /// Whether it took no wrong move and no help.
    pub is_right: bool,
}

impl Progress {
    /// The score of the positions that have been decided.
    #[must_use]
    pub fn score(&self) -> Score {
        let count = |wanted| self.standings.values().filter(|&&standing| standing == wanted).count();
        Score {
            tried: self.standings.len(),
            solved: count(Standing::Solved),
            solved_later: count(Standing::SolvedLater),
        }
    }
}

/// Gives each exercise of a run a name of its own.
#[derive(Default)]
pub(super) struct Namer {
    uses: HashMap<String, usize>,
}

impl Namer {
    pub(super) fn name(&mut self, exercise: &Exercise) -> String {
        let mut name = exercise.id();
        if exercise.kind == Kind::Repertoire {
            let moves = exercise.tree.line_after(exercise.start).filter_map(|id| exercise.tree.uci(id));
            name.extend(moves.map(|uci| format!(" {uci}")));
        }
        let uses = self.uses.entry(name.clone()).or_default();
        *uses += 1;
        if *uses > 1 { format!("{name} #{uses}") } else { name }
    }
}
