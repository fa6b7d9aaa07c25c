//! Following a search: the engine's `info` lines, its `bestmove`, and whether it has hung.

use std::time::{Duration, Instant};

use rookroll_core::{Move, Position};

use super::Error;
use super::process::Process;
use super::request::Request;
use crate::{Evaluation, Line, SearchReport};

/// How often the search's [`Stop`](crate::Stop) is looked at.
const POLL: Duration = Duration::from_millis(10);
/// No search gets deeper than this, so an engine that says so is not getting anywhere.
const DEEPEST: u32 = 256;
/// An engine that is asked for fewer lines may still show this many, as Stockfish does when it plays weakly.
const SPARE_LINES: usize = 8;

/// Waits for the answer to a request that has been sent. The report's first line, if it has any, is that move's.
pub(super) fn follow<P: Position>(
    process: &Process,
    request: &Request<'_, P>,
    timeout: Duration,
    mut progress: impl FnMut(&SearchReport),
) -> Result<(Move, SearchReport), Error> {
    let position = request.game.position();
    let limits = request.limits;
    let start = Instant::now();
    let mut heard = Heard { most_lines: limits.lines.max(SPARE_LINES), ..Heard::default() };
    let mut allowed = request.time().unwrap_or_default().saturating_add(timeout);
    let mut is_stopping = false;
    while start.elapsed() < allowed {
        let line = process.read(POLL, "bestmove")?.unwrap_or_default();
        let before = heard.effort();
        match &line.split_whitespace().collect::<Vec<_>>()[..] {
            ["bestmove", rest @ ..] => {
                let text: String = rest.first().map(|word| word.chars().take(20).collect()).unwrap_or_default();
                let mv = position.parse_uci(&text).map_err(|why| Error::Move { why: why.to_string(), text })?;
                heard.lead_with(mv);
                return Ok((mv, heard.report(limits.lines, start)));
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

/// What the `info` lines have said so far.
#[derive(Default)]
struct Heard {
    lines: Vec<Line>,
    most_lines: usize,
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
    fn take(&mut self, position: &impl Position, words: &[&str]) -> bool {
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
        let mut moves = after("pv").iter().map_while(|text| after_moves.play_uci(text).ok());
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

    fn lead_with(&mut self, mv: Move) {
        let known = self.lines.iter().find(|line| line.mv == mv).cloned();
        let bare = |evaluation: Evaluation| Line::new(mv, Vec::new(), evaluation);
        match known.or(self.evaluation.map(bare)) {
            Some(line) => self.lines.insert(0, line),
            None => self.lines.clear(),
        }
    }

    /// While a depth is under way, a move may stand at its new rank and its old one.
    fn report(&self, count: usize, start: Instant) -> SearchReport {
        let is_first = |&(index, line): &(usize, &Line)| self.lines[..index].iter().all(|other| other.mv != line.mv);
        let lines = self.lines.iter().enumerate().filter(is_first).map(|(_, line)| line.clone());
        SearchReport {
            lines: lines.take(count.max(1)).collect(),
            depth: self.depth,
            nodes: self.nodes,
            elapsed: start.elapsed(),
        }
    }
}
