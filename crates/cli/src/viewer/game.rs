//! Stepping through one game.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Cell, Rect};
use rookroll_ai::{Evaluation, Limits};
use rookroll_core::{Color, Position};
use rookroll_notation::{Advantage, GameTree, NodeId};
use rookroll_render::{Diagram, caption};
use rookroll_session::Question;

use crate::thinking::Thinking;
use crate::tui::board::{LABELS, Marks};
use crate::tui::layout::{Layout, Scene};
use crate::tui::look::{ALARM, BOLD, Look};
use crate::tui::moves::MoveList;
use crate::tui::text::{indent, put, put_keys, put_wrapped, row};
use crate::tui::{Input, Screen, die, help};

/// The engine rests after this long on one position.
const THINKING_TIME: Duration = Duration::from_secs(60);

const HELP: &[(&str, &str)] = &[
    ("→ ←  l h", "a move forward or back (or the wheel, or click a move)"),
    ("Home End  g G", "the start, and the end of the line"),
    ("PgDn PgUp", "ten moves forward or back"),
    ("↓  j", "enter a variation, or the next one"),
    ("↑  k", "leave the variation"),
    ("J K", "scroll the moves, to read a long comment"),
    ("Space", "autoplay; + and - change its speed"),
    ("f", "flip the board"),
    ("e", "the engine's line, or its best move for each face"),
    ("n p", "the next and the previous game of the file"),
    ("Esc  /", "the list of games, and its search"),
    ("q", "quit"),
];

pub(super) struct GameView {
    /// Its place in a file of many games.
    pub(super) number: Option<u64>,
    pub(super) shows_help: bool,
    tree: GameTree,
    fault: Option<String>,
    at: NodeId,
    bottom: Color,
    moves: MoveList,
    engine: Option<Thinking>,
    /// When autoplay takes its next step.
    next_step: Option<Instant>,
    pace: Duration,
    look: Look,
    is_done: bool,
}

impl GameView {
    pub(super) fn new(tree: GameTree, fault: Option<String>, look: Look) -> Self {
        Self {
            number: None,
            shows_help: false,
            tree,
            fault,
            at: NodeId::ROOT,
            bottom: Color::White,
            moves: MoveList::default(),
            engine: None,
            next_step: None,
            pace: Duration::from_secs(1),
            look,
            is_done: false,
        }
    }

    pub(super) fn go_to_ply(&mut self, ply: usize) {
        self.go(self.tree.main_line().take(ply).last());
    }

    pub(super) fn keep_settings_of(&mut self, other: &Self) {
        (self.bottom, self.pace) = (other.bottom, other.pace);
        self.engine = other.engine.as_ref().map(|_| self.think());
    }

    fn think(&self) -> Thinking {
        Thinking::start(Question::search(&self.tree, self.at, None, Limits::time(THINKING_TIME)))
    }

    fn go(&mut self, to: Option<NodeId>) {
        if let Some(to) = to.filter(|&to| to != self.at) {
            (self.at, self.moves.scroll) = (to, 0);
            self.engine = self.engine.take().map(|_| self.think());
        }
    }

    fn step(&mut self, plies: isize) {
        let count = plies.unsigned_abs();
        let to = if plies > 0 {
            self.tree.line_after(self.at).take(count).last()
        } else {
            self.tree.ancestors(self.at).skip(1).take(count).last()
        };
        self.go(to);
    }

    /// The next move that could have been played in place of this one, or else in place of the next.
    fn variation(&self) -> Option<NodeId> {
        let siblings = self.tree[self.at].parent().map_or(&[][..], |parent| self.tree[parent].children());
        let after_this = siblings.iter().skip_while(|&&id| id != self.at).nth(1);
        after_this.or(self.tree[self.at].children().get(1)).copied()
    }

    /// The move that this variation is an alternative to.
    fn line_above(&self) -> Option<NodeId> {
        let first_sibling = |id: NodeId| self.tree[self.tree[id].parent()?].next().filter(|&first| first != id);
        self.tree.ancestors(self.at).find_map(first_sibling)
    }

    /// White's expected points, by the engine or else by the record.
    fn score(&self) -> Option<f32> {
        let node = &self.tree[self.at];
        if let Some(engine) = &self.engine {
            let searched = engine.latest.as_ref().and_then(|answer| answer.score());
            let searched = searched.map(|score| node.position().turn().pick(score, 1.0 - score));
            return node.position().outcome().map(|outcome| outcome.points(Color::White)).or(searched);
        }
        Some(match node.notes.eval()?.advantage {
            Advantage::Centipawns(lead) => Evaluation::Centipawns(lead).score(),
            Advantage::Mate(0) => node.position().turn().pick(0.0, 1.0),
            Advantage::Mate(moves) => Evaluation::Mate(moves).score(),
        })
    }

