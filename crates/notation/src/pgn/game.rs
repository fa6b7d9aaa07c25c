//! One game, from its first token to its last.

use super::frame::Frame;
use super::header::Header;
use super::movetext::Movetext;
use crate::read::Options;
use crate::read::findings::{Findings, Span, Stop, Verdict};
use crate::{Visitor, Warning};

/// Reads and plays the game that starts at `start`. `skipped` is what stood before it.
pub(crate) fn read(
    text: &[u8],
    start: usize,
    skipped: Option<(Warning, Span)>,
    options: Options,
    mut visitor: Option<&mut dyn Visitor>,
) -> Verdict {
    let mut frame = Frame::new(text, start);
    let header = Header::read(&mut frame);
    if let Some(visitor) = &mut visitor {
        header.tags.iter().for_each(|(tag, _)| visitor.tag(tag.name, &tag.value()));
    }
    let mut verdict =
        Verdict { findings: Findings { strict: options.strict, ..Findings::default() }, ..Verdict::default() };
    let forgiven = skipped.map_or(Ok(()), |(warning, span)| verdict.findings.forgive(warning, &span));
    verdict.error = forgiven.and_then(|()| play(&mut frame, &header, options, &mut verdict, visitor)).err();
    Verdict { span: start..frame.finish(), closed: frame.closed, ..verdict }
}

fn play<'a>(
    frame: &mut Frame<'a>,
    header: &Header<'a>,
    options: Options,
    verdict: &mut Verdict,
    mut visitor: Option<&mut dyn Visitor>,
) -> Result<(), Stop> {
    header.check(&mut verdict.findings)?;
    let tagged = header.result(&mut verdict.findings)?;
    verdict.result = tagged.unwrap_or_default();
    let start = header.start(options, &mut verdict.findings)?;
    #[cfg(feature = "dice")]
    let start = super::rolls::settle_rule(start, frame, header, &mut verdict.findings)?;
    if let Some(visitor) = &mut visitor {
        visitor.start(&start.position);
    }
    let mut movetext = Movetext::new(start.position, header, tagged, &mut verdict.findings, visitor);
    let result = movetext.read(frame);
    verdict.plies = movetext.plies();
    verdict.result = result?;
    Ok(())
}
