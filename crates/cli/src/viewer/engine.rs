//! The engine's live opinion on the analysis board.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use rookroll_ai::{Limits, Line, Survey};
use rookroll_core::{Move, Position};
use rookroll_dice::Face;
use rookroll_notation::AnyPosition;
use rookroll_session::analysis::Analysis;
use rookroll_session::{Answer, Situation};

use crate::tables::Verdict;
use crate::thinking::{Thinker, Thinking};
use crate::tui::look::{BOLD, FAINT};
use crate::tui::text::{below, put, put_right, put_wrapped, row};
use crate::words::{self, whole_percent};

/// The engine rests after this long on one position.
const THINKING_TIME: Duration = Duration::from_secs(60);
/// The numbers of lines, in the order in which a key goes through them.
const LINES: [u16; 3] = [3, 5, 1];

pub(super) struct Engine {
    pub(super) thinker: Thinker,
    is_on: bool,
    /// An index into [`LINES`].
    setting: usize,
    thinking: Option<Thinking>,
}

impl Engine {
    pub(super) fn new(thinker: Thinker) -> Self {
        Self { thinker, is_on: false, setting: 0, thinking: None }
    }

    pub(super) fn is_on(&self) -> bool {
        self.is_on
    }

    pub(super) fn toggle(&mut self, analysis: &Analysis) {
        self.is_on = !self.is_on;
        self.restart(analysis);
    }

    pub(super) fn change_lines(&mut self, analysis: &Analysis) {
        self.setting = (self.setting + 1) % LINES.len();
        self.is_on = true;
        self.restart(analysis);
    }

    pub(super) fn turn_off(&mut self) {
        self.is_on = false;
        self.rest();
    }

    pub(super) fn rest(&mut self) {
        self.thinking = None;
    }

    /// Turns to the board's position, if the engine is on.
    pub(super) fn restart(&mut self, analysis: &Analysis) {
        self.rest();
        let mut limits = Limits::time(THINKING_TIME);
        limits.lines = LINES[self.setting].into();
        self.thinking = self.is_on.then(|| self.thinker.start(analysis.question(limits)));
    }

    /// Says whether there is news.
    pub(super) fn poll(&mut self) -> bool {
        self.thinking.as_mut().is_some_and(Thinking::poll)
    }

    /// Why an outside engine has failed. It is then turned off.
    pub(super) fn take_failure(&mut self) -> Option<anyhow::Error> {
        let failure = self.thinking.as_mut()?.failure.take()?;
        self.turn_off();
        Some(failure)
    }

    fn answer(&self) -> Option<&Answer> {
        self.thinking.as_ref()?.latest.as_ref()
    }

    /// The expected points of the side to move.
    pub(super) fn score(&self) -> Option<f32> {
        self.answer()?.score()
    }

    pub(super) fn best_move(&self) -> Option<Move> {
        self.answer()?.best_move()
    }

    /// What the endgame tables say. Where one is missing, the search speaks.
    fn verdict(&self, position: &AnyPosition) -> Option<Verdict> {
        Verdict::of(self.thinker.tablebase.as_ref()?, position.chess()?).ok()?
    }

    /// Draws at the top of `area`, in the same height whatever the answer, and gives the area below.
    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect, turn: Situation<'_>) -> Rect {
        if !self.is_on {
            return area;
        }
        let position = turn.position();
        let height = if position.dice().is_some() { 7 } else { 1 + LINES[self.setting].max(3) };
        let body = below(Rect { height: area.height.min(height), ..area }, 1);
        let mover = position.turn();
        let (verdict, depth) = match self.answer() {
            Some(Answer::Faces(survey)) if !survey.faces.is_empty() => {
                faces(buffer, body, position, survey);
                (format!("{mover} to roll: {}", whole_percent(survey.score)), survey.depth)
            }
            Some(Answer::Moves(report)) if !report.lines.is_empty() => {
                lines(buffer, body, position, &report.lines);
                let best = &report.lines[0];
                let verdict = match (turn.face(), self.verdict(position)) {
                    (Some(_), _) => format!("{mover} to move: {}", whole_percent(best.score)),
                    (None, Some(verdict)) => verdict.words(),
                    (None, None) => format!(
                        "{}  White {}",
                        value(position, best),
                        whole_percent(mover.pick(best.score, 1.0 - best.score))
                    ),
                };
                (verdict, report.depth)
            }
            _ if position.outcome().is_some() => ("The game is over".to_owned(), 0),
            _ => ("Thinking…".to_owned(), 0),
        };
        let mut head = row(area, 0);
        if depth > 0 {
            head = put_right(buffer, head, &format!("depth {depth}"), FAINT);
        }
        put(buffer, head, &verdict, BOLD);
        below(area, height + 1)
    }
}

/// White's lead in chess, and the mover's winning chance in Dice Chess.
fn value(position: &AnyPosition, line: &Line) -> String {
    match position.dice() {
        Some(_) => whole_percent(line.score),
        None => position.turn().pick(line.evaluation, -line.evaluation).to_string(),
    }
}

/// A row for each line. One alone has all the rows.
fn lines(buffer: &mut Buffer, area: Rect, position: &AnyPosition, lines: &[Line]) {
    if let ([line], Some(_)) = (lines, position.chess()) {
        put_wrapped(buffer, area, &words::numbered(position, line.moves()), Style::new());
        return;
    }
    for (index, line) in (0..).zip(lines) {
        let rest = put(buffer, row(area, index), &format!("{:>5} ", value(position, line)), FAINT);
        put(buffer, rest, &words::numbered(position, line.moves()), Style::new());
    }
}

/// For each face, its best move and the mover's winning chance after it.
fn faces(buffer: &mut Buffer, area: Rect, position: &AnyPosition, survey: &Survey) {
    for (index, face) in (0..).zip(Face::ALL) {
        let rest = put(buffer, row(area, index), &format!("[{face}] {:<7}", face.role().name()), FAINT);
        match survey.faces.iter().find(|report| report.face == face) {
            Some(report) => {
                let best = &report.best;
                let san = words::choice(position, best.mv);
                put(buffer, rest, &format!("{san:<8}{:>4}", whole_percent(best.score)), Style::new())
            }
            None => put(buffer, rest, "rolled again", FAINT),
        };
    }
}
