//! Reading games, for `package/rules/records.js`.
//!
//! A game is its number, its variant, its first and its last FEN, its tokens, and an empty field. A token is a move in
//! SAN, a parenthesis, or begins with a sign:
//!
//! | sign | what follows |
//! |---|---|
//! | `[` | a tag's name; the next field is its value |
//! | `%`, `$` | the last move's rolls, or a glyph's number |
//! | `<`, `{`, `>` | its comments: before its variation, after it, and after its variation |
//! | `?`, `!` | a warning or the fault; the next fields are its line, column, token and message |

use std::fmt::Display;
use std::io::{self, Read};

use rookroll_core::Position;
use rookroll_js::{Answer, Place, why};
use rookroll_notation::{Diagnostic, Fault, GameTree, Letters, NodeId, Notes, Reader, Record, Step, Warning};

use crate::board::write_fen;
use crate::fields::{Reply, Request};
use crate::rules::Variant;

#[derive(Clone, Copy)]
struct Settings {
    variant: Variant,
    is_strict: bool,
    letters: Option<Letters>,
    /// As in chess.js, variations are then neither told nor held against the game.
    is_main_line_enough: bool,
}

impl Settings {
    fn read(request: &mut Request<'_>) -> Answer<Self> {
        Ok(Self {
            variant: Variant::read(request)?,
            is_strict: request.flag(),
            letters: Some(request.text()).filter(|code| !code.is_empty()).map(str::parse).transpose().map_err(why)?,
            is_main_line_enough: request.flag(),
        })
    }

    fn reader<'a>(self, place: Place, text: Part<'a>) -> Answer<Reader<'a>> {
        let reader = place.reader(text)?.dice(self.variant.dice).strict(self.is_strict).letters(self.letters);
        Ok(if self.is_main_line_enough { reader.past_faulty_variations() } else { reader })
    }
}

/// A part of a file. Unless it is the last, reading past its end fails, so the reader gives only games that are whole.
#[derive(Clone, Copy)]
struct Part<'a> {
    text: &'a [u8],
    is_last: bool,
}

impl Read for Part<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.is_empty() && !self.is_last {
            Err(io::ErrorKind::WouldBlock.into())
        } else {
            self.text.read(buffer)
        }
    }
}

/// The game of a text that should hold one. A second game is a fault of the first.
pub(crate) fn only_game(request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let settings = Settings::read(request)?;
    let text = request.rest();
    let checks_only_spelling = settings.is_strict && settings.is_main_line_enough;
    let lenient = Settings { is_strict: settings.is_strict && !checks_only_spelling, ..settings };
    let mut reader = lenient.reader(Place::START, Part { text, is_last: true })?;
    let Some(Ok(mut record)) = reader.next() else { return Ok(()) };
    if checks_only_spelling && record.report.error.is_none() {
        record.report.error = strict_fault(settings, text)?;
    }
    write_record(&record, settings, reply);
    if let (None, Ok(Some(second))) = (&record.report.error, reader.skim()) {
        let Place { line, column, .. } = second.bookmark.into();
        write_diagnostic("!", line, column, "", &"a second game starts here; readGames reads them all", reply);
    }
    reply.word("");
    Ok(())
}

/// chess.js's strict reading asks for neither tags nor a result.
fn strict_fault(settings: Settings, text: &[u8]) -> Answer<Option<Box<Diagnostic<Fault>>>> {
    let fault_in = |text: &[u8]| -> Answer<_> {
        let record = settings.reader(Place::START, Part { text, is_last: true })?.next();
        Ok(record.and_then(|record| record.ok()?.report.error))
    };
    let mut fault = fault_in(text)?;
    if fault.as_ref().is_some_and(|fault| matches!(fault.kind, Fault::Strict(Warning::NoTags))) {
        fault = fault_in(&[b"[Event \"?\"]\n", text].concat())?;
        fault.iter_mut().for_each(|fault| fault.line -= 1);
    }
    Ok(fault.filter(|fault| !matches!(fault.kind, Fault::Strict(Warning::NoResult))))
}

