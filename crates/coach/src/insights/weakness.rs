//! The kinds of mistake, and what each has cost.

use std::collections::BTreeMap;

use rookroll_ai::review::{Flaw, FlawKind};
use rookroll_core::{Position, Role};
use serde::{Serialize, Serializer};

use super::game::OwnMove;
use super::{Example, Motif, PlayedGame, rounded};

/// A mistake is a habit only if it was made so often, and in so many games.
const FEWEST_TIMES: usize = 3;
const FEWEST_GAMES: usize = 2;

/// What goes wrong. In JSON it is its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A move has this flaw.
    Flaw(FlawKind),
    /// A game is lost on time. That costs what its last position was worth.
    Time,
}

impl Kind {
    /// The flaw's name, or `time`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flaw(flaw) => flaw.name(),
            Self::Time => "time",
        }
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// One kind of mistake, over all the reviewed games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Weakness {
    /// What goes wrong.
    pub kind: Kind,
    /// The expected points that it lost. No game counts for more than its one point.
    pub cost: f32,
    /// How many times it happened.
    pub count: usize,
    /// In how many games.
    pub games: usize,
    /// How many of those times each tactic was at work.
    pub motifs: BTreeMap<Motif, usize>,
    /// The most costly few, each from another game.
    pub examples: Vec<Example>,
}

impl Weakness {
    pub(super) fn is_habit(&self) -> bool {
        self.count >= FEWEST_TIMES && self.games >= FEWEST_GAMES
    }

    fn new(kind: Kind) -> Self {
        Self { kind, cost: 0.0, count: 0, games: 0, motifs: BTreeMap::new(), examples: Vec::new() }
    }

    /// Takes in all its cases in one game.
    fn add(&mut self, games: &[PlayedGame], index: usize, cases: &[Case]) {
        self.cost += cases.iter().map(|case| case.cost).sum::<f32>().min(1.0);
        self.count += cases.len();
        self.games += 1;
        for motif in cases.iter().filter_map(|case| case.motif) {
            *self.motifs.entry(motif).or_default() += 1;
        }
        let worst = cases.iter().max_by(|a, b| a.cost.total_cmp(&b.cost));
        self.examples.extend(worst.map(|case| Example::new(games, index, case.ply, case.cost)));
    }
}

/// One time that something went wrong.
struct Case {
    ply: usize,
    cost: f32,
    motif: Option<Motif>,
}

/// Every kind that occurs, the most costly first.
pub(super) fn all(games: &[PlayedGame]) -> Vec<Weakness> {
    let mut by_kind: BTreeMap<Kind, Weakness> = BTreeMap::new();
    for (index, game) in games.iter().enumerate() {
        for (kind, cases) in cases(game) {
            by_kind.entry(kind).or_insert_with(|| Weakness::new(kind)).add(games, index, &cases);
        }
    }
    let finish = |weakness: Weakness| Weakness {
        cost: rounded(weakness.cost),
        examples: Example::choose(weakness.examples),
        ..weakness
    };
    let mut all: Vec<Weakness> = by_kind.into_values().map(finish).collect();
    all.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    all
}

fn cases(game: &PlayedGame) -> BTreeMap<Kind, Vec<Case>> {
    let mut cases: BTreeMap<Kind, Vec<Case>> = BTreeMap::new();
    for own in game.own_moves() {
        if let Some(flaw) = own.reviewed.flaw {
            let case = Case { ply: own.ply, cost: own.reviewed.loss, motif: motif(own) };
            cases.entry(Kind::Flaw(flaw)).or_default().push(case);
        }
    }
    if let Some(review) = game.own_review().filter(|_| game.is_lost_on_time()) {
        let ply = review.moves.len();
        cases.insert(Kind::Time, vec![Case { ply, cost: game.own_score(review.score_at(ply)), motif: None }]);
    }
    cases
}

/// A tactic that was missed is in the best line, and one that was allowed in the refutation.
fn motif(own: OwnMove<'_>) -> Option<Motif> {
    let reviewed = own.reviewed;
    let motif = match reviewed.detail? {
        Flaw::Risks(threat) => return (threat.role == Role::King).then_some(Motif::OpenKing),
        Flaw::MissesMate { .. } | Flaw::MissesMaterial { .. } => {
            Motif::of_line(own.before.chess()?, &reviewed.best_moves(own.before))?
        }
        Flaw::AllowsMate { .. } | Flaw::LosesMaterial { .. } => {
            let after = own.before.after_unchecked(own.before.resolve(reviewed.uci).ok()?);
            Motif::of_line(after.chess()?, &reviewed.refutation_moves(&after))?
        }
        _ => return None,
    };
    // A line that mates may be cut off before the mate, and win a piece on its way.
    let is_about_mate = matches!(reviewed.flaw, Some(FlawKind::AllowsMate | FlawKind::MissesMate));
    (is_about_mate == (motif == Motif::BackRank)).then_some(motif)
}
