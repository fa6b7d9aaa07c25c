//! Lichess's puzzles in CSV. Each row is read as a game, whose first move is the opponent's.

use rookroll_core::{Board, Position};

use super::positions;
use crate::decode::BYTE_ORDER_MARK;
use crate::findings::{Findings, Span, Stop, Verdict, stop};
use crate::options::Options;
use crate::{AnyPosition, Fault, GameResult, Limit, Variant, Visitor, Warning, decode, fen, limits, san, text};

/// The tags for the columns after the id, the FEN and the moves.
const TAGS: [&str; 7] = [
    "PuzzleRating",
    "PuzzleRatingDeviation",
    "PuzzlePopularity",
    "PuzzlePlays",
    "PuzzleThemes",
    "Site",
    "PuzzleOpenings",
];

/// The fields of a row of Lichess's puzzles, without their quotation marks.
///
/// A spreadsheet may have saved the row with semicolons or tabs, so the separator is the one that ends the first field.
/// Within quotation marks it is text, as in `"1,200"`.
pub fn puzzle_fields(row: &str) -> impl Iterator<Item = &str> {
    // A quotation mark before the id is not counted, as it may enclose the whole row.
    let (id, rest) = row.split_at(row.find([',', ';', '\t']).unwrap_or(row.len()));
    let mut rest = rest.chars();
    let separator = rest.next();
    let mut is_quoted = false;
    let others = rest.as_str().split(move |c: char| {
        if c == '"' {
            is_quoted = !is_quoted;
        }
        !is_quoted && Some(c) == separator
    });
    std::iter::once(id).chain(others).map(|field| field.trim().trim_matches('"'))
}

fn is_heading(row: &[u8]) -> bool {
    let row = row.strip_prefix(BYTE_ORDER_MARK).unwrap_or(row);
    let row = row.strip_prefix(b"\"").unwrap_or(row);
    row.get(.."PuzzleId".len()).is_some_and(|name| name.eq_ignore_ascii_case(b"PuzzleId"))
}

/// Whether a text starts with the heading, or with an id, a FEN and more.
pub(super) fn is_list(text: &[u8]) -> bool {
    let Some(start) = positions::find(text, 0) else { return false };
    let row = decode::piece(&text[start..text::line_end(text, start)]);
    let first: Vec<&str> = puzzle_fields(&row).take(3).collect();
    let [id, fen, _] = first[..] else { return false };
    let has_board = fen.split(' ').next().is_some_and(|board| board.parse::<Board>().is_ok());
    id.bytes().all(|byte| byte.is_ascii_alphanumeric()) && (has_board || fen.eq_ignore_ascii_case("FEN"))
}

/// The start of the first row from `at` on. Joined files have several headings.
pub(super) fn find(text: &[u8], at: usize) -> Option<usize> {
    let mut start = positions::find(text, at)?;
    while is_heading(&text[start..]) {
        start = positions::find(text, text::line_end(text, start))?;
    }
    Some(start)
}

pub(super) fn read(text: &[u8], span: Span, options: &Options, visitor: &mut dyn Visitor) -> Verdict {
    let row = decode::piece(&text[span.clone()]);
    let findings = Findings { strict: options.strict, ..Findings::default() };
    let mut verdict = Verdict { span, closed: true, findings, ..Verdict::default() };
    verdict.error = tell(&row, &mut verdict, visitor).err();
    verdict
}

fn tell(row: &str, verdict: &mut Verdict, visitor: &mut dyn Visitor) -> Result<(), Stop> {
    let mut fields = puzzle_fields(row);
    let id = fields.next().unwrap_or_default();
    let fen = fields.next().unwrap_or_default();
    let Some(moves) = fields.next().filter(|moves| !moves.is_empty()) else {
        return stop(Fault::PuzzleRow, &verdict.span);
    };
    visitor.tag("Event", &format!("Puzzle {id}"));
    visitor.tag("PuzzleId", id);
    for (name, value) in TAGS.into_iter().zip(fields).filter(|(_, value)| !value.is_empty()) {
        visitor.tag(name, value);
    }
    visitor.tag("Orientation", if fen.contains(" b") { "white" } else { "black" });
    visitor.tag("SetUp", "1");
    visitor.tag("FEN", fen);
    if !visitor.wanted().moves {
        verdict.partial = true;
        return Ok(());
    }
    let start = start(fen, row, verdict)?;
    visitor.start(&start);
    play(start, moves, row, verdict, visitor)
}

fn start(fen: &str, row: &str, verdict: &mut Verdict) -> Result<AnyPosition, Stop> {
    let span = &span_of(fen, row, &verdict.span);
    let read = fen::parse_forgiving(fen, Variant::Chess).or_else(|error| stop(Fault::Fen(error), span))?;
    verdict.findings.forgive_if(read.dropped_rights, Warning::FenRights, span)?;
    AnyPosition::default().with_setup(&read.setup).or_else(|error| stop(Fault::Fen(error.into()), span))
}

fn play(
    mut position: AnyPosition,
    moves: &str,
    row: &str,
    verdict: &mut Verdict,
    visitor: &mut dyn Visitor,
) -> Result<(), Stop> {
    for word in moves.split_ascii_whitespace() {
        if visitor.is_done() {
            verdict.partial = true;
            return Ok(());
        }
        if verdict.plies == limits::MOVES {
            return stop(Fault::Limit(Limit::Moves), &verdict.span);
        }
        let mv = position.parse_uci(word).or_else(|_| san::parse_forgiving(&position, word));
        let mv = mv.or_else(|error| stop(Fault::Move(error), &span_of(word, row, &verdict.span)))?;
        let after = position.after_unchecked(mv);
        visitor.play(&position, mv, &after);
        position = after;
        verdict.plies += 1;
    }
    visitor.result(GameResult::Unknown);
    Ok(())
}

/// The bytes of a part of a row, or all of the row's if decoding has moved them.
fn span_of(part: &str, row: &str, whole: &Span) -> Span {
    if !row.is_ascii() || row.len() != whole.len() {
        return whole.clone();
    }
    let start = whole.start + (part.as_ptr().addr() - row.as_ptr().addr());
    start..start + part.len()
}
