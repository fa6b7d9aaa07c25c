//! The players at each table of a match.

use anyhow::{bail, ensure};
use rookroll_ai::RatingInDiceError;
use rookroll_ai::arena::{EnginePlayer, Player, RandomPlayer};
use rookroll_ai::uci::{Engine, Error, Settings};
use rookroll_core::Game;

use super::entrant::{Entrant, Kind};
use super::{Args, Contested};
use crate::args::LimitArgs;
use crate::interrupt;

/// Makes one entrant's player for a table.
pub(super) type Maker<P> = Box<dyn Fn() -> Result<Box<dyn Player<P>>, RatingInDiceError>>;

/// Refuses a player that could not play these openings as it was asked to.
pub(super) fn makers<P: Contested>(
    args: &Args,
    entrants: &[Entrant],
    openings: &[Game<P>],
) -> anyhow::Result<Vec<Maker<P>>> {
    if let Some((number, _)) = args.player_option.iter().find(|(number, _)| *number > entrants.len()) {
        bail!("--player-option names player {number}, but there are {}", entrants.len());
    }
    let maker = |(index, entrant): (usize, &Entrant)| {
        let named = [&args.first_option, &args.second_option].get(index).copied().into_iter().flatten();
        let numbered = args.player_option.iter().filter(|(number, _)| *number == index + 1).map(|(_, option)| option);
        let maker = seat(args, entrant, &named.chain(numbered).cloned().collect::<Vec<_>>(), openings)?;
        maker()?;
        Ok(maker)
    };
    entrants.iter().enumerate().map(maker).collect()
}

/// What makes this entrant's player for a table.
fn seat<P: Contested>(
    args: &Args,
    entrant: &Entrant,
    options: &[(String, String)],
    openings: &[Game<P>],
) -> anyhow::Result<Maker<P>> {
    let usual_nodes = openings.first().map(|game| game.start().usual_nodes());
    let default = LimitArgs { nodes: usual_nodes.filter(|_| args.clock.is_none()), ..LimitArgs::default() };
    let mut limits = [entrant.limit, args.limit, default].into_iter().find_map(LimitArgs::limits).unwrap_or_default();
    limits.stop = interrupt::stop();
    let mut kind = entrant.kind.clone();
    match &mut kind {
        Kind::Own(_) | Kind::Random => {
            ensure!(options.is_empty(), "{entrant} is no outside engine, so it takes no UCI options")
        }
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
    Ok(Box::new(move || -> Result<Box<dyn Player<P>>, _> {
        match &kind {
            Kind::Own(strength) => P::own_player(*strength, limits.clone()),
            Kind::Outside(settings) => Ok(Box::new(EnginePlayer::new(Engine::new(settings), limits.clone()))),
            Kind::Random => Ok(Box::new(RandomPlayer::default())),
        }
    }))
}

fn examine<P: Contested>(settings: &Settings, openings: &[Game<P>]) -> Result<(), Error> {
    interrupt::watch();
    let mut engine = Engine::start(settings)?;
    let of_kind = |is_chess960| openings.iter().map(Game::start).find(|start| start.is_chess960() == is_chess960);
    [false, true].into_iter().filter_map(of_kind).try_for_each(|start| engine.new_game(start))
}
