//! Outside UCI engines, as the command line names them.

use std::time::Duration;

use rookroll_ai::uci::{self, Engine, Settings};
use rookroll_session::engine::EngineError;

use crate::interrupt;

/// `--engine`, with its options
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct EngineArgs {
    /// Use an outside engine in place of ours, such as uci:stockfish
    #[arg(long, value_name = "uci:COMMAND", value_parser = command)]
    engine: Option<Settings>,

    /// Set one of the outside engine's UCI options
    #[arg(long, value_name = "NAME=VALUE", value_parser = option, requires = "engine")]
    engine_option: Vec<(String, String)>,

    /// Seconds that the outside engine may take beyond its time before it counts as hung [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "engine")]
    engine_timeout: Option<Duration>,
}

impl EngineArgs {
    pub(crate) fn settings(&self) -> Option<Settings> {
        let mut settings = self.engine.clone()?;
        settings.options.clone_from(&self.engine_option);
        settings.timeout = self.engine_timeout.unwrap_or(settings.timeout);
        Some(settings)
    }
}

/// Starts an engine, which a signal then ends with the program.
pub(crate) fn start(settings: &Settings) -> anyhow::Result<Engine> {
    interrupt::watch();
    Engine::start(settings).map_err(|error| failure(settings, error))
}

pub(crate) fn failure(settings: &Settings, error: uci::Error) -> anyhow::Error {
    EngineError::outside(settings, error).into()
}

/// Reads `uci:COMMAND`, or the command alone.
pub(crate) fn command(text: &str) -> Result<Settings, String> {
    text.strip_prefix("uci:").unwrap_or(text).parse().map_err(|error| format!("the engine {error}"))
}

/// Reads `NAME=VALUE`.
pub(crate) fn option(text: &str) -> Result<(String, String), String> {
    let (name, value) =
        text.split_once('=').filter(|_| !text.contains(char::is_control)).ok_or("expected NAME=VALUE, on one line")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    const WEEK: f64 = 7.0 * 86_400.0;
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=WEEK).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| "expected a number of seconds, at most a week".to_owned())
}
