//! The engine beside the analysis board: running its jobs, and drawing its lines.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use rookroll_core::Position;
use rookroll_dice::Face;
use rookroll_session::Situation;
use rookroll_session::analysis::Analysis;
use rookroll_session::engine::{Assistant, EngineLine, Finding, Lines, Order, Thinker};

use crate::thinking::Running;
use crate::tui::look::{BOLD, FAINT};
use crate::tui::text::{below, put, put_right, put_wrapped, row};
use crate::words::whole_percent;

/// The engine rests after this long on one position.
const THINKING_TIME: Duration = Duration::from_secs(60);

pub(super) struct Engine {
    pub(super) assistant: Assistant,
    thinker: Thinker,
    running: Option<Running>,
}

impl Engine {
    pub(super) fn new(thinker: Thinker) -> Self {
        Self { assistant: Assistant::new(THINKING_TIME), thinker, running: None }
    }

    /// Goes from three lines to five, to one, and back.
    pub(super) fn change_lines(&mut self) {
        let next = match self.assistant.line_count() {
            3 => 5,
            5 => 1,
            _ => 3,
        };
        self.assistant.set_line_count(next);
        self.assistant.set_on(true);
    }

    /// Starts or stops a job, as the board now needs.
    pub(super) fn follow(&mut self, analysis: &Analysis) {
        if let Some(order) = self.assistant.order(analysis) {
            self.running = None;
            if let Order::Run(job) = order {
                self.running = Some(Running::start(&self.thinker, job));
            }
        }
    }

    /// The next thing that the job has told.
    pub(super) fn poll(&mut self) -> Option<Finding> {
        self.running.as_mut()?.poll().inspect(|finding| self.assistant.take(finding))
    }

    /// The rest of the turn, as a text to play. Before a roll there is none.
    pub(super) fn best_turn(&self, turn: Situation<'_>) -> Option<String> {
        let best = self.assistant.lines()?.lines.first().filter(|_| !turn.awaits_roll())?;
        Some(best.moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))
    }

    /// Draws at the top of `area`, in the same height whatever the answer, and gives the area below.
    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect, turn: Situation<'_>) -> Rect {
        if !self.assistant.is_on() {
            return area;
        }
        let position = turn.position();
        let height = if position.dice().is_some() { 7 } else { 1 + self.assistant.line_count().max(3) as u16 };
        let body = below(Rect { height: area.height.min(height), ..area }, 1);
        let mut head = row(area, 0);
        let verdict = match self.assistant.lines().filter(|found| !found.lines.is_empty()) {
            Some(found) => {
                if found.depth > 0 {
                    head = put_right(buffer, head, &format!("depth {}", found.depth), FAINT);
                }
                draw_lines(buffer, body, turn, found)
            }
            None if position.outcome().is_some() => "The game is over".to_owned(),
            None if self.assistant.review_progress().is_some() => "Waiting for the review…".to_owned(),
            None => "Thinking…".to_owned(),
        };
        put(buffer, head, &verdict, BOLD);
        below(area, height + 1)
    }
}

/// Gives what the lines come to, for their heading.
fn draw_lines(buffer: &mut Buffer, area: Rect, turn: Situation<'_>, found: &Lines) -> String {
    let mover = turn.position().turn();
    let movers_chance = whole_percent(mover.pick(found.score, 1.0 - found.score));
    let has_dice = turn.position().dice().is_some();
    if turn.awaits_roll() {
        if turn.dice_count() == 1 {
            draw_faces(buffer, area, &found.lines);
        } else {
            draw_rolls(buffer, area, turn, &found.lines);
        }
        return format!("{mover} to roll: {movers_chance}");
    }
    match &found.lines[..] {
        [line] if !has_dice => {
            put_wrapped(buffer, area, &line.text, Style::new());
        }
        lines => {
            for (index, line) in (0..).zip(lines) {
                let rest = put(buffer, row(area, index), &format!("{:>5} ", line.value), FAINT);
                put(buffer, rest, &line.text, Style::new());
            }
        }
    }
    match &found.tables {
        Some(verdict) => verdict.text.clone(),
        None if has_dice => format!("{mover} to move: {movers_chance}"),
        None => format!("{}  White {}", found.lines[0].value, whole_percent(found.score)),
    }
}

/// For each face, its best move and the mover's winning chance after it.
fn draw_faces(buffer: &mut Buffer, area: Rect, lines: &[EngineLine]) {
    for (index, face) in (0..).zip(Face::ALL) {
        let rest = put(buffer, row(area, index), &format!("[{face}] {:<7}", face.role().name()), FAINT);
        match lines.iter().find(|line| line.dice == [face]) {
            Some(line) => put(buffer, rest, &format!("{:<8}{:>4}", line.text, line.value), Style::new()),
            None => put(buffer, rest, "rolled again", FAINT),
        };
    }
}

/// Several dice have more rolls than fit, so these are the best that have the dice which are chosen so far.
fn draw_rolls(buffer: &mut Buffer, area: Rect, turn: Situation<'_>, lines: &[EngineLine]) {
    let count = |faces: &[Face], face: &Face| faces.iter().filter(|other| *other == face).count();
    let fits =
        |line: &&EngineLine| turn.rolls().iter().all(|face| count(&line.dice, face) >= count(turn.rolls(), face));
    let mut lines: Vec<&EngineLine> = lines.iter().filter(fits).collect();
    lines.sort_by(|a, b| b.score.total_cmp(&a.score));
    for (index, line) in (0..area.height).zip(lines) {
        let dice: String = line.dice.iter().map(ToString::to_string).collect();
        let rest = put(buffer, row(area, index), &format!("[{dice}] {:>4} ", line.value), FAINT);
        put(buffer, rest, &line.text, Style::new());
    }
}