/// The games in a part of a file, and then how many bytes they take and the place after them.
pub(crate) fn window(request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let settings = Settings::read(request)?;
    let start = read_place(request.text()).unwrap_or(Place::START);
    let is_last = request.flag();
    let part = Part { text: request.rest(), is_last };

    // Only a game that has been found has a place, so the last one is left for the next part.
    let mut next = start;
    if !is_last {
        let mut skimmer = settings.reader(start, part)?;
        while let Ok(Some(entry)) = skimmer.skim() {
            next = if entry.bookmark.number() > start.game { entry.bookmark.into() } else { start };
        }
    }
    let count = if is_last { usize::MAX } else { (next.game - start.game) as usize };
    for record in settings.reader(start, part)?.map_while(Result::ok).take(count) {
        write_record(&record, settings, reply);
        reply.word("");
    }
    reply.value(&(next.offset - start.offset));
    reply.value(&format_args!("{},{},{},{}", next.game, next.offset, next.line, next.column));
    Ok(())
}

fn read_place(text: &str) -> Option<Place> {
    let mut numbers = text.split(',').map_while(|number| number.parse().ok());
    Some(Place { game: numbers.next()?, offset: numbers.next()?, line: numbers.next()?, column: numbers.next()? })
}

fn write_record(Record { tree, report, .. }: &Record, settings: Settings, reply: &mut Reply) {
    reply.value(&report.number);
    Variant::of(tree.start()).write(reply);
    write_fen(&tree.start().to_setup(), reply);
    write_fen(&tree[tree.end()].position().to_setup(), reply);
    for (name, value) in tree.tags.iter() {
        reply.letter('[');
        reply.text(name);
        reply.text(value);
    }
    write_node(tree, NodeId::ROOT, reply);
    if settings.is_main_line_enough {
        tree.main_line().for_each(|id| write_node(tree, id, reply));
    } else {
        for step in tree.walk() {
            match step {
                Step::Move(id) => write_node(tree, id, reply),
                Step::Enter => reply.word("("),
                Step::Leave => reply.word(")"),
            }
        }
        for warning in &report.warnings {
            write_diagnostic("?", warning.line, warning.column, &warning.token, &warning.kind, reply);
        }
    }
    if let Some(fault) = &report.error {
        let sign = if matches!(fault.kind, Fault::Move(_)) { "!move" } else { "!" };
        write_diagnostic(sign, fault.line, fault.column, &fault.token, &fault.kind, reply);
    }
}

fn write_node(tree: &GameTree, id: NodeId, reply: &mut Reply) {
    let node = &tree[id];
    if let Some(san) = tree.san(id) {
        reply.word(san.as_str());
    }
    if !node.rolls().is_empty() {
        for (index, face) in node.rolls().iter().enumerate() {
            reply.letter(if index == 0 { '%' } else { ',' });
            reply.letter(char::from(b'0' + face.number()));
        }
        reply.word("");
    }
    if node.notes.is_empty() {
        return;
    }
    for glyph in &node.notes.glyphs {
        reply.value(glyph);
    }
    for (sign, comment) in [('<', &node.notes.before), ('{', &node.notes.comment), ('>', &node.notes.after)] {
        if !comment.is_empty() {
            reply.letter(sign);
            reply.text(comment);
        }
    }
}

fn write_diagnostic(sign: &str, line: u64, column: u64, token: &str, message: &dyn Display, reply: &mut Reply) {
    reply.word(sign);
    reply.value(&line);
    reply.value(&column);
    reply.text(token);
    // The reader's advice names the program's flag, which here is an option.
    let message = message.to_string();
    match message.split_once("--letters") {
        Some((before, after)) => reply.text(&[before, "the option letters", after].concat()),
        None => reply.text(&message),
    }
}

/// A comment's words, and its clock in milliseconds.
pub(crate) fn notes(request: &mut Request<'_>, reply: &mut Reply) -> Answer {
    let mut notes = Notes::default();
    notes.comment = request.text().to_owned();
    reply.text(&notes.text());
    if let Some(clock) = notes.clock() {
        reply.value(&(clock.as_millis() as u64));
    }
    Ok(())
}
