//! The engine's searches with two or three dice.

use rookroll_core::cpu::dispatch;
use rookroll_core::{Move, Position};
use rookroll_dice::{DiceChess, Rule, Turn};

use super::several::{Breadth, Deepening, Root, final_value};
use super::{DiceEngine, FaceReport, Survey, one_face};
use crate::budget::Budget;
use crate::{Level, Limits, SearchReport, math};

impl DiceEngine {
    pub(super) fn search_rolled(
        &mut self,
        rolled: &DiceChess,
        limits: &Limits,
        progress: &mut dyn FnMut(&SearchReport),
    ) -> SearchReport {
        let mut first = rolled.legal_moves();
        limits.restrict(&mut first);
        let mut report = SearchReport::default();
        if first.is_empty() {
            return report;
        }
        let (depth, error) = self.handicap();
        let limits = Limits { depth: limits.depth.into_iter().chain(depth).min(), ..limits.clone() };
        let salt = self.salt(rolled);
        // A move is misjudged alike in every turn that holds it.
        let misjudge = |turn: &[Move]| {
            let sum: f32 = turn.iter().map(|mv| math::noise(salt ^ u64::from(mv.to_bits()))).sum();
            error * sum / (turn.len() as f32).sqrt()
        };
        let breadth = if error > 0.0 { Breadth::Full } else { Breadth::Wide };
        let root = Root::new(*rolled, &first, limits.lines, breadth);
        self.deepen_turns(rolled.rule(), vec![root], &limits, &mut |roots, depth, budget| {
            let mut root = roots[0].clone();
            root.misjudge(misjudge);
            report = report_of(&root, depth, budget);
            progress(&report);
        });
        report
    }

    pub(super) fn compare_rolled(&mut self, rolled: &DiceChess, turns: &[Vec<Move>], limits: &Limits) -> SearchReport {
        let is_whole = |turn: &Turn| rolled.after_turn(turn).is_ok();
        let turns: Vec<Turn> = turns.iter().filter_map(|moves| Turn::from_moves(moves)).filter(is_whole).collect();
        let mut report = SearchReport::default();
        if turns.is_empty() {
            return report;
        }
        if let Some(face) = one_face(rolled) {
            let limits =
                Limits { moves: turns.iter().map(|turn| turn[0]).collect(), lines: turns.len(), ..limits.clone() };
            let level = std::mem::replace(&mut self.level, Level::Full);
            report = self.search_face(&rolled.without_dice(), face, &limits, &mut |_| {});
            self.level = level;
        } else {
            let on_depth = &mut |roots: &[Root], depth, budget: &Budget| report = report_of(&roots[0], depth, budget);
            self.deepen_turns(rolled.rule(), vec![Root::of_turns(*rolled, &turns)], limits, on_depth);
        }
        report
    }

    pub(super) fn survey_rolls(
        &mut self,
        position: &DiceChess,
        limits: &Limits,
        progress: &mut dyn FnMut(&Survey),
    ) -> Survey {
        let mut survey = Survey::default();
        let rolls = position.rule().rolls().iter().filter_map(|&roll| position.with_dice(roll).ok());
        let rolled: Vec<DiceChess> = if position.is_within_turn() { vec![*position] } else { rolls.collect() };
        if rolled.first().is_none_or(|rolled| rolled.legal_moves().is_empty()) {
            survey.score = final_value(position).unwrap_or(0.0);
            return survey;
        }
        let root = |rolled: &DiceChess| Root::new(*rolled, &rolled.legal_moves(), limits.lines, Breadth::Narrow);
        let report = |root: &Root| {
            let roll = root.roll();
            let chance = if position.is_within_turn() { 1.0 } else { roll.chance() };
            let mut lines = root.lines().into_iter();
            Some(FaceReport { roll, face: roll.iter().next()?, chance, best: lines.next()?, others: lines.collect() })
        };
        self.deepen_turns(position.rule(), rolled.iter().map(root).collect(), limits, &mut |roots, depth, budget| {
            // An average over rolls that were searched to different depths would be skewed.
            if depth == 1 || !budget.is_spent() {
                survey.faces = roots.iter().filter_map(report).collect();
                survey.score = survey.faces.iter().map(|roll| roll.chance * roll.best.score).sum::<f32>().min(1.0);
                survey.depth = depth;
            }
            survey.nodes = budget.nodes;
            survey.elapsed = budget.elapsed();
            progress(&survey);
        });
        survey
    }

    fn deepen_turns(
        &mut self,
        rule: Rule,
        roots: Vec<Root>,
        limits: &Limits,
        on_depth: &mut dyn FnMut(&[Root], u32, &Budget),
    ) {
        let network = self.network(rule);
        dispatch(Deepening { layers: &network.0, table: &mut self.table, roots, limits, on_depth });
    }
}

fn report_of(root: &Root, depth: u32, budget: &Budget) -> SearchReport {
    let depth = (depth - u32::from(budget.is_spent())).max(1);
    SearchReport { lines: root.lines(), depth, nodes: budget.nodes, elapsed: budget.elapsed() }
}
