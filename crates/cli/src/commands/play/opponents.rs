//! What makes the moves of the sides that no person plays.

use std::time::Duration;

use anyhow::bail;
use rookroll_core::Color;
use rookroll_notation::AnyPosition;
use rookroll_session::Participant;
use rookroll_session::engine::Thinker;

use crate::outside;

/// The options of an outside engine that plays.
#[derive(Debug, Default, clap::Args)]
pub(super) struct OpponentArgs {
    /// Set a UCI option of a player that is uci:COMMAND
    #[arg(long, value_name = "NAME=VALUE", value_parser = outside::option)]
    engine_option: Vec<(String, String)>,

    /// Seconds that such a player may take beyond its time before it counts as hung [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = outside::seconds)]
    engine_timeout: Option<Duration>,
}

impl OpponentArgs {
    /// White's thinker and Black's. This runs the players' commands, so they must be what the user typed.
    pub(super) fn start(&self, players: &[Participant; 2], start: &AnyPosition) -> anyhow::Result<[Thinker; 2]> {
        let has_engine = players.iter().any(|player| matches!(player, Participant::Outside(_)));
        if !has_engine && (!self.engine_option.is_empty() || self.engine_timeout.is_some()) {
            bail!("--engine-option and --engine-timeout are for a player that is uci:COMMAND");
        }
        let thinker = |color: Color| match &players[color.index()] {
            Participant::Outside(command) => {
                let mut settings = outside::command(command).map_err(anyhow::Error::msg)?;
                settings.options.clone_from(&self.engine_option);
                settings.timeout = self.engine_timeout.unwrap_or(settings.timeout);
                crate::thinking::outside(&settings, start)
            }
            player => Ok(player.check(start).map(|()| Thinker::default())?),
        };
        Ok([thinker(Color::White)?, thinker(Color::Black)?])
    }
}
