//! A position one turn deep, as a trial sees it.

use rookroll_core::cpu::Cpu;
use rookroll_core::{Move, MoveList};
use rookroll_dice::{Face, Faces};

use super::history::{Context, History};
use super::node::{Node, final_value};
use super::search::Search;

/// A quiet move is not valued if its history puts it so many points behind the best.
const MARGIN: f32 = 0.015;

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

/// Values positions for the trials of one race.
pub(super) struct Lookout {
    history: History,
    /// The quiet moves that have been valued for a face, by their entries in the history.
    seen: Vec<(usize, f32)>,
    /// The quiet moves that have an entry already, each with its place and its merit.
    familiar: Vec<(Move, usize, f32)>,
}

impl Lookout {
    pub(super) fn new() -> Self {
        Self { history: History::new(), seen: Vec::new(), familiar: Vec::new() }
    }

    /// A thorough outlook values every move, whatever its history.
    pub(super) fn outlook<C: Cpu>(&mut self, search: &mut Search<'_, C>, node: &Node, is_thorough: bool) -> Outlook {
        let cpu = search.cpu;
        let margin = if is_thorough { f32::INFINITY } else { MARGIN };
        cpu.enter(
            #[inline(always)]
            || {
                let position = &node.position;
                if let Some(value) = final_value(position) {
                    return Outlook { value, standing: Faces::NONE, choices: [None; 6] };
                }
                let context = Context::of(cpu, position);
                let standing = position.standing_faces();
                let open = standing & !position.winning_faces(cpu);
                let mut choices = [None; 6];
                let mut sum = (standing.len() - open.len()) as f32;
                for face in open {
                    let two_best = self.two_best(search, node, face, &context, margin);
                    sum += two_best[0].1;
                    choices[face.index()] = Some(two_best);
                }
                Outlook { value: sum / standing.len() as f32, standing, choices }
            },
        )
    }

    #[inline(always)]
    fn two_best<C: Cpu>(
        &mut self,
        search: &mut Search<'_, C>,
        node: &Node,
        face: Face,
        context: &Context,
        margin: f32,
    ) -> TwoBest {
        let mut moves = MoveList::new();
        node.position.list_choices(search.cpu, face, &mut moves);
        let mut two_best = [(Move::PASS, -1.0); 2];
        self.seen.clear();
        self.familiar.clear();
        for &mv in &moves {
            let slot = context.slot(mv);
            if let Some((slot, merit)) = slot.and_then(|slot| Some((slot, self.history.get(slot)?))) {
                self.familiar.push((mv, slot, merit));
            } else {
                let value = search.impression(node, mv);
                admit(&mut two_best, mv, value);
                self.seen.extend(slot.map(|slot| (slot, value)));
            }
        }
        self.familiar.sort_by(|a, b| b.2.total_cmp(&a.2));
        // What a usual move is worth here, going by the most hopeful of those that have been valued.
        let mut usual: Option<f32> = None;
        for &(mv, slot, merit) in &self.familiar {
            if usual.is_some_and(|usual| usual + merit + margin < two_best[0].1) {
                break;
            }
            let value = search.impression(node, mv);
            admit(&mut two_best, mv, value);
            self.seen.push((slot, value));
            usual = Some(usual.map_or(value - merit, |usual| usual.max(value - merit)));
        }
        self.history.learn(&self.seen);
        two_best
    }
}

#[inline(always)]
fn admit(two_best: &mut TwoBest, mv: Move, value: f32) {
    if value > two_best[0].1 {
        *two_best = [(mv, value), two_best[0]];
    } else if value > two_best[1].1 {
        two_best[1] = (mv, value);
    }
}
