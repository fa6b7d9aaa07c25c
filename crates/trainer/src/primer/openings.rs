//! The first move of each side.

use rookroll_ai::{Rollout, RolloutLine};
use rookroll_core::{Move, Position};
use rookroll_dice::{DiceChess, Face, Rule};
use rookroll_notation::San;

use super::{Table, hundredths};

/// No other face has a move of its own in either side's first turn.
const FACES: [Face; 2] = [Face::Pawn, Face::Knight];
/// How many replies get a full rollout, after a short one of all.
const FINALISTS: usize = 3;

/// White's first moves under a rule, best first.
pub(super) struct FirstMoves {
    start: DiceChess,
    lines: Vec<RolloutLine>,
}

impl FirstMoves {
    pub(super) fn roll_out(rule: Rule, games: u32) -> Self {
        let start = DiceChess::new(rule);
        Self { start, lines: Rollout::new(games).moves(&start, &start.legal_moves(), |_| {}) }
    }

    fn of_face(&self, face: Face) -> impl Iterator<Item = &RolloutLine> {
        self.lines.iter().filter(move |line| !line.mv.is_pass() && line.mv.role() == face.role())
    }
}

pub(super) fn first_moves_table(rules: &[FirstMoves; 3]) -> Table {
    let mut table = Table::by_rule("White rolls", &Rule::ONE_DIE);
    for face in FACES {
        for place in 0..rules[0].of_face(face).count() {
            let cells = rules.iter().flat_map(|rule| rule.of_face(face).nth(place).map(|line| cell(&rule.start, line)));
            let name = if place == 0 { format!("**a {}**", face.role()) } else { String::new() };
            table.row(&name, cells);
        }
    }
    let otherwise = |rule: &FirstMoves| match rule.start.rule() {
        Rule::Pass => rule.lines.iter().filter(|line| line.mv.is_pass()).map(|line| cell(&rule.start, line)).collect(),
        Rule::Reroll => "roll again".to_owned(),
        _ => "as for a pawn".to_owned(),
    };
    table.row("**anything else**", rules.iter().map(otherwise));
    table
}

/// After White's best move for each roll, after a pass, and after the favourite move of chess players.
pub(super) fn replies_table(rules: &[FirstMoves; 3], games: u32) -> Table {
    let mut table = Table::new(&["rule", "after", "Black rolls a pawn", "next best", "a knight", "next best"]);
    for rule in rules {
        let start = &rule.start;
        let mut firsts: Vec<Move> =
            FACES.iter().flat_map(|&face| rule.of_face(face).next()).map(|line| line.mv).collect();
        let others = start.parse_uci("e2e4").into_iter().chain([Move::PASS]);
        firsts.extend(others.filter(|&mv| start.is_legal(mv) && !firsts.contains(&mv)).collect::<Vec<_>>());
        for first in firsts {
            let position = start.after_unchecked(first);
            let replies = FACES.into_iter().flat_map(|face| best_replies(&position, face, games).into_iter().take(2));
            let cells = [name(start, first)].into_iter().chain(replies.map(|line| cell(&position, &line)));
            table.row(&format!("`{}`", start.rule()), cells);
        }
    }
    table
}

fn best_replies(position: &DiceChess, face: Face, games: u32) -> Vec<RolloutLine> {
    // On dice of its own, or the finalists' scores would hold the good fortune that got them picked.
    let mut screening = Rollout::new(games / 10);
    screening.seed = 1;
    let screened = screening.moves(position, &position.choices(face), |_| {});
    let finalists: Vec<Move> = screened.iter().take(FINALISTS).map(|line| line.mv).collect();
    Rollout::new(games).moves(position, &finalists, |_| {})
}

fn name(position: &DiceChess, mv: Move) -> String {
    if mv.is_pass() { "pass".to_owned() } else { San::new(position, mv).to_string() }
}

fn cell(position: &DiceChess, line: &RolloutLine) -> String {
    format!("{} {}", name(position, line.mv), hundredths(&line.score))
}
