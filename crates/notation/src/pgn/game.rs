//! One game, from its first token to its last.

use super::fast::FastVisitor;
use super::frame::Frame;
use super::header::Header;
use super::lenient::detect::{Detector, Reading};
use super::movetext::Movetext;
use crate::findings::{Findings, Span, Stop, Verdict};
use crate::options::Options;
use crate::{GameResult, Letters, Wanted, Warning};

/// Reads and plays the game that starts at `start`. `skipped` is what stood before it.
pub(crate) fn read(
    text: &[u8],
    start: usize,
    skipped: Option<(Warning, Span)>,
    options: &Options,
    visitor: &mut dyn FastVisitor,
) -> Verdict {
    let mut frame = Frame::new(text, start);
    let header = visitor.read_header(&mut frame);
    let wanted = visitor.wanted();
    let mut verdict = Verdict { partial: !wanted.moves, ..Verdict::default() };
    verdict.findings.strict = options.strict;
    let played = match wanted.moves.then(|| prepare(&frame, &header, skipped, options, &mut verdict.findings)) {
        None => Ok(None),
        Some(reading) => reading.and_then(|reading| {
            // Where a game ends does not depend on its letters, so another language is read on a frame of its own.
            let mut foreign = (reading.letters != Letters::ENGLISH).then(|| frame.with_letters(reading.letters));
            let frame = foreign.as_mut().unwrap_or(&mut frame);
            play(frame, &header, reading, options, wanted, &mut verdict, visitor)
        }),
    };
    conclude(frame, &header, played, verdict)
}

fn prepare<'a>(
    frame: &Frame<'a>,
    header: &Header<'a>,
    skipped: Option<(Warning, Span)>,
    options: &Options,
    findings: &mut Findings,
) -> Result<Reading, Stop> {
    if let Some((warning, span)) = skipped {
        findings.forgive(warning, &span)?;
    }
    header.check(frame, findings)?;
    header.check_result(findings)?;
    let start = header.start(options, findings)?;
    Detector { start: &start, header, frame, letters: options.letters }.settle(findings)
}

/// Gives the game's result, unless the visitor stops before it.
fn play<'a>(
    frame: &mut Frame<'a>,
    header: &Header<'a>,
    reading: Reading,
    options: &Options,
    wanted: Wanted,
    verdict: &mut Verdict,
    visitor: &mut dyn FastVisitor,
) -> Result<Option<GameResult>, Stop> {
    let mut game = Movetext::new(reading.start, header, frame, &mut verdict.findings);
    game.wanted = wanted;
    game.goes_past_variations = options.goes_past_variations;
    game.allows_pawn_letter = options.letters.map(|_| true);
    visitor.start(&reading.start);
    game.stopped = visitor.is_done();
    let played = game.read(frame, visitor);
    verdict.plies = game.plies;
    verdict.partial = game.stopped;
    played.map(|()| (!game.stopped).then(|| game.result.unwrap_or_default()))
}

fn conclude(
    mut frame: Frame<'_>,
    header: &Header<'_>,
    played: Result<Option<GameResult>, Stop>,
    mut verdict: Verdict,
) -> Verdict {
    verdict.span = frame.start..frame.finish();
    verdict.closed = frame.closed;
    verdict.windows_1252 = !frame.is_ascii && std::str::from_utf8(&frame.lexer.text[verdict.span.clone()]).is_err();
    let unplayed = || header.result().filter(|&result| result != GameResult::Unknown).or(frame.marker);
    verdict.result = played.as_ref().ok().copied().flatten().or_else(unplayed).unwrap_or_default();
    verdict.error = played.err();
    verdict
}
