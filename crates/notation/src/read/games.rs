//! The games of one chunk, one after another.

use super::chunks::{Chunk, Format};
use super::collector::{self, Collector, GameText};
use super::place::Place;
use super::{positions, puzzles};
use crate::findings::{Findings, Span, Verdict, players};
use crate::options::Options;
use crate::pgn::fast::FastVisitor;
use crate::pgn::frame::Frame;
use crate::pgn::gap::{Gap, Gaps};
use crate::pgn::header::Header;
use crate::pgn::lexer::Lexer;
use crate::{Fault, Report, Tags, Visitor, Wanted, pgn};

#[derive(Debug)]
pub(super) struct Games {
    chunk: Chunk,
    options: Options,
    gaps: Gaps,
    /// What lies between the last game and the next.
    gap: Gap,
    /// An offset whose place is known. It only moves forward.
    known: (usize, Place),
}

impl Games {
    pub(super) fn new(chunk: Chunk, options: Options) -> Self {
        let first = chunk.first;
        let mut games = Self { known: (0, chunk.origin), chunk, options, gaps: Gaps::default(), gap: Gap::default() };
        games.find_next(0, first);
        games
    }

    pub(super) fn into_buffer(self) -> Vec<u8> {
        self.chunk.text
    }

    pub(super) fn is_done(&self) -> bool {
        self.gap.game.is_none() && self.chunk.cut_short.is_none()
    }

    fn find_next(&mut self, at: usize, first: bool) {
        let text = &self.chunk.text[..];
        self.gap = match self.chunk.format {
            Format::Pgn => self.gaps.find(text, at, &self.options.start, first),
            Format::Json => {
                let mut lexer = Lexer::new(text, at);
                lexer.skip_space();
                Gap { game: Some(lexer.at).filter(|&game| game < text.len()), ..Gap::default() }
            }
            Format::Positions => Gap { game: positions::find(text, at), ..Gap::default() },
            Format::Puzzles => Gap { game: puzzles::find(text, at), ..Gap::default() },
        };
    }

    fn place(&mut self, at: usize) -> Place {
        let (from, place) = self.known;
        self.known = (at, place.after(&self.chunk.text[from..at]));
        self.known.1
    }

    /// Plays the next game. The report has no number yet.
    pub(super) fn read(&mut self, visitor: &mut dyn FastVisitor) -> Option<Report> {
        let text = &self.chunk.text;
        let skipped = self.gap.skipped.take();
        let from = skipped.as_ref().map(|(_, span)| span.start).or(self.gap.game).unwrap_or(text.len());
        let verdict = match (self.gap.game, self.chunk.format) {
            (Some(start), Format::Pgn) => pgn::game::read(text, start, skipped, &self.options, visitor),
            (Some(start), format) => collector::read_other(format, text, start, &self.options, visitor),
            (None, _) => {
                self.chunk.cut_short.as_ref()?;
                Verdict { span: text.len()..text.len(), ..Verdict::default() }
            }
        };
        Some(self.conclude(from, verdict))
    }

    /// As [`read`](Self::read), with what the collector makes of the game.
    pub(super) fn collect<C: Collector>(&mut self, collector: &mut C) -> Option<(Report, C::Output)> {
        let report = self.read(collector)?;
        let [start, end] = [report.span.start, report.span.end].map(|at| (at - self.chunk.origin.offset) as usize);
        let text = GameText { bytes: &self.chunk.text[start..end], format: self.chunk.format, options: &self.options };
        let output = collector.finish(&report, text);
        Some((report, output))
    }

    fn conclude(&mut self, from: usize, mut verdict: Verdict) -> Report {
        self.find_next(verdict.span.end, false);
        if self.gap.game.is_none() {
            self.finish(&mut verdict);
        }
        self.report(from, verdict)
    }

