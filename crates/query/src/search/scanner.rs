//! The visitor that applies a filter while a game is read.

use std::any::Any;

use rookroll_core::{Move, Position};
use rookroll_dice::Face;
use rookroll_notation::{AnyPosition, Collector, GameText, Measures, Report, Visitor, Wanted};

use super::found::MainLine;
use super::remarks::last_of;
use super::{Found, Search};
use crate::filter::Watch;
use crate::header::TagSet;
use crate::{Header, Opening};

/// Turns a game that has passed into the caller's value.
pub(super) type Make<'a> = dyn Fn(Found<'_>) -> Box<dyn Any + Send> + Sync + 'a;

/// A caller's value, and a guess at its size.
pub(super) struct Made {
    pub(super) value: Box<dyn Any + Send>,
    bytes: usize,
}

pub(super) struct Scanner<'a> {
    search: &'a Search,
    make: &'a Make<'a>,
    /// The tags to keep, if not all.
    tags: Option<TagSet>,
    header: Header,
    /// Whether the tags pass, once they are all known.
    tags_pass: Option<bool>,
    line: MainLine,
    /// Stands for the start of a game whose tags are faulty.
    usual_start: AnyPosition,
    watch: Watch,
    /// Play stops when the main line is this long.
    stop_at: usize,
    /// How many variations are open.
    depth: usize,
    /// The moves of all variations so far.
    side_plies: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(search: &'a Search, make: &'a Make<'a>) -> Self {
        Self {
            search,
            make,
            tags: search.tags.as_deref().map(TagSet::new),
            header: Header::default(),
            tags_pass: None,
            line: MainLine::default(),
            usual_start: AnyPosition::default(),
            watch: Watch::default(),
            stop_at: usize::MAX,
            depth: 0,
            side_plies: 0,
        }
    }

    /// Whether the game that has just been read passes.
    fn passes(&self, game: &Found<'_>) -> bool {
        let report = game.report;
        let filter = &self.search.filter;
        if !self.tags_pass.unwrap_or_else(|| filter.passes_tags(&self.header)) {
            return false;
        }
        if !filter.passes_speed(|| game.time_control()) || !filter.passes_opening(&self.header, || game.opening()) {
            return false;
        }
        if report.error.is_some() {
            return self.search.keeps_faulty;
        }
        self.watch.is_satisfied()
            && filter.passes_result(&self.header, report.result)
            && filter.passes_end(self.line.moves.len(), || self.line.outcome())
    }
}

impl Visitor for Scanner<'_> {
    #[inline]
    fn tag(&mut self, name: &str, value: &str) {
        if self.tags.as_ref().is_none_or(|tags| tags.contains(name)) {
            self.header.push(name, value);
        }
    }

    fn wanted(&mut self) -> Wanted {
        let Search { filter, reading, skims, .. } = self.search;
        let passes = filter.passes_tags(&self.header);
        self.tags_pass = Some(passes);
        if !passes {
            return Wanted::NOTHING;
        }
        self.watch.restart(filter.targets());
        self.stop_at = filter.too_many_plies();
        // Without the tag, only the end of the record tells its result.
        if *skims && !filter.needs_moves(&self.header) && self.header.get("Result").is_some() {
            self.stop_at = Opening::plies_to_name();
        }
        if reading.is_any() { Wanted::ALL } else { Wanted::ALL.without_comments() }
    }

    fn start(&mut self, position: &AnyPosition) {
        self.line.start = *position;
        if !self.watch.see(position.state()) {
            self.stop_at = 0;
        }
    }

    #[inline(always)]
    fn play(&mut self, _: &AnyPosition, mv: Move, after: &AnyPosition) {
        if self.depth == 0 {
            self.line.moves.push(mv);
            if !self.watch.see(after.state()) {
                self.stop_at = 0;
            }
        } else {
            self.side_plies += 1;
        }
    }

    #[inline(always)]
    fn is_done(&mut self) -> bool {
        self.line.moves.len() >= self.stop_at
    }

    fn rolls(&mut self, rolls: &[Face]) {
        if self.depth == 0
            && let Some(roll) = last_of(&mut self.line.remarks.rolls, self.line.moves.len())
        {
            *roll = rolls.last().copied();
        }
    }

    fn comment(&mut self, text: &str) {
        if self.depth > 0 {
            return;
        }
        let MainLine { start, moves, remarks } = &mut self.line;
        if self.search.reading.measures
            && let Some(measures) = last_of(&mut remarks.measures, moves.len())
        {
            let mover = if moves.len() % 2 == 1 { start.turn() } else { !start.turn() };
            measures.read(text, mover);
        }
        if self.search.reading.reviews
            && let Some(verdict) = last_of(&mut remarks.verdicts, moves.len())
        {
            verdict.read(text);
        }
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }
}

impl Collector for Scanner<'_> {
    type Output = Option<Made>;

    fn finish(&mut self, report: &Report, text: GameText<'_>) -> Option<Made> {
        /// About what a ply takes as a row of a table, as JSON or in a tree.
        const PLY_BYTES: usize = 250;
        if !self.line.remarks.measures.is_empty()
            && let Some(tag) = self.header.time_control()
        {
            Measures::settle(tag, &mut self.line.remarks.measures);
        }
        let game = Found { header: &self.header, line: &self.line, report, text };
        let made = self.passes(&game).then(|| {
            let per_ply = if self.search.reading.is_any() || self.search.is_bulky { PLY_BYTES } else { 2 };
            let bytes = text.as_bytes().len() + per_ply * (self.line.moves.len() + self.side_plies);
            Made { value: (self.make)(game), bytes }
        });
        self.header.clear();
        self.tags_pass = None;
        self.line.start = self.usual_start;
        self.line.moves.clear();
        self.line.remarks.clear();
        self.depth = 0;
        self.side_plies = 0;
        made
    }

    fn weight(made: &Option<Made>) -> usize {
        made.as_ref().map_or(0, |made| made.bytes)
    }
}
