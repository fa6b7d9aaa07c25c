//! Where a game ends. This depends on the tokens alone, so a faulty game ends where a sound one would.

mod tag_section;

use rookroll_core::cpu::{Cpu, Task};

use super::lexer::{Kind, Lexer, Token};
use super::skip::blocks;
use super::skip::tokens::{Pieces, Skipper};
use super::tag::Tag;
use crate::findings::Span;
use crate::scan::dispatch;
use crate::text::count_lines;
use crate::{GameResult, Letters, limits};

/// The tokens of one game.
#[derive(Clone, Debug)]
pub(crate) struct Frame<'a> {
    pub(crate) lexer: Lexer<'a>,
    pub(super) start: usize,
    /// The offset past the last token.
    pub(crate) end: usize,
    /// The closing marker has been read.
    pub(crate) closed: bool,
    /// A token has been read after which a tag belongs to the next game.
    pub(crate) in_moves: bool,
    /// What the first closing marker says.
    pub(super) marker: Option<GameResult>,
    pub(super) is_ascii: bool,
    /// The names of its tags, and which hashes they have, which mostly spares the search for a repeated one.
    names: Vec<&'a str>,
    name_hashes: [bool; 128],
    pub(super) depth: usize,
    moves: usize,
    /// The pieces of the standard moves that have been skipped.
    pub(super) skipped: Pieces,
    junk: bool,
    done: bool,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(text: &'a [u8], start: usize) -> Self {
        Self {
            lexer: Lexer::new(text, start),
            start,
            end: start,
            closed: false,
            in_moves: false,
            marker: None,
            is_ascii: true,
            names: Vec::new(),
            name_hashes: [false; 128],
            depth: 0,
            moves: 0,
            skipped: Pieces::default(),
            junk: false,
            done: false,
        }
    }

    /// The rest of this game, to be read with other piece letters.
    pub(super) fn with_letters(&self, letters: Letters) -> Self {
        let mut frame = self.clone();
        if letters != Letters::ENGLISH {
            frame.lexer.text = &self.lexer.text[..self.clone().finish().max(self.lexer.at)];
            frame.lexer.letters = letters;
        }
        frame
    }

    /// Whether the fast path's tokens surely belong to this game.
    #[inline]
    pub(super) fn is_open(&self) -> bool {
        !self.closed && !self.done
    }

    /// Moves on to `end`, past tokens of the fast path, of which so many were moves.
    #[inline]
    pub(super) fn pass(&mut self, end: usize, moves: usize) {
        self.end = end;
        self.lexer.at = self.lexer.at.max(end);
        self.moves += moves;
        self.in_moves |= moves > 0;
    }

    /// Whether the game would have no more tokens if the next one started at `at`.
    #[cold]
    pub(super) fn ends_at(&self, at: usize) -> bool {
        let mut rest = Self { names: Vec::new(), lexer: self.lexer.clone(), in_moves: true, ..*self };
        rest.pass(at, 0);
        rest.next().is_none()
    }

    /// Skips the rest of the game, and gives its end.
    pub(crate) fn finish(&mut self) -> usize {
        if self.end == self.start {
            self.read_tags((&mut |_, _| {}) as &mut dyn FnMut(Tag<'a>, Span));
        }
        // A blank line before the first token ends no game, but one after a move may.
        let at = if self.in_moves { self.end } else { self.lexer.at };
        if self.is_open()
            && self.depth == 0
            && let Some(game_end) = blocks::to_result(self.lexer.text, at)
        {
            self.marker.get_or_insert(game_end.result);
            self.is_ascii &= game_end.is_ascii;
            self.closed = true;
            self.in_moves = true;
            self.pass(game_end.end, 0);
        }
        while self.skip_to_lenient().is_some() {}
        self.end
    }

    /// Skips the variation that has just been opened, and says whether it is closed.
    pub(super) fn finish_variation(&mut self) -> bool {
        let depth = self.depth;
        while self.depth >= depth && self.skip_to_lenient().is_some() {}
        self.depth < depth
    }

    /// Skips the tokens that the fast path could read, and gives the next.
    pub(super) fn skip_to_lenient(&mut self) -> Option<Token<'a>> {
        if self.is_open() && self.lexer.letters == Letters::ENGLISH {
            dispatch(SkipTokens(self));
        }
        self.next()
    }

    #[inline(never)]
    fn follows_blank_line(&self, token: &Token<'_>) -> bool {
        count_lines(&self.lexer.text[self.end..token.span.start]) >= 2
    }

    /// Whether a paragraph of prose starts here and reaches to the next tags, after a game that lacks its result.
    #[cold]
    fn opens_title(&self, token: &Token<'_>) -> bool {
        let is_prose = |later: &Token<'_>| match later.kind {
            Kind::Move(spelling) => !spelling.names_a_square(),
            Kind::Tag(_) | Kind::BadTag | Kind::Result(_) | Kind::UnclosedComment => false,
            _ => later.span.end - token.span.start < limits::TITLE_BYTES,
        };
        self.follows_blank_line(token)
            && self.lexer.clone().find(|later| !is_prose(later)).is_none_or(|later| matches!(later.kind, Kind::Tag(_)))
    }

    /// Whether a tag shows that a game without moves has ended. Amid other tags, a repeated one is only a slip.
    fn starts_new_tags(&self, name: &str, token: &Token<'_>) -> bool {
        self.has_tag(name) && (self.names[0] == name || self.follows_blank_line(token))
    }

    fn belongs(&self, token: &Token<'a>) -> bool {
        match token.kind {
            Kind::Result(_) => true,
            Kind::Comment(_) | Kind::UnclosedComment if self.closed => !self.follows_blank_line(token),
            // Numbered moves that go on right after the result are this game's fault, not a new game.
            Kind::Number { value, black } if self.closed => {
                let move_follows = || matches!(self.lexer.clone().next(), Some(Token { kind: Kind::Move(_), .. }));
                (value > 1 || black) && !self.follows_blank_line(token) && move_follows()
            }
            _ if self.closed => false,
            Kind::Tag(tag) => !self.in_moves && !self.starts_new_tags(tag.name, token),
            Kind::BadTag => !self.in_moves,
            Kind::Junk => self.junk || self.depth > 0 || !self.in_moves || !self.opens_title(token),
            // With no tags and no result between two games, only the numbers tell them apart.
            Kind::Number { value: 1, black: false } => {
                self.depth > 0 || self.moves < 2 || !self.follows_blank_line(token)
            }
            _ => true,
        }
    }

    fn note(&mut self, token: &mut Token<'a>) {
        match token.kind {
            Kind::Tag(ref mut tag) if self.has_tag(tag.name) => tag.is_repeated = true,
            Kind::Tag(tag) => self.add_tag(tag.name),
            Kind::Open => self.depth += 1,
            Kind::Close => self.depth = self.depth.saturating_sub(1),
            Kind::Move(_) => self.moves += 1,
            Kind::Junk => self.junk = true,
            Kind::Number { .. } => self.closed = false,
            Kind::Result(result) if self.depth == 0 => {
                self.closed = true;
                self.marker.get_or_insert(result);
            }
            _ => {}
        }
        self.in_moves |= matches!(token.kind, Kind::Move(_) | Kind::Result(_) | Kind::UnclosedComment);
        self.is_ascii &= self.lexer.text[self.end..token.span.end].is_ascii();
        self.end = token.span.end;
    }
}

impl<'a> Iterator for Frame<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        // The next game's first tag is left unread.
        let tags_follow = || self.lexer.text[self.lexer.at..].trim_ascii_start().starts_with(b"[");
        let is_over = self.done || (self.closed && tags_follow());
        let mut token = if is_over { None } else { self.lexer.next().filter(|token| self.belongs(token)) };
        match &mut token {
            Some(token) => self.note(token),
            None => self.done = true,
        }
        token
    }
}

struct SkipTokens<'f, 'a>(&'f mut Frame<'a>);

impl Task for SkipTokens<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) {
        let frame = self.0;
        let mut skipper = Skipper::new(frame.lexer.text, frame.end, frame.moves);
        skipper.pieces = frame.skipped;
        skipper.run(cpu, |_| false);
        frame.skipped = skipper.pieces;
        frame.is_ascii &= skipper.is_ascii;
        frame.pass(skipper.end, skipper.moves - frame.moves);
    }
}
