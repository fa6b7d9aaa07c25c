//! Where a game ends. This depends on the tokens alone, so a faulty game ends where a sound one would.

use super::lexer::{Kind, Lexer, Token};
use crate::limits;
use crate::text::count_lines;

/// The tokens of one game.
#[derive(Clone, Debug)]
pub(crate) struct Frame<'a> {
    pub(crate) lexer: Lexer<'a>,
    /// The offset past the last token.
    pub(crate) end: usize,
    /// The closing marker has been read.
    pub(crate) closed: bool,
    /// A token has been read after which a tag belongs to the next game.
    pub(crate) in_moves: bool,
    names: Vec<&'a str>,
    depth: usize,
    moves: usize,
    junk: bool,
    done: bool,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(text: &'a [u8], start: usize) -> Self {
        let (lexer, names) = (Lexer::new(text, start), Vec::new());
        Self { lexer, end: start, closed: false, in_moves: false, names, depth: 0, moves: 0, junk: false, done: false }
    }

    /// The next token, if it is a tag of this game.
    pub(crate) fn next_tag(&mut self) -> Option<Token<'a>> {
        self.lexer.skip_space();
        let start = self.lexer.at;
        let token = self.lexer.text[start..].starts_with(b"[").then(|| self.lexer.any_token()).flatten();
        let token = token.filter(|token| matches!(token.kind, Kind::Tag(_)) && self.belongs(token));
        match &token {
            Some(token) => self.note(token),
            None => self.lexer.at = start,
        }
        token
    }

    #[cold]
    pub(crate) fn is_at_end(&self) -> bool {
        self.clone().next().is_none()
    }

    /// Skips the rest of the game, and gives its end.
    pub(crate) fn finish(&mut self) -> usize {
        self.by_ref().for_each(drop);
        self.end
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

    #[inline(always)]
    fn belongs(&self, token: &Token<'a>) -> bool {
        match token.kind {
            Kind::Result(_) => true,
            Kind::Comment(_) | Kind::UnclosedComment if self.closed => !self.follows_blank_line(token),
            // Numbered moves that go on right after the result are this game's fault, not a new game.
            Kind::Number { value, black } if self.closed => {
                let move_follows = || matches!(self.lexer.clone().any_token(), Some(Token { kind: Kind::Move(_), .. }));
                (value > 1 || black) && !self.follows_blank_line(token) && move_follows()
            }
            _ if self.closed => false,
            Kind::Tag(tag) => !self.in_moves && !self.names.contains(&tag.name),
            Kind::BadTag => !self.in_moves,
            Kind::Junk => self.junk || self.depth > 0 || !self.in_moves || !self.opens_title(token),
            // With no tags and no result between two games, only the numbers tell them apart.
            Kind::Number { value: 1, black: false } => {
                self.depth > 0 || self.moves < 2 || !self.follows_blank_line(token)
            }
            _ => true,
        }
    }

    #[inline(always)]
    fn note(&mut self, token: &Token<'a>) {
        match token.kind {
            Kind::Tag(tag) if self.names.len() <= limits::TAGS => self.names.push(tag.name),
            Kind::Open => self.depth += 1,
            Kind::Close => self.depth = self.depth.saturating_sub(1),
            Kind::Move(_) => self.moves += 1,
            Kind::Junk => self.junk = true,
            Kind::Number { .. } => self.closed = false,
            Kind::Result(_) => self.closed = self.depth == 0,
            _ => {}
        }
        self.in_moves |= matches!(token.kind, Kind::Move(_) | Kind::Result(_) | Kind::UnclosedComment);
        self.end = token.span.end;
    }
}

impl<'a> Iterator for Frame<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let token = if self.done { None } else { self.lexer.next().filter(|token| self.belongs(token)) };
        match &token {
            Some(token) => self.note(token),
            None => self.done = true,
        }
        token
    }
}
