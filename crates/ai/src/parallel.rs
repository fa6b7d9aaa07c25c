//! Jobs on several threads. With one worker no thread is started, so this also runs where there are none.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::{collections::BTreeMap, ops::ControlFlow, thread};

/// Runs the jobs `0..count` on a thread for each worker, and hands over their results in order on the calling thread.
/// Once `take` breaks, no more jobs start and no more results come.
#[cfg_attr(not(feature = "dice"), expect(dead_code))]
pub(crate) fn in_order<W: Send, T: Send>(
    workers: &mut [W],
    count: usize,
    job: impl Fn(&mut W, usize) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) {
    if let [worker] = workers {
        let _ = (0..count).try_for_each(|index| take(job(worker, index)));
        return;
    }
    let next = AtomicUsize::new(0);
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for worker in workers {
            let sender = sender.clone();
            let next = &next;
            let job = &job;
            let claim = move || Some(next.fetch_add(1, Relaxed)).filter(|&index| index < count);
            scope.spawn(move || while claim().is_some_and(|index| sender.send((index, job(worker, index))).is_ok()) {});
        }
        drop(sender);
        let mut early = BTreeMap::new();
        let mut due = 0;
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

/// Runs `job` on every item. What the jobs send goes to `take` on the calling thread, as it comes.
pub(crate) fn for_each<I: Send, T: Send>(
    items: Vec<I>,
    threads: usize,
    job: impl Fn(I, &mut dyn FnMut(T)) + Sync,
    mut take: impl FnMut(T),
) {
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.into_iter().for_each(|item| job(item, &mut take));
    }
    let queue = Mutex::new(items.into_iter());
    let next = || queue.lock().ok()?.next();
    let (sender, results) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..threads {
            let sender = sender.clone();
            let job = &job;
            scope.spawn(move || {
                while let Some(item) = next() {
                    job(item, &mut |result| drop(sender.send(result)));
                }
            });
        }
        drop(sender);
        results.into_iter().for_each(take);
    });
}