    fn status(&self) -> String {
        let (tree, node) = (&self.tree, &self.tree[self.at]);
        let is_end = self.at == tree.end();
        let event = match tree.outcome(self.at) {
            _ if is_end && self.fault.is_none() && caption::ending(tree).is_some() => caption::ending(tree),
            Some(outcome) => Some(outcome.to_string()),
            None => node.position().is_check().then(|| "check".to_owned()),
        };
        let facts = [
            Some(if self.at == NodeId::ROOT { "Start".to_owned() } else { caption::numbered_move(tree, self.at) }),
            caption::evaluation(tree, self.at),
            event,
            self.line_above().map(|_| "↑ leaves the variation".to_owned()),
            self.variation().map(|id| format!("↓ {}", caption::numbered_move(tree, id))),
            self.next_step.map(|_| format!("autoplay, {:.1} s a move", self.pace.as_secs_f32())),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn draw_panel(&mut self, buffer: &mut Buffer, mut panel: Rect, diagram: &Diagram) {
        let node = &self.tree[self.at];
        if node.position().dice().is_some() {
            panel = die::draw_recorded(buffer, panel, diagram, self.look);
        }
        if let Some(engine) = &self.engine {
            panel = super::engine::draw(buffer, panel, node.position(), engine.latest.as_ref());
        }
        let result = self.tree.result().as_str().trim_matches('*');
        let ending =
            self.fault.clone().or_else(|| caption::ending(&self.tree).map(|ending| format!("{result} {ending}")));
        self.moves.draw(buffer, panel, &self.tree, self.at, ending.as_deref());
    }
}

impl Screen for GameView {
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Cell> {
        let layout = Layout::fit(buffer, self.look)?;
        let mut diagram = Diagram::at(&self.tree, self.at);
        diagram.bottom = self.bottom;
        let clocks = Color::ALL.map(|color| caption::time_left(&self.tree, self.at, color));
        let scene = Scene { tree: &self.tree, at: self.at, diagram: &diagram, marks: Marks::default(), clocks };
        layout.draw(buffer, &scene, &self.number.map_or(String::new(), |number| format!("game {number}")), self.look);
        if let Some(score) = self.score() {
            layout.draw_score(buffer, score, self.bottom, self.look);
        }
        self.draw_panel(buffer, layout.panel, &diagram);

        let foot = indent(layout.foot, LABELS);
        put(buffer, row(foot, 0), &self.status(), BOLD);
        if let Some(fault) = &self.fault {
            put_wrapped(buffer, row(foot, 1), fault, ALARM);
        }
        let keys = [
            ("←→", "step"),
            ("Space", "autoplay"),
            ("e", "engine"),
            ("f", "flip"),
            ("?", "help"),
            ("q", "quit"),
            ("Esc", "games"),
        ];
        put_keys(buffer, row(foot, 2), &keys[..keys.len() - usize::from(self.number.is_none())]);
        if self.shows_help {
            help::draw(buffer, HELP);
        }
        None
    }

    fn handle(&mut self, input: Input) {
        let before = self.at;
        match input {
            Input::Release(_) => {}
            _ if self.shows_help => self.shows_help = false,
            Input::Wheel(direction) => self.step(direction),
            Input::Press(at) => self.go(self.moves.move_at(at)),
            Input::Key(key) => match key {
                KeyCode::Right | KeyCode::Enter | KeyCode::Char('l') => self.step(1),
                KeyCode::Left | KeyCode::Char('h') => self.step(-1),
                KeyCode::PageDown => self.step(10),
                KeyCode::PageUp => self.step(-10),
                KeyCode::End | KeyCode::Char('G' | '$') => self.step(isize::MAX),
                KeyCode::Home | KeyCode::Char('g' | '0') => self.go(Some(NodeId::ROOT)),
                KeyCode::Down | KeyCode::Char('j') => self.go(self.variation()),
                KeyCode::Up | KeyCode::Char('k') => self.go(self.line_above()),
                KeyCode::Char('J') => self.moves.scroll += 3,
                KeyCode::Char('K') => self.moves.scroll -= 3,
                KeyCode::Char(' ' | 'a') => self.next_step = self.next_step.xor(Some(Instant::now())),
                KeyCode::Char('+' | '=') => self.pace = (self.pace / 2).max(Duration::from_millis(125)),
                KeyCode::Char('-') => self.pace = (self.pace * 2).min(Duration::from_secs(8)),
                KeyCode::Char('f') => self.bottom = !self.bottom,
                KeyCode::Char('e') => self.engine = self.engine.is_none().then(|| self.think()),
                KeyCode::Char('?') | KeyCode::F(1) => self.shows_help = true,
                KeyCode::Char('q') => self.is_done = true,
                _ => {}
            },
        }
        if self.at != before {
            self.next_step = None;
        }
    }

    fn tick(&mut self) -> bool {
        let is_due = self.next_step.is_some_and(|due| due <= Instant::now());
        if is_due {
            self.step(1);
            self.next_step = self.tree[self.at].next().map(|_| Instant::now() + self.pace);
        }
        self.engine.as_mut().is_some_and(Thinking::poll) || is_due
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
