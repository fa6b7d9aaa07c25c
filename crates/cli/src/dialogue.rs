//! Questions and answers in plain lines.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use rookroll_notation::AnyPosition;
use rookroll_render::{Charset, Diagram};

use crate::output::Output;
use crate::{lines, safe_text, words};

pub(crate) struct Dialogue(Output);

impl Dialogue {
    pub(crate) fn new() -> Self {
        Self(Output::stdout())
    }

    pub(crate) fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.0, "{}", safe_text::line(&line.to_string()))
    }

    /// Says it on standard error.
    pub(crate) fn refuse(&mut self, reason: impl Display) -> io::Result<()> {
        self.flush()?;
        writeln!(io::stderr(), "{}", safe_text::line(&reason.to_string()))
    }

    pub(crate) fn board(&mut self, diagram: &Diagram) -> io::Result<()> {
        write!(self.0, "\n{}\n", diagram.to_text(Charset::Ascii))
    }

    /// The words to type, and in Dice Chess the rules.
    pub(crate) fn help(&mut self, entries: &[(&str, &str)], position: &AnyPosition) -> io::Result<()> {
        entries.iter().try_for_each(|(word, meaning)| self.say(format!("{word}: {meaning}")))?;
        words::dice_rules(position).iter().try_for_each(|rules| write!(self.0, "\n{rules}\n\n"))
    }

    /// The answer, or `None` at the end of the input.
    pub(crate) fn ask(&mut self, question: &str) -> anyhow::Result<Option<String>> {
        self.say(question)?;
        self.flush()?;
        let line = lines::bounded(io::stdin().lock()).next();
        line.map(|line| line.context("a line of the input is longer than 1 MiB")).transpose()
    }

    pub(crate) fn confirm(&mut self, question: &str) -> anyhow::Result<Option<bool>> {
        while let Some(answer) = self.ask(&format!("{question} (yes or no)"))? {
            match answer.trim().to_lowercase().as_str() {
                "y" | "yes" => return Ok(Some(true)),
                "n" | "no" => return Ok(Some(false)),
                _ => {}
            }
        }
        Ok(None)
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    pub(crate) fn finish(self) -> anyhow::Result<()> {
        self.0.finish()
    }
}
