//! The players at each table of a match.

use anyhow::{bail, ensure};
use rookroll_ai::RatingInDiceError;
use rookroll_ai::arena::{EnginePlayer, Player, Seats};
use rookroll_ai::uci::{Engine, Error, Settings};
use rookroll_core::Game;

use super::entrant::{Entrant, Kind};
use super::{Args, Contested};
use crate::args::LimitArgs;
use crate::interrupt;

/// Refuses a player that could not play these openings as it was asked to.
pub(super) fn fill<P: Contested>(args: &Args, tables: usize, openings: &[Game<P>]) -> anyhow::Result<Vec<Seats<P>>> {
    let first = seat(args, &args.first, &args.first_option, openings)?;
    let second = seat(args, &args.second, &args.second_option, openings)?;
    (0..tables).map(|_| Ok([first()?, second()?])).collect()
}

/// What makes this entrant's player for a table.
fn seat<P: Contested>(
    args: &Args,
    entrant: &Entrant,
    options: &[(String, String)],
    openings: &[Game<P>],
) -> anyhow::Result<impl Fn() -> Result<Box<dyn Player<P>>, RatingInDiceError>> {
    let default = LimitArgs { nodes: args.clock.is_none().then_some(P::DEFAULT_NODES), ..LimitArgs::default() };
    let mut limits = [entrant.limit, args.limit, default].into_iter().find_map(LimitArgs::limits).unwrap_or_default();
    limits.stop = interrupt::stop();
    let mut kind = entrant.kind.clone();
    match &mut kind {
        Kind::Own(_) => ensure!(options.is_empty(), "{entrant} is no outside engine, so it takes no UCI options"),
        Kind::Outside(settings) => {
            settings.options = options.to_vec();
            settings.timeout = args.timeout;
            match examine(settings, openings) {
                // A crash or a hang costs games, like any later one.
                Ok(()) | Err(Error::Ended { .. } | Error::Timeout { .. }) => {}
                Err(error) => bail!("cannot start {entrant}: it {error}"),
            }
        }
    }
    Ok(move || -> Result<Box<dyn Player<P>>, _> {
        match &kind {
            Kind::Own(strength) => P::own_player(*strength, limits.clone()),
            Kind::Outside(settings) => Ok(Box::new(EnginePlayer::new(Engine::new(settings), limits.clone()))),
        }
    })
}

fn examine<P: Contested>(settings: &Settings, openings: &[Game<P>]) -> Result<(), Error> {
    interrupt::watch();
    let mut engine = Engine::start(settings)?;
    let of_kind = |is_chess960| openings.iter().map(Game::start).find(|start| start.is_chess960() == is_chess960);
    [false, true].into_iter().filter_map(of_kind).try_for_each(|start| engine.new_game(start))
}
