//! The visitor that applies a filter while a game is read.

use std::any::Any;

use rookroll_core::{Color, Move, Position};
use rookroll_dice::{Dice, Face};
use rookroll_notation::{
    AnyPosition, Collector, GameResult, GameText, Glyph, Measures, PgnWriter, Report, Visitor, Wanted,
};

use super::main_line::MainLine;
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

/// Without `FULL` it reads only moves and boards, so the reader need not make whole positions for it.
pub(super) struct Scanner<'a, const FULL: bool> {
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
    /// Who made the last move of the main line.
    mover: Color,
    writer: Option<Box<PgnWriter>>,
}

impl<'a, const FULL: bool> Scanner<'a, FULL> {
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
            mover: Color::White,
            writer: search.exports.then(Box::default),
        }
    }

    #[inline(always)]
    fn tell_writer(&mut self, tell: impl FnOnce(&mut PgnWriter)) {
        if FULL && let Some(writer) = &mut self.writer {
            tell(writer);
        }
    }

    #[inline(always)]
    fn keep(&mut self, position: &AnyPosition) {
        if FULL && self.search.keeps_positions {
            self.line.kept.push(*position);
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

impl<const FULL: bool> Visitor for Scanner<'_, FULL> {
    #[inline]
    fn tag(&mut self, name: &str, value: &str) {
        if self.tags.as_ref().is_none_or(|tags| tags.contains(name)) {
            self.header.push(name, value);
        }
        self.tell_writer(|writer| writer.tag(name, value));
    }

    fn wanted(&mut self) -> Wanted {
        let Search { filter, reading, skims, exports, .. } = self.search;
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
        if reading.is_any() || *exports { Wanted::ALL } else { Wanted::ALL.without_comments() }
    }

    fn start(&mut self, position: &AnyPosition) {
        self.line.start = *position;
        self.tell_writer(|writer| writer.start(position));
        self.keep(position);
        if !self.watch.see(position) {
            self.stop_at = 0;
        }
    }

    #[inline(always)]
    fn play(&mut self, before: &AnyPosition, mv: Move, after: &AnyPosition) {
        self.tell_writer(|writer| writer.play(before, mv, after));
        if self.depth == 0 {
            if FULL {
                self.mover = before.turn();
            }
            self.keep(after);
            self.line.moves.push(mv);
            if !self.watch.see(after) {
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
        self.tell_writer(|writer| writer.rolls(rolls));
        let MainLine { start, moves, remarks, .. } = &mut self.line;
        if self.depth == 0 && !moves.is_empty() {
            // One die may have been rolled again.
            let dice = start.dice().map_or(1, |start| start.rule().dice());
            let stood = Dice::from_faces(&rolls[rolls.len().saturating_sub(dice)..]);
            remarks.rolls.resize(moves.len() - 1, Dice::NONE);
            remarks.rolls.extend(stood);
        }
    }

    fn comment(&mut self, text: &str) {
        self.tell_writer(|writer| writer.comment(text));
        if !FULL || self.depth > 0 {
            return;
        }
        let MainLine { moves, remarks, .. } = &mut self.line;
        if self.search.reading.measures
            && let Some(measures) = last_of(&mut remarks.measures, moves.len())
        {
            measures.read(text, self.mover);
        }
        if self.search.reading.reviews
            && let Some(verdict) = last_of(&mut remarks.verdicts, moves.len())
        {
            verdict.read(text);
        }
    }

    fn glyph(&mut self, glyph: Glyph) {
        self.tell_writer(|writer| writer.glyph(glyph));
    }

    fn begin_variation(&mut self) {
        self.tell_writer(PgnWriter::begin_variation);
        self.depth += 1;
    }

    fn end_variation(&mut self) {
        self.tell_writer(PgnWriter::end_variation);
        self.depth -= 1;
    }

    fn result(&mut self, result: GameResult) {
        self.tell_writer(|writer| writer.result(result));
    }
}

impl<const FULL: bool> Collector for Scanner<'_, FULL> {
    type Output = Option<Made>;

    fn finish(&mut self, report: &Report, text: GameText<'_>) -> Option<Made> {
        /// About what a ply takes as a row of a table, as JSON or in a tree.
        const PLY_BYTES: usize = 250;
        if !self.line.remarks.measures.is_empty()
            && let Some(tag) = self.header.time_control()
        {
            Measures::settle(tag, &mut self.line.remarks.measures);
        }
        let game = Found { header: &self.header, line: &self.line, report, text, writer: self.writer.as_deref() };
        let made = self.passes(&game).then(|| {
            let per_ply = if self.search.reading.is_any() || self.search.is_bulky { PLY_BYTES } else { 2 };
            let bytes = text.as_bytes().len() + per_ply * (self.line.moves.len() + self.side_plies);
            Made { value: (self.make)(game), bytes }
        });
        self.tell_writer(PgnWriter::clear);
        self.header.clear();
        self.tags_pass = None;
        self.line.start = self.usual_start;
        self.line.moves.clear();
        self.line.kept.clear();
        self.line.remarks.clear();
        self.depth = 0;
        self.side_plies = 0;
        made
    }

    fn weight(made: &Option<Made>) -> usize {
        made.as_ref().map_or(0, |made| made.bytes)
    }
}
