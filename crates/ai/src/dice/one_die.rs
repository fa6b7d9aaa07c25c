//! The engine's searches with one die.

use rookroll_core::cpu::{Cpu, Task, dispatch};
use rookroll_core::{Move, Position, Role};
use rookroll_dice::{DiceChess, Face};

use super::node::Node;
use super::race::{self, Race};
use super::root::Root;
use super::search::Search;
use super::{DiceEngine, FaceReport, Network, Survey, most_depth};
use crate::budget::Budget;
use crate::{Evaluation, Limits, SearchReport, math};

impl DiceEngine {
    pub(super) fn search_face(
        &mut self,
        position: &DiceChess,
        face: Face,
        limits: &Limits,
        progress: &mut dyn FnMut(&SearchReport),
    ) -> SearchReport {
        let mut moves = position.choices(face);
        limits.restrict(&mut moves);
        let mut report = SearchReport::default();
        if moves.is_empty() {
            return report;
        }
        let (depth, error) = self.handicap();
        let mut limits = limits.clone();
        limits.depth = limits.depth.into_iter().chain(depth).min();
        // Nobody overlooks the king.
        let takes_king = |mv: Move| position.captured(mv) == Some(Role::King);
        let salt = self.salt(position);
        let misjudge =
            |mv: Move| if takes_king(mv) { 9.0 } else { error * math::noise(salt ^ u64::from(mv.to_bits())) };
        let roots = vec![Root::new(&moves, limits.lines)];
        let is_open_ended = limits.depth.is_none() && limits.mate.is_none();
        let has_trials = is_open_ended && position.board().occupied().len() >= race::LEAST_MEN;
        self.deepen(position, roots, has_trials, &limits, &mut |roots, depth, budget| {
            let mut root = roots[0].clone();
            root.misjudge(misjudge);
            report = SearchReport { lines: root.lines(), depth, nodes: budget.nodes, elapsed: budget.elapsed() };
            if report.best_move().is_some_and(takes_king) {
                report.lines[0].evaluation = Evaluation::Mate(1);
            }
            progress(&report);
        });
        report
    }

    pub(super) fn survey_faces(
        &mut self,
        position: &DiceChess,
        limits: &Limits,
        progress: &mut dyn FnMut(&Survey),
    ) -> Survey {
        let mut survey = Survey::default();
        if position.is_king_captured() {
            return survey;
        }
        let faces = position.standing_faces();
        let roots = faces.iter().map(|face| Root::new(&position.choices(face), limits.lines)).collect();
        self.deepen(position, roots, false, limits, &mut |roots, depth, budget| {
            // An average over faces that were searched to different depths would be skewed.
            if !budget.is_spent() {
                let report = |(face, root): (Face, &Root)| {
                    let mut lines = root.lines().into_iter();
                    Some(FaceReport {
                        roll: face.into(),
                        face,
                        chance: position.chance(face),
                        best: lines.next()?,
                        others: lines.collect(),
                    })
                };
                survey.faces = faces.iter().zip(roots).filter_map(report).collect();
                survey.score = survey.faces.iter().map(|face| face.best.score).sum::<f32>() / faces.len() as f32;
                survey.depth = depth;
            }
            (survey.nodes, survey.elapsed) = (budget.nodes, budget.elapsed());
            progress(&survey);
        });
        survey
    }

    fn deepen(
        &mut self,
        position: &DiceChess,
        roots: Vec<Root>,
        has_trials: bool,
        limits: &Limits,
        on_depth: OnDepth<'_>,
    ) {
        let network = self.network(position.rule());
        dispatch(Deepening { engine: self, network: &network, position, roots, has_trials, limits, on_depth });
    }
}

/// It gets the depth that has been finished.
type OnDepth<'a> = &'a mut dyn FnMut(&[Root], u32, &Budget);

pub(super) struct Deepening<'a, 'b> {
    pub(super) engine: &'a mut DiceEngine,
    pub(super) network: &'a Network,
    pub(super) position: &'a DiceChess,
    pub(super) roots: Vec<Root>,
    /// Whether the one root goes on as a race.
    pub(super) has_trials: bool,
    pub(super) limits: &'a Limits,
    pub(super) on_depth: OnDepth<'b>,
}

impl Task for Deepening<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(mut self, cpu: C) {
        let layers = &*self.network.0;
        let limits = self.limits;
        let node = Node::new(layers, *self.position);
        let mut search = Search::new(cpu, layers, &mut self.engine.table, self.engine.filter, Budget::new(limits));
        let is_timed = limits.time.is_some() || limits.clock.is_some();
        let mut report = |roots: &[Root], depth: u32, budget: &mut Budget| {
            (self.on_depth)(roots, depth, budget);
            // When time counts, a choice that is made need not be valued more exactly.
            let is_made = is_timed && depth >= 3 && matches!(roots, [root] if root.is_decided());
            !is_made && budget.allows_deeper(0.5)
        };
        for depth in 1..=most_depth(limits) {
            if self.has_trials && depth == race::FIRST_DEPTH {
                return Race::new(&self.roots[0]).run(&mut search, &node, &mut report);
            }
            for root in &mut self.roots {
                root.deepen(&mut search, &node, depth);
            }
            let finished = depth - u32::from(search.budget.is_spent());
            if !report(&self.roots, finished, &mut search.budget) {
                break;
            }
        }
    }
}
