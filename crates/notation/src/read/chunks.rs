//! Cuts a stream into chunks of whole games, which can then be read on any thread.

use std::io::{self, ErrorKind, Read};

use super::place::Place;
use super::{positions, puzzles};
use crate::decode::BYTE_ORDER_MARK;
use crate::options::Options;
use crate::pgn::lexer::Lexer;
use crate::pgn::split;
use crate::pgn::tag;
use crate::{Decoded, Fault, Limit, limits, text};

/// Small enough to stay in a core's cache from being read to being played.
const CHUNK: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Format {
    Pgn,
    Json,
    /// A FEN or a line of EPD on each line.
    Positions,
    /// Lichess's CSV.
    Puzzles,
}

#[derive(Debug)]
pub(super) struct Chunk {
    pub(super) text: Vec<u8>,
    pub(super) origin: Place,
    pub(super) format: Format,
    /// Nothing came before it.
    pub(super) first: bool,
    /// Why the text stops in the middle of its last game, if it does.
    pub(super) cut_short: Option<Fault>,
}

#[derive(Debug)]
pub(super) struct Chunks<'a> {
    source: Decoded<'a>,
    /// What has been read past the last cut.
    carry: Vec<u8>,
    origin: Place,
    format: Option<Format>,
    first: bool,
    /// The rest of a game that was too long has to be dropped.
    overflowed: bool,
    finished: bool,
}

impl<'a> Chunks<'a> {
    pub(super) fn new(source: Decoded<'a>, origin: Place) -> Self {
        Self { source, carry: Vec::new(), origin, format: None, first: true, overflowed: false, finished: false }
    }

    pub(super) fn is_compressed(&self) -> bool {
        self.source.is_compressed()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finished
    }

    /// The next chunk, in `text`, whose memory is used again.
    pub(super) fn next(&mut self, mut text: Vec<u8>, options: &Options) -> io::Result<Option<Chunk>> {
        if self.finished {
            return Ok(None);
        }
        let mut len = self.carry.len();
        let mut size = len + CHUNK;
        text.resize(text.len().clamp(len, size), 0);
        text[..len].copy_from_slice(&self.carry);
        let (cut, cut_short) = loop {
            let damage = self.fill(&mut text, &mut len, size)?;
            let format = *self.format.get_or_insert_with(|| Format::of(&text[..len]));
            if self.overflowed {
                let resume = format.next_game(&text[..len]);
                self.overflowed = resume.is_none();
                let dropped = resume.unwrap_or(if self.finished { len } else { keep_tail(&text[..len]) });
                self.origin = self.origin.after(&text[..dropped]);
                text.copy_within(dropped..len, 0);
                len -= dropped;
                if !self.finished {
                    continue;
                }
            }
            if self.finished {
                break (len, damage);
            }
            let (limit, too_long) = format.limit();
            let full = len >= limit + 2 * CHUNK;
            match format.last_boundary(&text, options, full) {
                Some(cut) => break (cut, None),
                None if full => {
                    self.overflowed = true;
                    break (keep_tail(&text), Some(Fault::Limit(too_long)));
                }
                None => size = (2 * size).min(limit + 2 * CHUNK),
            }
        };
        self.carry.clear();
        self.carry.extend_from_slice(&text[cut..len]);
        text.truncate(cut);
        let origin = self.origin;
        let first = std::mem::take(&mut self.first);
        self.origin = origin.after(&text);
        Ok(Some(Chunk { text, origin, format: self.format.unwrap_or(Format::Pgn), first, cut_short }))
    }

    /// Reads up to `size` bytes or the end of the input. A broken archive is a fault of the game in which it breaks.
    fn fill(&mut self, text: &mut Vec<u8>, len: &mut usize, size: usize) -> io::Result<Option<Fault>> {
        while *len < size && !self.finished {
            if *len == text.len() {
                // By steps, so that one short game does not pay for clearing a whole chunk.
                text.resize((4 * *len).clamp(4096, size), 0);
            }
            match self.source.read(&mut text[*len..]) {
                Ok(0) => self.finished = true,
                Ok(read) => *len += read,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.finished = true;
                    let damaged = self.source.is_compressed() && error.raw_os_error().is_none();
                    return if damaged { Ok(Some(Fault::Damaged(error.to_string()))) } else { Err(error) };
                }
            }
        }
        Ok(None)
    }
}

/// Where to cut so that the start of a line at the very end is seen again, and CR LF stays together.
fn keep_tail(text: &[u8]) -> usize {
    let cut = text.len().saturating_sub(256);
    cut - usize::from(text[..cut].ends_with(b"\r"))
}

impl Format {
    /// JSON opens with a brace, a quoted name and a colon, which no comment above a game does.
    fn of(text: &[u8]) -> Self {
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii_start();
        let text = text.strip_prefix(b"[").unwrap_or(text).trim_ascii_start();
        let after_name = || {
            let name = text.strip_prefix(b"{")?.trim_ascii_start().strip_prefix(b"\"")?;
            let len = name.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
            name[len..].strip_prefix(b"\"")?.trim_ascii_start().strip_prefix(b":")
        };
        match after_name() {
            Some(_) => Self::Json,
            None if positions::is_list(text) => Self::Positions,
            None if puzzles::is_list(text) => Self::Puzzles,
            None => Self::Pgn,
        }
    }

    fn limit(self) -> (usize, Limit) {
        match self {
            Self::Pgn | Self::Positions | Self::Puzzles => (limits::GAME_BYTES, Limit::GameBytes),
            Self::Json => (limits::JSON_GAME_BYTES, Limit::JsonGameBytes),
        }
    }

    /// The start of the next game, by a guess that needs nothing before it.
    pub(super) fn next_game(self, text: &[u8]) -> Option<usize> {
        match self {
            Self::Pgn => tag::find_at_line_start(text, text::line_end(text, 0), text.len()),
            Self::Positions | Self::Puzzles => memchr::memchr2(b'\n', b'\r', text),
            Self::Json => memchr::memchr_iter(b'{', text).find(|&at| opens_json_game(text, at)),
        }
    }

    fn last_boundary(self, text: &[u8], options: &Options, full: bool) -> Option<usize> {
        let boundary = match self {
            Self::Pgn => split::last_boundary(text, &options.start, full),
            Self::Positions | Self::Puzzles => positions::last_boundary(text),
            Self::Json => memchr::memrchr_iter(b'{', text).find(|&at| opens_json_game(text, at)),
        };
        // Blank and escaped lines before a game do not count towards its length.
        let past_blanks = || {
            let mut lexer = Lexer::new(text, 0);
            lexer.skip_space();
            let blanks = &text[..lexer.at.min(text.len() - 1)];
            let line = memchr::memrchr2(b'\n', b'\r', blanks).unwrap_or(0);
            let spaces = blanks[line..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            let cut = line + spaces.saturating_sub(1);
            Some(cut - usize::from(text[..cut].ends_with(b"\r"))).filter(|&cut| cut > CHUNK / 2)
        };
        boundary.or_else(past_blanks)
    }
}

/// A game in JSON opens at the very start of a line, whether it is written on one line or indented over many.
fn opens_json_game(text: &[u8], at: usize) -> bool {
    let before = &text[..at];
    matches!(before.strip_suffix(BYTE_ORDER_MARK).unwrap_or(before), [.., b'\n' | b'\r'])
}
