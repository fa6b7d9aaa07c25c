//! Ctrl-C, SIGTERM and SIGHUP, which all end the program alike.
//!
//! A thread watches for them, so it does not matter what the command is waiting for. It ends outside engines, saves each
//! [`Rescue`], removes temporary files, and lets the signal take its course. A command that can end by itself holds a
//! [`Deferral`].

#[cfg(windows)]
mod console;
#[cfg(unix)]
mod signals;

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{process, thread};

use rookroll_ai::Stop;

#[cfg(windows)]
use self::console::listen;
#[cfg(unix)]
use self::signals::listen;
use crate::diagnostics;

const POLL: Duration = Duration::from_millis(20);
/// How long a command that defers a signal has to end by itself.
const GRACE: Duration = Duration::from_secs(5);
/// A second signal cuts the saving short, but not sooner than this: `timeout` and shells send theirs twice at once.
const ECHO: Duration = Duration::from_secs(1);
const SIGHUP: i32 = 1;

/// The number of the last signal, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// The same, but taken by the watcher, so that it can tell a new one.
static NEW: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static STOP: LazyLock<Stop> = LazyLock::new(Stop::new);
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);
static RESCUES: Mutex<Vec<Weak<dyn Save>>> = Mutex::new(Vec::new());

/// Starts to watch for signals. Until there is something to save or to tidy, they need no watching.
pub(crate) fn watch() {
    static START: Once = Once::new();
    START.call_once(|| {
        // Without the thread, or a handler, a signal ends the program as usual.
        if thread::Builder::new().spawn(watcher).is_ok() {
            listen();
        }
    });
}

fn watcher() {
    while NEW.swap(0, SeqCst) == 0 {
        thread::sleep(POLL);
    }
    STOP.stop();
    rookroll_ai::uci::end_all();
    let first = Instant::now();
    let saving = thread::Builder::new().spawn(|| {
        if DEFERRALS.load(SeqCst) > 0 {
            thread::sleep(GRACE);
        }
        let rescues = lock(&RESCUES).clone();
        for rescue in rescues.iter().rev().filter_map(Weak::upgrade) {
            rescue.save().unwrap_or_else(|error| diagnostics::error(format_args!("{error:#}")));
        }
    });
    let is_repeated = || NEW.swap(0, SeqCst) != 0 && first.elapsed() > ECHO;
    while saving.as_ref().is_ok_and(|saving| !saving.is_finished()) && !is_repeated() {
        thread::sleep(POLL);
    }
    tidy();
    // A shell stops a loop only if the program died of the signal.
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(CAUGHT.load(SeqCst) as i32);
    process::exit(status());
}

fn tidy() {
    static TIDY: Once = Once::new();
    TIDY.call_once(rookroll_files::abandon_all);
}

fn status() -> i32 {
    128 + CAUGHT.load(SeqCst) as i32
}

/// For a [`Rescue`] after which the program exits with the status that shells give to the signal.
pub(crate) fn exit() -> ! {
    tidy();
    process::exit(status())
}

/// Acts as if SIGHUP had come, for a screen whose terminal has gone.
pub(crate) fn hang_up() {
    if CAUGHT.compare_exchange(0, SIGHUP as usize, SeqCst, SeqCst).is_ok() {
        NEW.store(SIGHUP as usize, SeqCst);
    }
}

pub(crate) fn is_caught() -> bool {
    CAUGHT.load(SeqCst) != 0
}

/// Whether Windows is closing the console. Until it has, what is printed there seems to arrive.
pub(crate) fn is_console_closing() -> bool {
    cfg!(windows) && CAUGHT.load(SeqCst) == SIGHUP as usize
}

/// A flag for searches, which a signal raises.
pub(crate) fn stop() -> Stop {
    STOP.clone()
}

/// Never returns if a signal is about to end the program.
pub(crate) fn wait_if_ending() {
    if is_caught() && DEFERRALS.load(SeqCst) == 0 {
        wait_for_the_end();
    }
}

fn wait_for_the_end() -> ! {
    loop {
        thread::park();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A promise to watch [`is_caught`] or [`stop`], and to end soon after a signal that comes while it is held.
pub(crate) struct Deferral(());

pub(crate) fn defer() -> Deferral {
    watch();
    DEFERRALS.fetch_add(1, SeqCst);
    Deferral(())
}

impl Drop for Deferral {
    fn drop(&mut self) {
        // After a signal it lasts, so that the command can go on to write its results.
        if !is_caught() {
            DEFERRALS.fetch_sub(1, SeqCst);
        }
    }
}

/// Work that a signal must not lose. The newest is saved first. Dropping it forgets the work.
pub(crate) struct Rescue<T>(Arc<Work<T>>);

struct Work<T> {
    value: Mutex<Option<T>>,
    save: fn(T) -> anyhow::Result<()>,
}

trait Save: Send + Sync {
    fn save(&self) -> anyhow::Result<()>;
}

impl<T: Send> Save for Work<T> {
    fn save(&self) -> anyhow::Result<()> {
        // The lock is held throughout, so that the program does not end in the middle of another thread's saving.
        let mut value = lock(&self.value);
        value.take().map_or(Ok(()), self.save)
    }
}

impl<T: Send + 'static> Rescue<T> {
    pub(crate) fn new(value: T, save: fn(T) -> anyhow::Result<()>) -> Self {
        watch();
        let work = Arc::new(Work { value: Mutex::new(Some(value)), save });
        let mut rescues = lock(&RESCUES);
        rescues.retain(|rescue| rescue.strong_count() > 0);
        rescues.push(Arc::downgrade(&work) as Weak<dyn Save>);
        Self(work)
    }

    /// Changes the work. A signal waits for this, so it is never saved half changed.
    pub(crate) fn with<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let changed = lock(&self.0.value).as_mut().map(change);
        changed.unwrap_or_else(|| wait_for_the_end())
    }

    /// Saves the work now.
    pub(crate) fn finish(self) -> anyhow::Result<()> {
        self.0.save()
    }
}
