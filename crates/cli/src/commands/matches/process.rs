//! A child process that is spoken to in lines, and can never make us wait past a deadline.

use std::io::{self, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::lines;

pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

impl Process {
    /// `command` is the program and its arguments.
    pub(super) fn spawn(command: &[String]) -> io::Result<Self> {
        let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut child = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let ((input, to_write), (heard, output)) = (mpsc::channel::<String>(), mpsc::sync_channel(64));
        // Both pipes can block, so each has a thread. They end with the process.
        thread::spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        thread::spawn(move || lines::bounded(BufReader::new(stdout)).flatten().try_for_each(|line| heard.send(line)));
        Ok(Self { child, input, output })
    }

    /// Sends the request, and returns the words after `answer`. `overhear` gets the words of the lines before it.
    pub(super) fn ask(
        &mut self,
        request: &str,
        answer: &str,
        patience: Duration,
        mut overhear: impl FnMut(&[&str]),
    ) -> Result<Vec<String>, String> {
        // If the process is gone, the read below says so.
        let _ = self.input.send(format!("{request}\n"));
        let start = Instant::now();
        loop {
            let left = patience.checked_sub(start.elapsed()).ok_or(RecvTimeoutError::Timeout);
            let line = left.and_then(|left| self.output.recv_timeout(left)).map_err(|error| match error {
                RecvTimeoutError::Timeout => format!("did not say {answer} within {:.1} s", patience.as_secs_f64()),
                RecvTimeoutError::Disconnected => format!("crashed or quit before it said {answer}"),
            })?;
            match &line.split_whitespace().collect::<Vec<_>>()[..] {
                [first, rest @ ..] if *first == answer => {
                    return Ok(rest.iter().map(|&word| word.to_owned()).collect());
                }
                words => overhear(words),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It gets a moment to quit by itself: until it closes its output.
        let _ = self.ask("stop\nquit", "", Duration::from_millis(200), |_| {});
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
