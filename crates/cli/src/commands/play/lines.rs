//! Playing in plain lines: for scripts, pipes and screen readers.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, anyhow};
use rookroll_core::{Color, Move};
use rookroll_render::{Charset, Diagram, caption};

use super::command::{self, HELP, Reply};
use super::rescue::Rescue;
use super::session::{Phase, Session};
use crate::commands::analyze;
use crate::output::Output;
use crate::{lines, safe_text, words};

pub(super) fn play(session: &mut Session, ascii: bool) -> anyhow::Result<()> {
    let mut talk = Talk { out: Output::stdout(), bottom: session.usual_bottom(), rescue: Rescue::start() };
    let [white, black] = Color::ALL.map(|color| caption::player(&session.tree().tags, color));
    talk.say(&format!("White: {white}. Black: {black}."))?;
    talk.say(&caption::details(session.tree()).join(", "))?;
    talk.board(session)?;
    if talk.game(session)? {
        if session.phase() == Phase::Over && talk.confirm("Review the game?")? == Some(true) {
            analyze::print_review(session.tree(), ascii)?;
        }
        talk.offer_to_save(session)?;
    }
    talk.out.finish()
}

struct Talk {
    out: Output,
    bottom: Color,
    rescue: Rescue,
}

impl Talk {
    fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.out, "{}", safe_text::line(line))
    }

    fn refuse(&mut self, reason: &str) -> io::Result<()> {
        self.out.flush()?;
        writeln!(io::stderr(), "{}", safe_text::line(reason))
    }

    /// The answer, or `None` at the end of the input.
    fn ask(&mut self, question: &str) -> anyhow::Result<Option<String>> {
        self.say(question)?;
        self.out.flush()?;
        let line = lines::bounded(io::stdin().lock()).next();
        line.map(|line| line.context("a line of the input is longer than 1 MiB")).transpose()
    }

    fn confirm(&mut self, question: &str) -> anyhow::Result<Option<bool>> {
        while let Some(answer) = self.ask(&format!("{question} (yes or no)"))? {
            match answer.trim().to_lowercase().as_str() {
                "y" | "yes" => return Ok(Some(true)),
                "n" | "no" => return Ok(Some(false)),
                _ => {}
            }
        }
        Ok(None)
    }

    fn board(&mut self, session: &Session) -> io::Result<()> {
        let mut diagram = Diagram::new(session.position());
        diagram.bottom = self.bottom;
        write!(self.out, "\n{}\n", diagram.to_text(Charset::Ascii))
    }

    /// Plays until the game or the input ends, and says whether somebody is still there to answer.
    fn game(&mut self, session: &mut Session) -> anyhow::Result<bool> {
        let (mut told_roll, mut told_error) = (None, false);
        loop {
            self.rescue.keep(session);
            std::mem::take(&mut session.news).iter().try_for_each(|news| self.say(news))?;
            if let Some(error) = session.save_error().filter(|_| !told_error) {
                self.refuse(&command::sentence(error))?;
            }
            told_error = session.save_error().is_some();
            let (phase, turn) = (session.phase(), session.turn());
            let roll = Some((session.end(), session.rolls().to_vec()));
            if phase != Phase::Over && std::mem::replace(&mut told_roll, roll.clone()) != roll {
                self.tell_roll(session)?;
            }
            let question = match phase {
                Phase::Over => {
                    self.board(session)?;
                    self.say(&session.ending())?;
                    return Ok(io::stdin().is_terminal());
                }
                Phase::Pass => {
                    session.play(Move::PASS).map_err(|reason| anyhow!(reason))?;
                    continue;
                }
                Phase::Ai => {
                    self.out.flush()?;
                    session.play_answer(&session.question().ask(drop)).map_err(|reason| anyhow!(reason))?;
                    continue;
                }
                Phase::Roll => format!("{turn} to roll"),
                Phase::Human => format!("{turn} to move"),
            };
            let clock = session.clocks()[turn.index()].map(|time| format!(", {} left", caption::clock(time)));
            let claim = session.claimable_draw().map(|reason| format!(" (type draw to claim one by {reason})"));
            let question = format!("{question}{}{}:", clock.unwrap_or_default(), claim.unwrap_or_default());
            let Some(line) = self.ask(&question)? else { return Ok(false) };
            match command::obey(session, &line) {
                Ok(Reply::Done | Reply::Hint(_) | Reply::Review) => {}
                Ok(Reply::Board) => self.board(session)?,
                Ok(Reply::Flip) => {
                    self.bottom = !self.bottom;
                    self.board(session)?;
                }
                Ok(Reply::Help) => {
                    HELP.iter().try_for_each(|(word, meaning)| self.say(&format!("{word}: {meaning}")))?
                }
                Ok(Reply::Quit) => return Ok(true),
                Err(reason) => self.refuse(&reason)?,
            }
        }
    }

    fn tell_roll(&mut self, session: &Session) -> io::Result<()> {
        let Some(last) = session.rolls().last() else { return Ok(()) };
        let after = words::rerolls(session.rolls()).map(|rerolls| format!(", {rerolls}")).unwrap_or_default();
        self.say(&format!("{} (die: {last}{after}).", session.roll_in_words()))
    }

    fn offer_to_save(&mut self, session: &mut Session) -> anyhow::Result<()> {
        while session.is_unsaved() {
            match self.confirm("Save the game?")? {
                None => break,
                Some(false) => session.discard(),
                Some(true) => {
                    let question = format!("File name, or nothing for {}:", session.usual_file().display());
                    let Some(name) = self.ask(&question)? else { break };
                    if let Err(reason) = command::save(session, &name) {
                        self.refuse(&command::sentence(&reason))?;
                    }
                }
            }
        }
        Ok(session.news.iter().try_for_each(|news| self.say(news))?)
    }
}
