//! White's best first turn for each roll of several dice.

use rookroll_ai::{DiceEngine, Limits, Rollout};
use rookroll_core::Position;
use rookroll_dice::{Dice, DiceChess, Rule};
use rookroll_notation::San;

use super::{Table, hundredths};

/// The turn comes from a search, and its score from a rollout. Rolls that allow the same turns share a row.
pub(super) fn table(rule: Rule, games: u32) -> Table {
    let start = DiceChess::new(rule);
    let mut groups: Vec<Vec<DiceChess>> = Vec::new();
    for rolled in rule.rolls().iter().filter_map(|&roll| start.with_dice(roll).ok()) {
        match groups.iter_mut().find(|group| group[0].turns() == rolled.turns()) {
            Some(group) => group.push(rolled),
            None => groups.push(vec![rolled]),
        }
    }
    let mut engine = DiceEngine::new();
    let limits = Limits::depth(if rule == Rule::Three { 3 } else { 5 });
    let mut table = Table::new(&["White rolls", "best turn", "White's score"]);
    for group in groups {
        let rolled = group[0];
        let turn: Vec<_> = engine.search(&rolled, Dice::NONE, &limits, |_| {}).lines[0].moves().collect();
        let score = Rollout::new(games).turns(&rolled, Dice::NONE, std::slice::from_ref(&turn), |_| {})[0].score;
        let mut position = rolled;
        let mut names = Vec::new();
        for mv in turn {
            names.push(if mv.is_pass() { "pass".to_owned() } else { San::new(&position, mv).to_string() });
            position = position.after_unchecked(mv);
        }
        let rolls: Vec<String> = group.iter().map(|rolled| letters(rolled.unspent())).collect();
        table.row(&rolls.join(", "), [names.join(" "), hundredths(&score)]);
    }
    table
}

fn letters(roll: Dice) -> String {
    roll.iter().map(|face| face.role().to_char().to_ascii_uppercase()).collect()
}
