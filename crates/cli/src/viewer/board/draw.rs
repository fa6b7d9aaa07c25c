//! What the analysis board shows.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Rect};
use rookroll_ai::{Curve, Evaluation};
use rookroll_core::{Color, Position};
use rookroll_notation::NodeId;
use rookroll_render::caption;
use rookroll_session::RollEffect;

use super::Board;
use super::keys::HELP;
use crate::tui::board::LABELS;
use crate::tui::die;
use crate::tui::layout::{Layout, Scene};
use crate::tui::look::{ALARM, BOLD, FAINT};
use crate::tui::text::{below, indent, put, put_keys, put_wrapped, row, width};
use crate::words::whole_percent;

impl Board {
    pub(super) fn draw_all(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        let layout = Layout::fit(buffer, self.look)?;
        let tree = self.analysis.record();
        let at = self.analysis.at();
        let diagram = self.diagram();
        let clocks = Color::ALL.map(|color| caption::time_left(tree, at, color));
        let marks = self.console.pointer.marks(Some(self.analysis.turn()));
        let edited = self.analysis.is_changed().then(|| "not saved".to_owned());
        let corner: Vec<String> =
            edited.into_iter().chain(self.number.map(|number| format!("game {number}"))).collect();
        layout.draw(buffer, &Scene { tree, at, diagram: &diagram, marks, clocks }, &corner.join(" · "), self.look);
        if let Some(score) = self.score() {
            layout.draw_score(buffer, score, self.bottom, self.look);
        }
        self.draw_panel(buffer, layout.panel);
        let cursor = self.draw_foot(buffer, &layout);
        self.help.draw(buffer, HELP, None);
        cursor
    }

    /// White's expected points, by the engine or else by the record.
    fn score(&self) -> Option<f32> {
        let node = &self.analysis.record()[self.analysis.at()];
        if self.engine.assistant.is_on() {
            let searched = self.engine.assistant.lines().map(|lines| lines.score);
            return node.position().outcome().map(|outcome| outcome.points(Color::White)).or(searched);
        }
        Some(match node.notes.eval()?.advantage {
            Evaluation::Mate(0) => node.position().turn().pick(0.0, 1.0),
            evaluation => Curve::Engine.score(evaluation),
        })
    }

    fn status(&self) -> String {
        let tree = self.analysis.record();
        let at = self.analysis.at();
        let ending = caption::ending(tree).filter(|_| at == tree.end() && self.fault.is_none());
        let check = tree[at].position().is_check().then(|| "check".to_owned());
        let facts = [
            Some(if at == NodeId::ROOT { "Start".to_owned() } else { caption::numbered_move(tree, at) }),
            caption::evaluation(tree, at),
            ending.or(tree.outcome(at).map(|outcome| outcome.to_string())).or(check),
            self.analysis.line_above().map(|_| "↑ leaves the variation".to_owned()),
            self.analysis.variation().map(|id| format!("↓ {}", caption::numbered_move(tree, id))),
            self.analysis
                .turn()
                .roll()
                .filter(|roll| roll.effect == RollEffect::Pass)
                .map(|_| "Enter passes".to_owned()),
            self.next_step.map(|_| format!("autoplay, {:.1} s a move", self.pace.as_secs_f32())),
            self.engine
                .assistant
                .review_progress()
                .map(|share| format!("reviewing, {} (r stops)", whole_percent(share))),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn draw_panel(&mut self, buffer: &mut Buffer, mut panel: Rect) {
        let tree = self.analysis.record();
        let turn = self.analysis.turn();
        if turn.roll().is_some() {
            panel = die::draw_turn(buffer, panel, turn, self.look);
        } else if turn.position().dice().is_some() {
            panel = die::draw_recorded(buffer, panel, tree, self.analysis.at(), self.look);
        }
        panel = self.engine.draw(buffer, panel, turn);
        let result = tree.result().as_str().trim_matches('*');
        let ending = self.fault.clone().or_else(|| caption::ending(tree).map(|ending| format!("{result} {ending}")));
        if tree.end() == NodeId::ROOT && tree[NodeId::ROOT].notes.is_empty() && ending.is_none() {
            put_wrapped(buffer, panel, "No moves yet. Click or drag a piece, or press m to type a move.", FAINT);
        }
        self.moves.draw(buffer, panel, tree, self.analysis.at(), ending.as_deref());
    }

    fn draw_foot(&mut self, buffer: &mut Buffer, layout: &Layout) -> Option<Cell> {
        let message = Some(self.console.message.clone()).filter(|(words, _)| !words.is_empty());
        if self.prompt.is_some() || self.console.pointer.is_promoting() {
            let (question, keys) = self.prompt.as_ref().map(|prompt| self.wording(prompt)).unwrap_or_default();
            return self.console.draw(buffer, layout, &message.unwrap_or((self.status(), BOLD)), &question, keys);
        }
        self.console.pointer.grid = layout.grid;
        let foot = indent(layout.foot, LABELS);
        put(buffer, row(foot, 0), &self.status(), BOLD);
        let (words, style) = message.or(self.fault.clone().map(|fault| (fault, ALARM))).unwrap_or_default();
        put_wrapped(buffer, below(foot, 1), &words, style);
        // A long message takes the place of the keys.
        if width(&words) <= foot.width {
            let is_dice = self.analysis.turn().position().dice().is_some();
            let keys = [
                Some(("←→", "step")),
                is_dice.then_some(("1-6", "roll")),
                Some(("m", "move")),
                Some(("e", "engine")),
                Some(if self.analysis.is_changed() { ("s", "save") } else { ("r", "review") }),
                Some(("?", "help")),
                Some(("q", "quit")),
                self.number.map(|_| ("Esc", "games")),
            ];
            put_keys(buffer, row(foot, 2), &keys.into_iter().flatten().collect::<Vec<_>>());
        }
        None
    }
}
