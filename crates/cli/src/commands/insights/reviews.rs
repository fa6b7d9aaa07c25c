//! Making the reviews that the library lacks.

use rookroll_ai::Limits;
use rookroll_ai::review::Reviewer;
use rookroll_coach::insights::Survey;
use rookroll_library::Library;
use rookroll_session::engine::{EngineError, Thinker};

use super::Args;
use crate::{diagnostics, interrupt, progress};

/// The latest game comes first, and each review is kept at once. A signal ends the work early.
pub(super) fn complete(args: &Args, survey: &mut Survey, library: &mut Library) -> anyhow::Result<()> {
    let mut reviewer = Reviewer::new();
    reviewer.limits = Some(Limits::nodes(args.nodes));
    reviewer.threads = args.threads.count();
    reviewer.stop = interrupt::stop();
    let template = "reviewing {pos} of {len} games [{wide_bar}] {eta} left; Ctrl-C stops\n{msg}";
    let bar = progress::bar(Some(survey.waiting() as u64), template);
    while let Some(game) = survey.next() {
        if !bar.is_hidden() {
            bar.set_message(so_far(survey));
        }
        match Thinker::default().review(&reviewer, &game.tree, |_, _| {}) {
            Ok(review) => survey.keep(review, library)?,
            Err(EngineError::Stopped) => {
                bar.suspend(|| {
                    diagnostics::note("interrupted: the reviews are kept, and the next run goes on from here")
                });
                break;
            }
            Err(error) => {
                bar.suspend(|| diagnostics::note(format_args!("game {}: {error}", game.number)));
                survey.skip();
            }
        }
        bar.inc(1);
    }
    Ok(())
}

/// The headlines as they stand.
fn so_far(survey: &Survey) -> String {
    let insights = survey.insights(None);
    let lines =
        insights.headlines().map(|weakness| format!("  {}: {:.1} points so far", weakness.title(), weakness.cost));
    lines.collect::<Vec<_>>().join("\n")
}
