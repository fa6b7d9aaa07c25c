//! A child process that is spoken to in lines, and can never make us wait past a deadline.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Error, lines};

/// The ids of the running engines, or `None` once no more may start.
static RUNNING: Mutex<Option<Vec<u32>>> = Mutex::new(Some(Vec::new()));

fn running() -> MutexGuard<'static, Option<Vec<u32>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every outside engine and lets no more start, for a program that a signal is ending. Each engine has a
/// process group of its own, which Ctrl-C does not reach.
pub fn end_all() {
    let mut running = running();
    running.take().into_iter().flatten().for_each(kill_group);
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(id).ok().and_then(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

/// Windows cannot end a group, but its own tool ends a process with all its children.
#[cfg(not(unix))]
fn kill_group(id: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}

#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    /// `command` is the program and its arguments.
    pub(super) fn spawn(command: &[String]) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        // A script's engine is the script's child, and must end with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        let mut child = {
            let mut running = running();
            let ids = running.as_mut().ok_or(io::ErrorKind::Interrupted)?;
            command.spawn().inspect(|child| ids.push(child.id()))?
        };
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, to_write) = mpsc::channel::<String>();
        let (heard, output) = mpsc::sync_channel(64);
        let process = Self { child, input, output };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        // Both pipes can block, so each has a thread. They end with the process.
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new()
            .spawn(move || lines::bounded(BufReader::new(stdout)).flatten().try_for_each(|line| heard.send(line)))?;
        Ok(process)
    }

    /// If the process is gone, the next read says so.
    pub(super) fn send(&self, lines: &str) {
        let _ = self.input.send(format!("{lines}\n"));
    }

    /// The next line, unless none comes in that time.
    pub(super) fn read(&self, patience: Duration, awaited: &'static str) -> Result<Option<String>, Error> {
        match self.output.recv_timeout(patience) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Error::Ended { awaited }),
        }
    }

    /// Waits for a line that starts with `awaited`. `overhear` gets the words of the lines before it.
    pub(super) fn wait_for(
        &self,
        awaited: &'static str,
        patience: Duration,
        mut overhear: impl FnMut(&[&str]),
    ) -> Result<(), Error> {
        let start = Instant::now();
        while let Some(left) = patience.checked_sub(start.elapsed()) {
            let line = self.read(left, awaited)?.unwrap_or_default();
            let words: Vec<_> = line.split_whitespace().collect();
            if words.first() == Some(&awaited) {
                return Ok(());
            }
            overhear(&words);
        }
        Err(Error::Timeout { awaited, waited: patience })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It gets a moment to quit by itself: until it closes its output.
        self.send("stop\nquit");
        let has_quit = matches!(self.wait_for("", Duration::from_millis(200), |_| {}), Err(Error::Ended { .. }));
        // The id stays ours only until the child is waited for.
        running().iter_mut().for_each(|ids| ids.retain(|&id| id != self.child.id()));
        // On Windows this is slow, and finds no children of an engine that has quit.
        if cfg!(unix) || !has_quit {
            kill_group(self.child.id());
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
