//! A running engine that has been greeted, and what it has been told.

use std::time::Duration;

use rookroll_dice::Turn;

use super::options::Options;
use super::process::Process;
use super::request::Request;
use super::{Error, Settings, search};
use crate::SearchReport;
use crate::arena::Playable;

#[derive(Debug)]
pub(super) struct Connection {
    process: Process,
    pub(super) name: Option<String>,
    options: Options,
    /// The names of the options that the user has set, which are never changed.
    fixed: Vec<String>,
    timeout: Duration,
}

impl Connection {
    pub(super) fn open(settings: &Settings) -> Result<Self, Error> {
        let process = Process::spawn(&settings.command).map_err(Error::Spawn)?;
        let mut name = None;
        let mut options = Options::default();
        process.send("uci");
        process.wait_for("uciok", settings.timeout, |words| match words {
            ["id", "name", rest @ ..] => name = Some(rest.join(" ")),
            ["option", "name", rest @ ..] => options.declare(rest),
            _ => {}
        })?;
        for (name, value) in &settings.options {
            process.send(&options.set(name, value)?);
        }
        let fixed = settings.options.iter().map(|(name, _)| name.clone()).collect();
        let connection = Self { process, name, options, fixed, timeout: settings.timeout };
        let ignores_rating = connection.options.is("UCI_LimitStrength", "false");
        if ignores_rating && connection.is_fixed("UCI_Elo") && !connection.is_fixed("UCI_LimitStrength") {
            return Err(Error::Option("would ignore UCI_Elo without UCI_LimitStrength=true".to_owned()));
        }
        connection.wait_until_ready().map(|()| connection)
    }

    fn is_fixed(&self, name: &str) -> bool {
        self.fixed.iter().any(|fixed| fixed.eq_ignore_ascii_case(name))
    }

    fn wait_until_ready(&self) -> Result<(), Error> {
        self.process.send("isready");
        self.process.wait_for("readyok", self.timeout, |_| {})
    }

    pub(super) fn new_game<P: Playable>(&mut self, start: &P) -> Result<(), Error> {
        self.choose_game(start)?;
        self.forget()
    }

    pub(super) fn forget(&self) -> Result<(), Error> {
        self.process.send("ucinewgame");
        self.wait_until_ready()
    }

    pub(super) fn search<P: Playable>(
        &mut self,
        request: &Request<'_, P>,
        mut progress: impl FnMut(&SearchReport),
    ) -> Result<(Turn, SearchReport), Error> {
        self.choose_game(request.game.start())?;
        if let Some(most) = self.options.get("MultiPV").and_then(|option| option.max()) {
            let lines = most.min(request.limits.lines.max(1).try_into().unwrap_or(most));
            // An engine that cannot be asked for more lines still gives its best.
            let _ = self.ensure("MultiPV", &lines.to_string());
        }
        let mut ask = |request: &Request<'_, P>| {
            self.process.send(&request.to_string());
            search::follow(&self.process, request, self.timeout, &mut progress)
        };
        match ask(request)? {
            (_, report) if request.was_misread(&report) => ask(&Request { hides_nodes: true, ..*request }),
            answer => Ok(answer),
        }
    }

    fn choose_game<P: Playable>(&mut self, start: &P) -> Result<(), Error> {
        let lacking = |game: String| {
            move |error| match error {
                Error::Option(why) => Error::Variant(format!("{game}: it {why}")),
                other => other,
            }
        };
        if let Some(dice) = start.as_dice() {
            self.ensure("UCI_Variant", "dice").map_err(lacking("Dice Chess".to_owned()))?;
            let rule = dice.rule().name();
            self.ensure("DiceRule", rule).map_err(lacking(format!("Dice Chess under the {rule} rule")))?;
        } else if self.options.get("UCI_Variant").is_some() && !self.options.is("UCI_Variant", "standard") {
            self.ensure("UCI_Variant", "chess").map_err(lacking("chess".to_owned()))?;
        }
        if start.is_chess960() {
            self.ensure("UCI_Chess960", "true").map_err(lacking("Chess960".to_owned()))?;
        } else if self.options.is("UCI_Chess960", "true") {
            self.ensure("UCI_Chess960", "false").map_err(lacking("standard castling".to_owned()))?;
        }
        Ok(())
    }

    /// Sets an option unless it has that value already.
    fn ensure(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match self.options.get(name) {
            Some(option) if option.value.eq_ignore_ascii_case(value) => Ok(()),
            Some(option) if self.is_fixed(name) => Err(Error::Option(format!("was given {name}={}", option.value))),
            Some(_) => self.options.set(name, value).map(|command| self.process.send(&command)),
            None => Err(Error::Option(format!("has no option {name}"))),
        }
    }
}
