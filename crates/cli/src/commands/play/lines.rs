//! Playing in plain lines: for scripts, pipes and screen readers.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::time::Duration;

use rookroll_core::{Color, Position};
use rookroll_dice::DiceChess;
use rookroll_render::{Diagram, caption};
use rookroll_session::play::{Action, Event, Phase};
use rookroll_session::{Danger, sentence};

use super::command::{self, HELP, Reply};
use super::game::Game;
use crate::commands::analyze;
use crate::dialogue::Dialogue;
use crate::lines;

/// How long a program that keeps the input open has, after the game, to ask for the review.
const LAST_WORD: Duration = Duration::from_secs(1);

pub(super) fn play(game: &mut Game, ascii: bool) -> anyhow::Result<()> {
    let mut table = Table { talk: Dialogue::new(), bottom: game.usual_bottom(), game };
    let record = table.game.play.record();
    let [white, black] = Color::ALL.map(|color| caption::player(&record.tags, color));
    table.talk.say(format!("White: {white}. Black: {black}."))?;
    table.talk.say(caption::details(record).join(", "))?;
    table.board()?;
    let mut is_there = table.play()?;
    if let Some(ending) = table.game.play.ending() {
        table.board()?;
        table.talk.say(ending)?;
        table.talk.flush()?;
        is_there = io::stdin().is_terminal();
        let wants_review =
            if is_there { table.talk.confirm("Review the game?")? == Some(true) } else { is_review_sent() };
        if wants_review {
            analyze::print_review(table.game.play.record(), ascii)?;
        }
    }
    if is_there {
        table.offer_to_save()?;
    }
    table.talk.finish()
}

/// Whether `review` is among the lines that are left.
fn is_review_sent() -> bool {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        sender.send(lines::bounded(io::stdin().lock()).flatten().any(|line| line.trim().eq_ignore_ascii_case("review")))
    });
    receiver.recv_timeout(LAST_WORD).unwrap_or(false)
}

struct Table<'a> {
    game: &'a mut Game,
    talk: Dialogue,
    bottom: Color,
}

impl Table<'_> {
    fn board(&mut self) -> io::Result<()> {
        let mut diagram = Diagram::new(self.game.play.position());
        diagram.bottom = self.bottom;
        self.talk.board(&diagram)
    }

    /// Plays until the game or the input ends, and says whether somebody is still there to answer.
    fn play(&mut self) -> anyhow::Result<bool> {
        let mut has_told_error = false;
        let mut told_danger = None;
        loop {
            for event in self.game.events.drain(..).filter(|event| !matches!(event, Event::Ended { .. })) {
                self.talk.say(event)?;
            }
            if let Some(error) = self.game.save_error().filter(|_| !has_told_error) {
                self.talk.refuse(sentence(error))?;
            }
            has_told_error = self.game.save_error().is_some();
            if let Some(question) = self.game.question() {
                self.talk.flush()?;
                let answer = self.game.thinker().answer(&question)?;
                self.game.answer(question.ticket(), answer)?;
                continue;
            }
            match self.game.play.phase() {
                Phase::Over => return Ok(true),
                Phase::Pass => self.game.apply(Action::Pass)?,
                _ => {
                    let place = self.game.shows_danger.then(|| self.game.play.end());
                    if place.is_some() && place != told_danger {
                        for danger in Danger::of(self.game.play.position()) {
                            self.talk.say(sentence(danger))?;
                        }
                    }
                    told_danger = place;
                    let Some(line) = self.talk.ask(&self.prompt())? else { return Ok(false) };
                    if !self.obey(&line)? {
                        return Ok(true);
                    }
                }
            }
        }
    }

    fn prompt(&self) -> String {
        let play = &self.game.play;
        let mover = play.position().turn();
        let task = if play.phase() == Phase::Roll { "roll" } else { "move" };
        let unspent = play.position().dice().map(DiceChess::unspent).filter(|dice| !dice.is_empty());
        let task = unspent.map_or(task.to_owned(), |dice| format!("{task} ({} left)", dice.in_words()));
        let clock = self.game.clock(mover).map(|time| format!(", {} left", caption::clock(time)));
        let claim = play.claimable_draw().map(|reason| format!(" (type draw to claim one by {reason})"));
        format!("{mover} to {task}{}{}:", clock.unwrap_or_default(), claim.unwrap_or_default())
    }

    /// Says whether to go on.
    fn obey(&mut self, line: &str) -> io::Result<bool> {
        match command::obey(self.game, line) {
            Ok(Reply::Done | Reply::Review) => {}
            Ok(Reply::Say(words)) => self.talk.say(words)?,
            Ok(Reply::Board) => self.board()?,
            Ok(Reply::Flip) => {
                self.bottom = !self.bottom;
                self.board()?;
            }
            Ok(Reply::Help) => self.talk.help(HELP, self.game.play.position())?,
            Ok(Reply::Quit) => return Ok(false),
            Err(reason) => self.talk.refuse(reason)?,
        }
        Ok(true)
    }

    fn offer_to_save(&mut self) -> anyhow::Result<()> {
        while self.game.is_unsaved() {
            match self.talk.confirm("Save the game?")? {
                None => break,
                Some(false) => self.game.settle(),
                Some(true) => {
                    let question = format!("File name, or nothing for {}:", self.game.usual_file().display());
                    let Some(name) = self.talk.ask(&question)? else { break };
                    match command::save(self.game, &name) {
                        Ok(news) => self.talk.say(news)?,
                        Err(reason) => self.talk.refuse(reason)?,
                    }
                }
            }
        }
        Ok(())
    }
}
