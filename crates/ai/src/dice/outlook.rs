//! A position one turn deep, as a trial sees it.

use std::collections::HashMap;

use rookroll_core::cpu::Cpu;
use rookroll_core::{Move, MoveList, Position};
use rookroll_dice::{Face, Faces};

use super::node::{Node, Rolls, final_value};
use super::search::Search;

/// A lookout keeps no more outlooks than this, which take about 4 MB. The first that it meets come up most often.
const MOST_KEPT: usize = 28_000;

/// A face's two best-looking moves, with their values. If there is no second, its value is below 0.
pub(super) type TwoBest = [(Move, f32); 2];

#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// The mover's expected points.
    pub(super) value: f32,
    pub(super) standing: Faces,
    /// For each face that stands and does not take the king.
    pub(super) choices: [Option<TwoBest>; 6],
}

/// Values positions for the trials of one race. Many trials start alike, so it remembers them.
#[derive(Default)]
pub(super) struct Lookout {
    /// By the position's key and its move clock.
    kept: HashMap<(u64, u32), Outlook>,
}

impl Lookout {
    pub(super) fn outlook<C: Cpu>(&mut self, search: &mut Search<'_, C>, node: &Node) -> Outlook {
        search.budget.tick();
        let key = (node.position.key(), node.position.halfmove_clock());
        if let Some(&outlook) = self.kept.get(&key) {
            return outlook;
        }
        let outlook = search.cpu.enter(
            #[inline(always)]
            || look(search, node),
        );
        if self.kept.len() < MOST_KEPT {
            self.kept.insert(key, outlook);
        }
        outlook
    }
}

/// It skips no move. One that is wrongly skipped would be so in trial after trial, and no average would mend that.
#[inline(always)]
fn look<C: Cpu>(search: &mut Search<'_, C>, node: &Node) -> Outlook {
    let position = &node.position;
    if let Some(value) = final_value(position) {
        return Outlook { value, standing: Faces::NONE, choices: [None; 6] };
    }
    let rolls = Rolls::new(search.cpu, position);
    let mut outlook = Outlook { value: rolls.winning, standing: position.standing_faces(), choices: [None; 6] };
    for &(face, chance) in rolls.cases() {
        let two_best = two_best(search.cpu, node, face, |mv| search.impression(node, mv));
        outlook.value += chance * two_best[0].1;
        for alike in rolls.alike(face) {
            outlook.choices[alike.index()] = Some(two_best);
        }
    }
    outlook
}

#[inline(always)]
pub(super) fn two_best(cpu: impl Cpu, node: &Node, face: Face, mut value_of: impl FnMut(Move) -> f32) -> TwoBest {
    let mut moves = MoveList::new();
    node.position.list_choices(cpu, face, &mut moves);
    let mut two_best = [(Move::PASS, -1.0); 2];
    for &mv in &moves {
        let value = value_of(mv);
        if value > two_best[0].1 {
            two_best = [(mv, value), two_best[0]];
        } else if value > two_best[1].1 {
            two_best[1] = (mv, value);
        }
    }
    two_best
}
