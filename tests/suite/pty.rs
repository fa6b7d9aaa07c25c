//! The program in a pseudo-terminal, and the screen that it draws there.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::program::{PROGRAM, path};

pub(crate) const UP: &str = "\x1b[A";
pub(crate) const DOWN: &str = "\x1b[B";
pub(crate) const RIGHT: &str = "\x1b[C";
pub(crate) const LEFT: &str = "\x1b[D";

/// Only a program that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Pty {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// All that the program wrote.
    pub(crate) raw: Vec<u8>,
    modes_before: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

fn cells(count: u16) -> std::num::NonZero<u16> {
    count.try_into().unwrap()
}

impl Pty {
    /// At 80 by 24, in colour.
    pub(crate) fn start(args: &[&str]) -> Self {
        Self::in_shell("exec \"$0\" \"$@\"", args)
    }

    /// Without colour, so that all marks are in the text.
    pub(crate) fn without_color(args: &[&str]) -> Self {
        Self::in_shell("NO_COLOR=1 exec \"$0\" \"$@\"", args)
    }

    /// Runs a shell command, in which `$0` is the program.
    pub(crate) fn in_shell(script: &str, args: &[&str]) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios().unwrap().local_flags);
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script, PROGRAM].iter().chain(args));
        command.cwd(path(""));
        crate::program::seclusion().iter().for_each(|(name, value)| command.env(name, value));
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        let child = pair.slave.spawn_command(command).unwrap();
        let (sender, output) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keys = pair.master.take_writer().unwrap();
        let parser = vt100::Parser::new(cells(24), cells(80), 0);
        Self { child, master: pair.master, keys, output, parser, raw: Vec::new(), modes_before }
    }

    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses the left button at one cell and lets it go at another, counting columns and rows from 0.
    pub(crate) fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.send(&format!("\x1b[<0;{};{}M\x1b[<0;{};{}m", from.0 + 1, from.1 + 1, to.0 + 1, to.1 + 1))
    }

    pub(crate) fn click(&mut self, at: (u16, u16)) -> &mut Self {
        self.drag(at, at)
    }

    pub(crate) fn click_text(&mut self, text: &str) -> &mut Self {
        let screen = self.sees(text).text();
        let (row, line) = (0..).zip(screen.lines()).find(|(_, line)| line.contains(text)).unwrap();
        self.click((line[..line.find(text).unwrap()].chars().count() as u16, row))
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(cells(rows), cells(cols));
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    pub(crate) fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub(crate) fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// Takes in some output. Gives false when the program has closed the terminal.
    fn read(&mut self, deadline: Instant, awaited: &str) -> bool {
        match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(bytes) => {
                self.parser.process(&bytes);
                self.raw.extend(bytes);
                true
            }
            Err(RecvTimeoutError::Disconnected) => false,
            Err(RecvTimeoutError::Timeout) => panic!("waited in vain for {awaited}:\n{}", self.text()),
        }
    }

    /// Waits until a whole frame shows the text. A frame ends by hiding or placing the cursor.
    pub(crate) fn sees(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let tail = String::from_utf8_lossy(&self.raw[self.raw.len().saturating_sub(16)..]);
            let is_whole = tail.ends_with("\x1b[?25l") || (tail.contains("\x1b[?25h") && tail.ends_with('H'));
            if (is_whole || !self.screen().alternate_screen()) && self.text().contains(text) {
                return self;
            }
            assert!(self.read(deadline, text), "the program ended without showing {text}:\n{}", self.text());
        }
    }

    /// Waits for the program to end, and gives its status.
    pub(crate) fn wait(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline, "the end") {}
        self.child.wait().unwrap().exit_code()
    }

    /// As [`wait`](Self::wait), and checks that the terminal is as it was.
    pub(crate) fn ends(&mut self) -> u32 {
        let status = self.wait();
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap().local_flags), self.modes_before);
        status
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
