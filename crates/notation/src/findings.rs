//! Faults and warnings before they are given a line and a column.

use std::ops::Range;

use crate::{Fault, GameResult, Warning, limits};

pub(crate) type Span = Range<usize>;

/// A fault at some bytes of a chunk. It is boxed to keep the results of the fast path small.
pub(crate) type Stop = Box<(Fault, Span)>;

pub(crate) fn stop<T>(fault: Fault, span: &Span) -> Result<T, Stop> {
    Err(Box::new((fault, span.clone())))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(crate) strict: bool,
    pub(crate) warnings: Vec<(Warning, Span)>,
    pub(crate) variation_faults: Vec<(Fault, Span)>,
}

impl Findings {
    /// Notes something forgiven, which in strict reading stops the game.
    pub(crate) fn forgive(&mut self, warning: Warning, span: &Span) -> Result<(), Stop> {
        if self.strict {
            return stop(Fault::Strict(warning), span);
        }
        if !warning.is_spelling() && self.warnings.len() < limits::WARNINGS {
            self.warnings.push((warning, span.clone()));
        }
        Ok(())
    }

    pub(crate) fn forgive_if(&mut self, applies: bool, warning: Warning, span: &Span) -> Result<(), Stop> {
        if applies { self.forgive(warning, span) } else { Ok(()) }
    }
}

/// What came of reading one game of a chunk.
#[derive(Debug, Default)]
pub(crate) struct Verdict {
    pub(crate) span: Span,
    /// Whether the game ends in a way that shows it to be whole.
    pub(crate) closed: bool,
    /// Whether the visitor passed over the game, or over the rest of it.
    pub(crate) partial: bool,
    /// Whether some of it was not UTF-8.
    pub(crate) windows_1252: bool,
    pub(crate) plies: usize,
    pub(crate) result: GameResult,
    pub(crate) findings: Findings,
    pub(crate) error: Option<Stop>,
    /// Known for JSON. For PGN they are looked up only when there is something to report.
    pub(crate) players: Option<String>,
}

pub(crate) fn players(white: Option<&str>, black: Option<&str>) -> Option<String> {
    let name = |name: Option<&str>| crate::text::shorten(name.unwrap_or("?"));
    white.or(black).map(|_| format!("{} - {}", name(white), name(black)))
}
