//! Messages on standard error: faults and warnings with their line and a caret.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Write;
use std::mem::{Discriminant, discriminant};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use rookroll_notation::{Diagnostic, Report, Warning};
use unicode_width::UnicodeWidthStr;

use crate::safe_text;
use crate::source::Source;
use crate::words::count;

/// How many warnings of one kind are shown.
const WARNINGS_OF_A_KIND: u64 = 10;

/// How many characters of a line are shown on each side of the token, so that the caret's line does not wrap.
const CONTEXT: usize = 32;

const BOLD: Style = Style::new().bold();
const ERROR: (&str, Style) = ("error", AnsiColor::Red.on_default().bold());
const WARNING: (&str, Style) = ("warning", AnsiColor::Yellow.on_default().bold());
const NOTE: (&str, Style) = ("note", AnsiColor::Cyan.on_default().bold());

pub(crate) fn error(message: impl Display) {
    say(ERROR, message);
}

pub(crate) fn note(message: impl Display) {
    say(NOTE, message);
}

fn say(level: (&str, Style), message: impl Display) {
    print(&line(level, message));
}

fn line((level, style): (&str, Style), message: impl Display) -> String {
    format!("{style}{level}{style:#}: {}\n", safe_text::line(&message.to_string()))
}

/// Colour is left out off a terminal and under `NO_COLOR`. If standard error is closed, there is nobody to tell.
fn print(text: &str) {
    let mut stderr = std::io::stderr();
    let _ = match anstream::AutoStream::choice(&stderr) {
        // One write, where a stripping stream would make one for each stretch of text.
        anstream::ColorChoice::Never => stderr.write_all(anstream::adapter::strip_str(text).to_string().as_bytes()),
        _ => anstream::stderr().write_all(text.as_bytes()),
    };
}

/// Prints every fault, and the first few warnings of each kind.
#[derive(Debug, Default)]
pub(crate) struct Reporter {
    seen: HashMap<Discriminant<Warning>, u64>,
    hidden: u64,
    /// The last file of which it was said that it is not all UTF-8.
    not_utf8: Option<String>,
    pub(crate) all_warnings: bool,
}

impl Reporter {
    pub(crate) fn report(&mut self, file: &str, report: &Report) {
        if let Some(text) = self.render(file, report) {
            print(&text);
        }
    }

    /// As [`report`](Self::report), with `around` wrapped round the printing if there is any.
    pub(crate) fn report_within(&mut self, file: &str, report: &Report, around: impl FnOnce(&dyn Fn())) {
        if let Some(text) = self.render(file, report) {
            around(&|| print(&text));
        }
    }

    fn render(&mut self, file: &str, report: &Report) -> Option<String> {
        let mut text = String::new();
        if report.windows_1252 && self.not_utf8.as_deref() != Some(file) {
            self.not_utf8 = Some(file.to_owned());
            let advice = "if names or comments look wrong, give its code page, as in --encoding windows-1251";
            text += &line(NOTE, format_args!("{file} is not all UTF-8, and is read as Windows-1252; {advice}"));
        }
        // Nobody can mend the text of a kept game, and its warnings were shown when it was imported.
        let is_kept = || !self.all_warnings && Source::of(Path::new(file)).is_some();
        let warnings = if report.warnings.is_empty() || is_kept() { &[][..] } else { &report.warnings };
        for warning in warnings {
            let seen = self.seen.entry(discriminant(&warning.kind)).or_default();
            *seen += 1;
            if *seen <= WARNINGS_OF_A_KIND || self.all_warnings {
                text += &snippet(WARNING, file, warning);
            } else {
                self.hidden += 1;
            }
        }
        text.extend(report.error.iter().map(|error| snippet(ERROR, file, error)));
        Some(text).filter(|text| !text.is_empty())
    }

    /// Says how many warnings were left out.
    pub(crate) fn finish(&mut self) {
        if self.hidden > 0 {
            let hidden = count(std::mem::take(&mut self.hidden), "more warning");
            note(format_args!("{hidden} of the same kinds not shown; `rookroll check --all-warnings` shows all"));
        }
    }
}

fn snippet<K: Display>((level, style): (&str, Style), file: &str, diagnostic: &Diagnostic<K>) -> String {
    let Diagnostic { kind, game, line, column, excerpt, highlight, players, .. } = diagnostic;
    let before = &excerpt[..highlight.start];
    let after = &excerpt[highlight.end..];
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("...{}", safe_text::line(&before[cut..])),
        None => safe_text::line(before).into_owned(),
    };
    let after = match after.char_indices().nth(CONTEXT) {
        Some((cut, _)) => format!("{}...", safe_text::line(&after[..cut])),
        None => safe_text::line(after).into_owned(),
    };
    let token = safe_text::line(&diagnostic.token);
    let indent = " ".repeat(before.width());
    let carets = "^".repeat(token.width().max(1));
    let players = players.as_ref().map_or(String::new(), |players| format!(", {}", safe_text::line(players)));
    let file = safe_text::line(file);
    let cause = kind.to_string();
    let gutter = " ".repeat(line.to_string().len());
    let cause = safe_text::line(&cause);
    format!(
        "{file}:{line}:{column}: {style}{level}{style:#}: {BOLD}{cause}{BOLD:#}\n \
         {line} | {before}{token}{after}\n \
         {gutter} | {indent}{style}{carets}{style:#}\n \
         {gutter} = game {game}{players}\n"
    )
}

/// A faulty game in `--json` output.
#[derive(serde::Serialize)]
pub(crate) struct FaultObject<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<&'a str>,
    game: u64,
    error: ErrorObject<'a>,
}

#[derive(serde::Serialize)]
struct ErrorObject<'a> {
    line: u64,
    column: u64,
    token: &'a str,
    message: String,
}

impl<'a> FaultObject<'a> {
    pub(crate) fn of(report: &'a Report) -> Option<Self> {
        let Diagnostic { kind, line, column, token, .. } = &**report.error.as_ref()?;
        let error = ErrorObject { line: *line, column: *column, token, message: kind.to_string() };
        Some(Self { file: None, game: report.number, error })
    }
}
