//! A file of positions: a FEN or a line of EPD on each line, each read as a game with no moves.

use rookroll_core::{Board, Piece, Position};

use crate::findings::{Findings, Span, Stop, Verdict, stop};
use crate::options::Options;
use crate::pgn::lexer::Lexer;
use crate::pgn::tag;
use crate::{Epd, Fault, GameResult, Visitor, Warning, decode, epd, fen, text};

/// Whether a text starts with a position and has no tags, above which that would be a title.
pub(super) fn is_list(text: &[u8]) -> bool {
    let starts_with_board = |start: usize| {
        let line = fen::plain(&decode::piece(&text[start..text::line_end(text, start)]));
        line.split([' ', ';', ','])
            .next()
            .is_some_and(|board| board.parse::<Board>().is_ok() || board.matches('/').count() == 7)
    };
    find(text, 0).is_some_and(|start| text[start] != b'[' && starts_with_board(start))
        && tag::find_at_line_start(text, 0, text.len()).is_none()
}

/// The start of the first line from `at` on that is neither blank nor a `#` comment.
pub(super) fn find(text: &[u8], at: usize) -> Option<usize> {
    let mut lexer = Lexer::new(text, at);
    loop {
        lexer.skip_space();
        lexer.at = match text.get(lexer.at)? {
            b'#' => text::line_end(text, lexer.at),
            0 => lexer.at + 1,
            _ => return Some(lexer.at),
        };
    }
}

/// The start of the last line, whose end may be still to come.
pub(super) fn last_boundary(text: &[u8]) -> Option<usize> {
    let end = memchr::memrchr2(b'\n', b'\r', text)?;
    Some(end - usize::from(text[..end].ends_with(b"\r"))).filter(|&cut| cut > 0)
}

pub(super) fn read(text: &[u8], span: Span, options: &Options, visitor: &mut dyn Visitor) -> Verdict {
    let bytes = &text[span.clone()];
    let windows_1252 = std::str::from_utf8(bytes).is_err();
    let findings = Findings { strict: options.strict, ..Findings::default() };
    let mut verdict = Verdict { span, closed: true, windows_1252, findings, ..Verdict::default() };
    verdict.error = tell(decode::piece(bytes).trim_end_matches('\0'), options, &mut verdict, visitor).err();
    verdict
}

fn tell(line: &str, options: &Options, verdict: &mut Verdict, visitor: &mut dyn Visitor) -> Result<(), Stop> {
    let span = &verdict.span;
    let (fen, operations) = split(line, options.start.chess().is_none());
    let read = options.start.parse_fen(fen).or_else(|error| stop(Fault::Fen(error), span))?;
    verdict.findings.forgive_if(read.dropped_rights, Warning::FenRights, span)?;
    let mut plain = read.setup;
    plain.unspent = [None; 3];
    let mut epd: Epd = format!("{plain}; {operations}").parse().or_else(|error| stop(Fault::Epd(error), span))?;
    epd.setup.unspent = read.setup.unspent;
    let start = options.start.with_setup(&epd.setup).or_else(|error| stop(Fault::Fen(error.into()), span))?;
    if let Some(name) = epd.operand("id") {
        visitor.tag("Event", name);
    }
    visitor.tag("SetUp", "1");
    visitor.tag("FEN", &start.to_setup().to_string());
    let wanted = visitor.wanted();
    if wanted.moves {
        visitor.start(&start);
    }
    verdict.partial = !wanted.moves || visitor.is_done();
    if !verdict.partial {
        if wanted.comments && !operations.is_empty() {
            visitor.comment(operations);
        }
        visitor.result(GameResult::Unknown);
    }
    Ok(())
}

/// The FEN that starts a line, however many of its fields it has, and the operations after it.
fn split(line: &str, has_dice: bool) -> (&str, &str) {
    let is_end = |c: char| text::is_space(c) || c == ';';
    let mut end = line.find(is_end).unwrap_or(line.len());
    for index in 1..7 {
        let rest = line[end..].trim_start_matches(text::is_space);
        let field = &rest[..rest.find(is_end).unwrap_or(rest.len())];
        // Only two numbers and unspent dice can follow the first four fields. Whatever stands in the places of those
        // four is judged as FEN.
        let belongs = match index {
            ..4 => true,
            4 | 5 => epd::starts_with_counter(field),
            _ => has_dice && field.len() <= 3 && field.chars().all(|letter| Piece::from_char(letter).is_some()),
        };
        if field.is_empty() || !belongs {
            break;
        }
        end = line.len() - rest.len() + field.len();
    }
    (&line[..end], line[end..].trim_start_matches(is_end).trim_end())
}
