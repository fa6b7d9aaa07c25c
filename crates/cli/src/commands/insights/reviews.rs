//! Taking the games' reviews from the library, and making those that it lacks.

use rookroll_ai::Limits;
use rookroll_ai::review::Reviewer;
use rookroll_coach::insights::{Insights, PlayedGame};
use rookroll_library::Library;
use rookroll_session::engine::{EngineError, Thinker};

use super::Args;
use crate::{diagnostics, interrupt, progress};

/// The latest game comes first, and each review is kept at once. A signal ends the work early.
pub(super) fn complete(args: &Args, games: &mut [PlayedGame], library: &mut Library) -> anyhow::Result<()> {
    for game in games.iter_mut() {
        game.review = library.review(&game.tree)?;
    }
    let lacking: Vec<usize> = (0..games.len()).rev().filter(|&index| games[index].needs_review(args.nodes)).collect();
    let mut reviewer = Reviewer::new();
    reviewer.limits = Some(Limits::nodes(args.nodes));
    reviewer.threads = args.threads.count();
    reviewer.stop = interrupt::stop();
    let template = "reviewing {pos} of {len} games [{wide_bar}] {eta} left; Ctrl-C stops\n{msg}";
    let bar = progress::bar(Some(lacking.len() as u64), template);
    for index in lacking {
        if !bar.is_hidden() {
            bar.set_message(so_far(games));
        }
        let game = &mut games[index];
        match Thinker::default().review(&reviewer, &game.tree, |_, _| {}) {
            Ok(review) => {
                library.put_review(&game.tree, &review)?;
                game.review = Some(review);
            }
            Err(EngineError::Stopped) => {
                bar.suspend(|| {
                    diagnostics::note("interrupted: the reviews are kept, and the next run goes on from here")
                });
                break;
            }
            Err(error) => bar.suspend(|| diagnostics::note(format_args!("game {}: {error}", game.number))),
        }
        bar.inc(1);
    }
    Ok(())
}

/// The headlines as they stand.
fn so_far(games: &[PlayedGame]) -> String {
    let insights = Insights::of(games);
    let lines =
        insights.headlines().map(|weakness| format!("  {}: {:.1} points so far", weakness.title(), weakness.cost));
    lines.collect::<Vec<_>>().join("\n")
}
