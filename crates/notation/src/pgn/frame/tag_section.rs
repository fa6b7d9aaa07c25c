//! A game's tags.

use rookroll_core::cpu::{Cpu, Task};

use super::Frame;
use crate::findings::Span;
use crate::limits;
use crate::pgn::lexer::{Kind, Token};
use crate::pgn::standard::tags;
use crate::pgn::tag::Tag;
use crate::scan::dispatch;

impl<'a> Frame<'a> {
    /// Reads the tags that come next, and gives `each` of them with its bytes.
    pub(in crate::pgn) fn read_tags(&mut self, mut each: impl FnMut(Tag<'a>, Span)) {
        self.names.reserve(32);
        loop {
            // The last tag may have left its line end.
            self.lexer.skip_space();
            dispatch(FastTags { frame: self, each: &mut each });
            let Some((tag, span)) = self.next_tag() else { break };
            each(tag, span);
        }
        if matches!(self.lexer.text.get(self.lexer.at), Some(b'{' | b';')) {
            self.peek_at_tags_among_comments(&mut each);
        }
    }

    /// Any one tag.
    fn next_tag(&mut self) -> Option<(Tag<'a>, Span)> {
        self.lexer.skip_space();
        let start = self.lexer.at;
        if self.lexer.text.get(start) != Some(&b'[') {
            return None;
        }
        if let Some((name, value)) = tags::anywhere(self.lexer.text, start)
            && !self.has_tag(name)
        {
            self.add_tag(name);
            self.pass(start + tag_len(name, value), 0);
            return Some((Tag::plain(name, value), start..self.end));
        }
        if let Some(mut token) = self.lexer.next()
            && matches!(token.kind, Kind::Tag(_))
            && self.belongs(&token)
        {
            self.note(&mut token);
            if let Kind::Tag(tag) = token.kind {
                return Some((tag, token.span));
            }
        }
        self.lexer.at = start;
        None
    }

    /// The frame stays where it is, so that the movetext still gets to read the comments.
    fn peek_at_tags_among_comments(&self, each: &mut dyn FnMut(Tag<'a>, Span)) {
        let is_no_comment = |token: &Token<'_>| !matches!(token.kind, Kind::Comment(_));
        if self.lexer.clone().find(is_no_comment).is_some_and(|token| matches!(token.kind, Kind::Tag(_))) {
            for token in self.clone().filter(is_no_comment) {
                let Kind::Tag(tag) = token.kind else { break };
                each(tag, token.span);
            }
        }
    }

    #[inline(always)]
    pub(super) fn has_tag(&self, name: &str) -> bool {
        self.name_hashes[name_hash(name)] && self.names.contains(&name)
    }

    #[inline(always)]
    pub(super) fn add_tag(&mut self, name: &'a str) {
        self.name_hashes[name_hash(name)] = true;
        if self.names.len() <= limits::ALL_TAGS {
            self.names.push(name);
        }
    }
}

/// Few of the names that programs write share one.
#[inline(always)]
fn name_hash(name: &str) -> usize {
    let first = name.bytes().next().unwrap_or(0);
    let last_but_one = name.bytes().nth_back(1).unwrap_or(0);
    (usize::from(first) * 4 + usize::from(last_but_one) + name.len() * 8) % 128
}

#[inline(always)]
fn tag_len(name: &str, value: &str) -> usize {
    name.len() + value.len() + "[ \"\"]".len()
}

/// Reads tags as long as each has a short line and a hash of its own.
struct FastTags<'f, 'a, F> {
    frame: &'f mut Frame<'a>,
    each: &'f mut F,
}

impl<'a, F: FnMut(Tag<'a>, Span)> Task for FastTags<'_, 'a, F> {
    type Output = ();

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) {
        let Self { frame, each } = self;
        let text = frame.lexer.text;
        let mut at = frame.lexer.at;
        while text.get(at) == Some(&b'[')
            && let Some((name, value)) = tags::on_short_line(cpu, text, at)
        {
            let is_taken = &mut frame.name_hashes[name_hash(name)];
            if *is_taken {
                break;
            }
            *is_taken = true;
            let end = at + tag_len(name, value);
            frame.names.push(name);
            frame.end = end;
            each(Tag::plain(name, value), at..end);
            at = end;
            // Branches, which the CPU predicts, so that the next line need not wait for these bytes.
            match text.get(at..at + 2) {
                Some([b'\n', _]) => at += 1,
                Some([b'\r', b'\n']) => at += 2,
                _ => break,
            }
        }
        frame.lexer.at = at;
    }
}
