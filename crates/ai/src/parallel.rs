//! Numbered jobs on several threads, with their results back in order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{collections::BTreeMap, ops::ControlFlow, sync::mpsc, thread};

/// Runs the jobs `0..count` on a thread for each worker, and hands over their results in order on the calling thread.
/// Once `take` breaks, no more jobs start and no more results come.
pub(crate) fn in_order<W: Send, T: Send>(
    workers: &mut [W],
    count: usize,
    job: impl Fn(&mut W, usize) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) {
    let (next, (sender, results)) = (AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        for worker in workers {
            let (sender, next, job) = (sender.clone(), &next, &job);
            let claim = move || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count);
            scope.spawn(move || while claim().is_some_and(|index| sender.send((index, job(worker, index))).is_ok()) {});
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                due += 1;
                if take(result).is_break() {
                    return;
                }
            }
        }
    });
}
