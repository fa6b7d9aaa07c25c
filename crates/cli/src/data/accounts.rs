//! Fetching from Lichess and Chess.com, with progress and messages.

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use rookroll_library::GameId;
use rookroll_sync::{Account, Client, Study, Tally};

use crate::words::count;
use crate::{diagnostics, progress};

/// A user notices a wait that is longer than this.
const NOTICEABLE: Duration = Duration::from_secs(3);

static ENOUGH: OnceLock<u64> = OnceLock::new();
static TALLIES: Mutex<Vec<(Account, Tally)>> = Mutex::new(Vec::new());
static STUDIES: Mutex<Vec<(Study, Vec<u8>)>> = Mutex::new(Vec::new());

/// Says that this run uses only so many of an account's newest games, so that it need not wait for the older ones.
pub(crate) fn fetch_only_newest(games: u64) {
    ENOUGH.get_or_init(|| games);
}

/// An account that comes quickly is fetched whole all the same, the first time.
fn is_enough(tally: Tally, elapsed: Duration) -> bool {
    let games = if elapsed > NOTICEABLE { tally.kept } else { tally.kept.saturating_sub(tally.added) };
    tally.has_newest && ENOUGH.get().is_some_and(|&enough| games >= enough)
}

/// What this run has fetched of an account since it was last asked.
pub(crate) fn fetched(account: &Account) -> Vec<Tally> {
    let mut tallies = TALLIES.lock().unwrap_or_else(PoisonError::into_inner);
    tallies.extract_if(.., |(own, _)| own == account).map(|(_, tally)| tally).collect()
}

/// Brings an account's new games into the library, and gives all of its games. If the site fails, those that are kept
/// will do.
pub(super) fn fetch(account: &Account) -> anyhow::Result<Vec<GameId>> {
    let mut library = super::open()?;
    let bar = progress::bar(None, "{prefix}: {pos} new, {elapsed}{msg}").with_prefix(account.to_string());
    let mut tally = Tally::default();
    let mut is_waiting = false;
    let result = Client::from_env().fetch(account, &mut library, &mut |so_far, wait| {
        if wait > NOTICEABLE && !is_waiting {
            let seconds = wait.as_secs_f32().ceil();
            bar.suspend(|| diagnostics::note(format_args!("{} asks for a pause; waiting {seconds} s", account.site())));
        }
        is_waiting = wait > NOTICEABLE;
        tally = so_far;
        bar.set_position(tally.added);
        bar.set_message(if tally.added > 0 { "; Ctrl-C loses nothing" } else { "" });
        if is_enough(tally, bar.elapsed()) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    drop(bar);
    TALLIES.lock().unwrap_or_else(PoisonError::into_inner).push((account.clone(), tally));
    let collection = library.collection(&account.collection())?;
    let kept = collection.as_ref().map_or(0, |collection| collection.games);
    match result {
        Ok(_) if !tally.has_all => {
            let games = count(kept, "game");
            diagnostics::note(format_args!("the newest {games} of {account} are kept; `rookroll import` fetches all"));
        }
        Ok(_) => diagnostics::note(format_args!("{account} has {}, {} of them new", count(kept, "game"), tally.added)),
        Err(error) if error.is_temporary() && kept > 0 => {
            diagnostics::note(format_args!("{error}; reading the {} kept so far", count(kept, "game")));
        }
        Err(error) => return Err(error.into()),
    }
    if tally.passed_over > 0 {
        let games = count(tally.passed_over, "game");
        diagnostics::note(format_args!("passed over {games} of another variant, or without moves that can be read"));
    }
    Ok(collection.map(|collection| library.ids(Some(&collection.name))).transpose()?.unwrap_or_default())
}

/// A study's chapters as PGN.
pub(super) fn study(study: &Study) -> anyhow::Result<Vec<u8>> {
    let mut studies = STUDIES.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pgn)) = studies.iter().find(|(own, _)| own == study) {
        return Ok(pgn.clone());
    }
    let pgn = Client::from_env().study(study)?;
    studies.push((study.clone(), pgn.clone()));
    Ok(pgn)
}
