//! Following a search: the engine's `info` lines, its `bestmove`, and whether it has hung.

use std::time::{Duration, Instant};

use rookroll_core::Position;
use rookroll_dice::Turn;

use super::Error;
use super::process::Process;
use super::request::Request;
use crate::arena::Playable;
use crate::{Evaluation, Line, SearchReport};

/// How often the search's [`Stop`](crate::Stop) is looked at.
const POLL: Duration = Duration::from_millis(10);
/// No search gets deeper than this, so an engine that says so is not getting anywhere.
const DEEPEST: u32 = 256;
/// An engine that is asked for fewer lines may still show this many, as Stockfish does when it plays weakly.
const SPARE_LINES: usize = 8;

/// Waits for the answer to a request that has been sent. The report's first line, if it has any, is that turn's.
pub(super) fn follow<P: Playable>(
    process: &Process,
    request: &Request<'_, P>,
    timeout: Duration,
    mut progress: impl FnMut(&SearchReport),
) -> Result<(Turn, SearchReport), Error> {
    let position = &request.position();
    let limits = request.limits;
    let start = Instant::now();
    let mut heard = Heard {
        most_lines: limits.lines.max(SPARE_LINES),
        has_long_turns: position.is_within_turn(),
        ..Heard::default()
    };
    let mut allowed = request.time().unwrap_or_default().saturating_add(timeout);
    let mut is_stopping = false;
    while start.elapsed() < allowed {
        let line = process.read(POLL, "bestmove")?.unwrap_or_default();
        let before = heard.effort();
        match &line.split_whitespace().collect::<Vec<_>>()[..] {
            ["bestmove", rest @ ..] => {
                let text: String = rest.first().map(|word| word.chars().take(20).collect()).unwrap_or_default();
                let turn = parse_turn(position, &text).map_err(|why| Error::Move { why, text })?;
                heard.lead_with(turn);
                return Ok((turn, heard.report(limits.lines, start)));
            }
            ["info", words @ ..] if heard.take(position, words) => progress(&heard.report(limits.lines, start)),
            _ => {}
        }
        if is_stopping {
            continue;
        }
        // Some engines do not know `nodes` or `depth`.
        let is_past_limit = limits.nodes.is_some_and(|nodes| heard.nodes > nodes.saturating_add(nodes / 4))
            || limits.depth.is_some_and(|depth| heard.depth > depth);
        if is_past_limit || limits.stop.is_stopped() {
            process.send("stop");
            is_stopping = true;
            allowed = allowed.min(start.elapsed().saturating_add(timeout));
        } else if request.time().is_none() && heard.effort() != before {
            // Each depth takes a few times as long as all before it, and an endless search may rest on a mate.
            let next_depth = if request.is_endless() { Duration::MAX } else { 4 * start.elapsed() };
            allowed = next_depth.saturating_add(timeout);
        }
    }
    Err(Error::Timeout { awaited: "bestmove", waited: allowed })
}

fn parse_turn(position: &impl Playable, text: &str) -> Result<Turn, String> {
    match position.as_dice().filter(|position| position.is_within_turn()) {
        Some(rolled) => rolled.parse_turn(text).map_err(|why| why.to_string()),
        None => position.parse_uci(text).map(Turn::from).map_err(|why| why.to_string()),
    }
}

/// What the `info` lines have said so far.
#[derive(Default)]
struct Heard {
    lines: Vec<Line>,
    most_lines: usize,
    /// Whether lines that start alike may be different turns.
    has_long_turns: bool,
    /// The last value of the best line, which may have come without its moves.
    evaluation: Option<Evaluation>,
    depth: u32,
    nodes: u64,
}

impl Heard {
    fn effort(&self) -> (u32, u64) {
        (self.depth, self.nodes)
    }

    /// Takes the words after `info`, and says whether a line has changed.
    fn take(&mut self, position: &impl Playable, words: &[&str]) -> bool {
        let words = words.split(|&word| word == "string").next().unwrap_or_default();
        let after = |key: &str| words.iter().position(|&word| word == key).map_or(&[][..], |index| &words[index + 1..]);
        let number = |key: &str| after(key).first().and_then(|word| word.parse::<u64>().ok());
        self.depth = self.depth.max(number("depth").unwrap_or(0).min(DEEPEST.into()) as u32);
        self.nodes = self.nodes.max(number("nodes").unwrap_or(0));
        let evaluation = match after("score") {
            ["cp", lead, ..] => lead.parse().ok().map(Evaluation::Centipawns),
            ["mate", moves, ..] => moves.parse().ok().map(Evaluation::Mate),
            _ => None,
        };
        let Some(evaluation) = evaluation else { return false };
        let rank = usize::try_from(number("multipv").unwrap_or(1).saturating_sub(1)).unwrap_or(usize::MAX);
        if rank == 0 {
            self.evaluation = Some(evaluation);
        }
        let mut after_moves = *position;
        // In Dice Chess a line is one turn.
        let has_dice = position.as_dice().is_some();
        let mut moves = after("pv").iter().flat_map(|word| word.split(',')).map_while(|text| {
            let is_over = has_dice && after_moves.turn() != position.turn();
            after_moves.play_uci(text).ok().filter(|_| !is_over)
        });
        let Some(mv) = moves.next().filter(|_| rank < self.most_lines) else { return false };
        let line = Line::new(mv, moves.collect(), evaluation);
        let is_bound = words.contains(&"lowerbound") || words.contains(&"upperbound");
        match self.lines.get_mut(rank) {
            // The exact value of the last depth says more than a bound on the next.
            Some(old) if is_bound && old.mv == mv => return false,
            Some(old) => *old = line,
            None => self.lines.push(line),
        }
        true
    }

    fn lead_with(&mut self, turn: Turn) {
        let known = self.lines.iter().find(|line| line.mv == turn[0] && line.replies.starts_with(&turn[1..])).cloned();
        let bare = |evaluation: Evaluation| Line::new(turn[0], turn[1..].to_vec(), evaluation);
        match known.or(self.evaluation.map(bare)) {
            Some(line) => self.lines.insert(0, line),
            None => self.lines.clear(),
        }
    }

    /// While a depth is under way, a move may stand at its new rank and its old one.
    fn report(&self, count: usize, start: Instant) -> SearchReport {
        let differ = |a: &Line, b: &Line| a.mv != b.mv || self.has_long_turns && a.replies != b.replies;
        let is_first = |&(index, line): &(usize, &Line)| self.lines[..index].iter().all(|other| differ(other, line));
        let lines = self.lines.iter().enumerate().filter(is_first).map(|(_, line)| line.clone());
        SearchReport {
            lines: lines.take(count.max(1)).collect(),
            depth: self.depth,
            nodes: self.nodes,
            elapsed: start.elapsed(),
        }
    }
}
