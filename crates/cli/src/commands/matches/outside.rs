//! An outside UCI engine as a player.

use std::time::Duration;

use rookroll_ai::Evaluation;
use rookroll_ai::arena::{Choice, Player, PlayerError, Turn, Variant};
use rookroll_core::{Position, Setup};

use super::process::Process;
use crate::args::LimitArgs;

pub(super) struct Outside {
    command: Vec<String>,
    options: Vec<(String, String)>,
    limit: LimitArgs,
    timeout: Duration,
    /// `None` after a failure: the next game starts it afresh.
    process: Option<Process>,
    is_greeted: bool,
    /// The options that choose the game, as they were last sent.
    game_options: String,
}

impl Outside {
    /// Fails if there is no such program, or it does not have one of the options. Any other failure costs it a game.
    pub(super) fn start(
        command: &[String],
        options: &[(String, String)],
        limit: LimitArgs,
        timeout: Duration,
    ) -> anyhow::Result<Self> {
        let (process, game_options) = (Some(Process::spawn(command)?), String::new());
        let mut engine = Self {
            command: command.into(),
            options: options.into(),
            limit,
            timeout,
            process,
            is_greeted: false,
            game_options,
        };
        if !options.is_empty()
            && let Ok(known) = engine.greet()
            && let Some((name, _)) =
                options.iter().find(|(name, _)| !known.iter().any(|known| known.eq_ignore_ascii_case(name)))
        {
            anyhow::bail!("it has no option {name}; it has {}", known.join(", "));
        }
        Ok(engine)
    }

    fn ask(
        &mut self,
        request: &str,
        answer: &str,
        time: Duration,
        overhear: impl FnMut(&[&str]),
    ) -> Result<Vec<String>, String> {
        let process = match &mut self.process {
            Some(process) => process,
            empty => {
                empty.insert(Process::spawn(&self.command).map_err(|error| format!("cannot be started: {error}"))?)
            }
        };
        process.ask(request, answer, time.saturating_add(self.timeout), overhear).inspect_err(|_| {
            (self.process, self.is_greeted, self.game_options) = (None, false, String::new());
        })
    }

    /// Returns the names of its options.
    fn greet(&mut self) -> Result<Vec<String>, String> {
        let mut known = Vec::new();
        self.ask("uci", "uciok", Duration::ZERO, |words| {
            if let (["option", "name", rest @ ..], ..1_000) = (words, known.len()) {
                known.push(rest.split(|&word| word == "type").next().unwrap_or_default().join(" "));
            }
        })?;
        let settings: String = self.options.iter().map(|(name, value)| set_option(name, value)).collect();
        self.ask(&format!("{settings}isready"), "readyok", Duration::ZERO, |_| {})?;
        self.is_greeted = true;
        Ok(known)
    }

    /// The words after `go`, and how long they allow.
    fn limits<P: Position>(&self, turn: &Turn<'_, P>) -> (String, Duration) {
        let LimitArgs { depth, nodes, movetime } = self.limit;
        let mut numbers = vec![("roll", turn.roll.map(|face| face.number().into()))];
        numbers.extend([("depth", depth.map(u64::from)), ("nodes", nodes), ("movetime", movetime)]);
        if let Some([white, black]) = turn.clocks {
            let times = [
                ("wtime", white.remaining),
                ("btime", black.remaining),
                ("winc", white.increment),
                ("binc", black.increment),
            ];
            numbers.extend(times.map(|(name, time)| (name, Some(time.as_millis() as u64))));
        }
        let words = numbers.into_iter().filter_map(|(name, number)| Some(format!(" {name} {}", number?))).collect();
        let clock = turn.clocks.map(|clocks| clocks[turn.game.position().turn().index()].remaining);
        (words, movetime.map(Duration::from_millis).or(clock).unwrap_or_default())
    }
}

fn set_option(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

impl<P: Variant> Player<P> for Outside {
    fn new_game(&mut self, _seed: u64, start: &P) -> Result<(), PlayerError> {
        if !self.is_greeted {
            self.greet()?;
        }
        let mut wanted = start
            .as_dice()
            .map(|dice| set_option("UCI_Variant", "dice") + &set_option("DiceRule", dice.rule().name()))
            .unwrap_or_default();
        if start.is_chess960() || self.game_options.contains("UCI_Chess960") {
            wanted += &set_option("UCI_Chess960", &start.is_chess960().to_string());
        }
        let changes = if wanted == self.game_options { "" } else { &wanted };
        self.ask(&format!("{changes}ucinewgame\nisready"), "readyok", Duration::ZERO, |_| {})?;
        self.game_options = wanted;
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, P>) -> Result<Choice, PlayerError> {
        let (start, position) = (turn.game.start(), turn.game.position());
        let mut request = if start.to_setup() == Setup::START {
            "position startpos".to_owned()
        } else {
            format!("position fen {start}")
        };
        for (index, &mv) in turn.game.moves().iter().enumerate() {
            request += &format!("{} {}", if index == 0 { " moves" } else { "" }, start.uci(mv));
        }
        let ((limits, time), mut evaluation) = (self.limits(turn), None);
        let answer = self.ask(&format!("{request}\ngo{limits}"), "bestmove", time, |words| {
            let is_side_line = words.windows(2).any(|pair| pair[0] == "multipv" && pair[1] != "1");
            match words.windows(3).find(|triple| triple[0] == "score" && !is_side_line) {
                Some([_, "cp", lead]) => evaluation = lead.parse().ok().map(Evaluation::Centipawns),
                Some([_, "mate", moves]) => evaluation = moves.parse().ok().map(Evaluation::Mate),
                _ => {}
            }
        })?;
        let text: String = answer.first().ok_or("said bestmove without a move")?.chars().take(20).collect();
        let mut choice =
            Choice::from(position.parse_uci(&text).map_err(|why| format!("played the illegal move {text}: {why}"))?);
        choice.evaluation = evaluation;
        Ok(choice)
    }
}