    /// The last game answers for what follows it.
    fn finish(&mut self, verdict: &mut Verdict) {
        let end = self.chunk.text.len();
        let trailer = self.gap.skipped.take();
        if self.chunk.cut_short.is_none() {
            let forgiven = trailer.map_or(Ok(()), |(warning, span)| verdict.findings.forgive(warning, &span));
            verdict.error = verdict.error.take().or(forgiven.err());
        } else if !verdict.closed
            && let Some(fault) = self.chunk.cut_short.take()
        {
            let at = if matches!(fault, Fault::Limit(_)) { verdict.span.start } else { end };
            verdict.error = Some(Box::new((fault, at..end.min(at + 1))));
            verdict.findings = Findings::default();
        }
    }

    fn report(&mut self, from: usize, verdict: Verdict) -> Report {
        let Verdict { span, plies, result, partial, windows_1252, findings, error, .. } = verdict;
        let Findings { warnings, variation_faults, .. } = findings;
        let mut report =
            Report { span: self.offsets(&span), plies, result, partial, windows_1252, ..Report::default() };
        if error.is_some() || !warnings.is_empty() || !variation_faults.is_empty() {
            let place = self.place(from);
            let text = &self.chunk.text[..];
            let players = verdict.players.or_else(|| {
                let mut names = TagsOnly { only_players: true, ..TagsOnly::default() };
                Header::read(&mut Frame::new(&text[..span.end], span.start), &mut names);
                players(names.tags.known("White"), names.tags.known("Black"))
            });
            let players = players.as_ref();
            if let Some(stop) = error.as_ref().filter(|_| span.len() <= crate::limits::GAME_BYTES) {
                report.unread =
                    collector::decode_game(&text[stop.1.start.clamp(span.start, span.end)..span.end]).into_owned();
            }
            report.error = error.map(|stop| Box::new(place.describe(text, from, stop.0, stop.1, players)));
            report.variation_faults.extend(
                variation_faults.into_iter().map(|(kind, span)| place.describe(text, from, kind, span, players)),
            );
            report
                .warnings
                .extend(warnings.into_iter().map(|(kind, span)| place.describe(text, from, kind, span, players)));
        }
        report
    }

    fn offsets(&self, span: &Span) -> std::ops::Range<u64> {
        self.chunk.origin.offset + span.start as u64..self.chunk.origin.offset + span.end as u64
    }

    /// Finds the next game without playing it. Gives its place, its bytes and, if wanted, its tags.
    pub(super) fn skip(&mut self, wants_tags: bool) -> Option<(Place, std::ops::Range<u64>, Tags)> {
        let text = &self.chunk.text[..];
        let (span, closed, tags) = match (self.gap.game, self.chunk.format) {
            (Some(start), Format::Pgn) => {
                let mut frame = Frame::new(text, start);
                let mut kept = TagsOnly::default();
                if wants_tags {
                    Header::read(&mut frame, &mut kept);
                }
                (start..frame.finish(), frame.closed, kept.tags)
            }
            (Some(start), format) => {
                let mut kept = TagsOnly::default();
                let verdict = collector::read_other(format, text, start, &self.options, &mut kept);
                (verdict.span, verdict.closed, kept.tags)
            }
            (None, _) => (self.chunk.cut_short.as_ref().map(|_| text.len()..text.len())?, false, Tags::new()),
        };
        self.find_next(span.end, false);
        if self.gap.game.is_none() && !closed {
            self.chunk.cut_short = None;
        }
        Some((self.place(span.start), self.offsets(&span), tags))
    }
}

#[derive(Default)]
struct TagsOnly {
    tags: Tags,
    only_players: bool,
}

impl Visitor for TagsOnly {
    fn tag(&mut self, name: &str, value: &str) {
        if !self.only_players || name.eq_ignore_ascii_case("White") || name.eq_ignore_ascii_case("Black") {
            self.tags.push(name, value.to_owned());
        }
    }

    fn wanted(&mut self) -> Wanted {
        Wanted::NOTHING
    }
}
