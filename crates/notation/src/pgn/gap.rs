//! What stands between games: titles, prefaces and last words.

use std::ops::Range;

use super::lexer::{Kind, Lexer, Token};
use super::tag;
use crate::report::Warning;
use crate::san::Spelling;
use crate::{AnyPosition, Letters, limits};

/// The text up to the next game.
#[derive(Debug, Default)]
pub(crate) struct Gap {
    /// The next game's first token, if there is a game.
    pub(crate) game: Option<usize>,
    /// Whether that token is a tag.
    pub(crate) tagged: bool,
    /// What was skipped, and why that is worth a word.
    pub(crate) skipped: Option<(Warning, Range<usize>)>,
    /// See [`Lexer::starved`].
    pub(crate) starved: bool,
}

/// Finds gaps in one text, front to back. It remembers what it saw ahead, so that it never looks twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    next_tag: usize,
    next_move: usize,
}

impl Gaps {
    /// The gap at `at`. A game without tags would start from `start`; `first` says that no game came before.
    pub(crate) fn find(&mut self, text: &[u8], at: usize, start: &AnyPosition, first: bool) -> Gap {
        let mut lexer = Lexer::new(text, at);
        lexer.skip_space();
        let begin = lexer.at;
        let oddity = lexer.oddity.take();
        if begin == text.len() || tag::opens(&text[begin..]) {
            return Gap { game: (begin < text.len()).then_some(begin), tagged: true, skipped: oddity, starved: false };
        }
        let mut only_comments = true;
        let lead = lexer.find(|token| {
            only_comments &= !matches!(token.kind, Kind::Number { .. } | Kind::Move(_) | Kind::Junk);
            !matches!(token.kind, Kind::Comment(_) | Kind::Number { .. })
        });
        let from = lead.as_ref().map_or(text.len(), |token| token.span.start);
        let resume = match lead.map(|token| token.kind) {
            Some(Kind::UnclosedComment) => None,
            Some(Kind::Move(spelling)) if spelling.may_fit(start) => None,
            Some(Kind::Junk) if from > begin && !only_comments && opens_in_any_language(&text[from..], start) => None,
            _ => self.resume(text, from).filter(|&resume| resume < text.len() || !first),
        };
        let starved = lexer.starved;
        let Some(resume) = resume else { return Gap { game: Some(begin), tagged: false, skipped: oddity, starved } };
        let skipped = text[begin..resume].trim_ascii_end();
        let lines = crate::text::count_lines(skipped) + 1;
        let game = (resume < text.len()).then_some(resume);
        let warning = match game {
            Some(_) if only_comments => Warning::Preface,
            Some(_) => Warning::Title { lines },
            None => Warning::Trailer { lines },
        };
        Gap { game, tagged: true, skipped: Some((warning, begin..begin + skipped.len())), starved }
    }

    /// Where reading goes on if the text at `from` can be skipped: at the next tag, or at the end.
    fn resume(&mut self, text: &[u8], from: usize) -> Option<usize> {
        if self.next_tag <= from {
            let mut brackets = memchr::memchr_iter(b'[', &text[from..]).map(|found| from + found);
            let is_tag =
                |&at: &usize| tag::opens(&text[at..]) || (at == from && tag::Tag::parse(&text[at..]).is_some());
            self.next_tag = brackets.find(is_tag).unwrap_or(text.len());
        }
        if self.next_tag - from > limits::TITLE_BYTES {
            return None;
        }
        if self.next_tag == text.len() {
            // Last words that hold a move may be a game, so they are read as one, and their fault is reported.
            if self.next_move <= from {
                let is_move =
                    |token: &Token<'_>| matches!(token.kind, Kind::Move(spelling) if spelling.names_a_square());
                self.next_move = Lexer::new(text, from).find(is_move).map_or(text.len(), |token| token.span.start);
            }
            return (self.next_move == text.len()).then_some(text.len());
        }
        Some(self.next_tag)
    }
}

fn opens_in_any_language(word: &[u8], start: &AnyPosition) -> bool {
    let mut spellings = Letters::all().filter_map(|letters| Spelling::parse_prefix(word, letters));
    spellings.any(|(spelling, _)| spelling.may_fit(start))
}
