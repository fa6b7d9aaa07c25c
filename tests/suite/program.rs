//! Running the program.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use serde_json::Value;

/// A build for another processor is started by a script, which `cargo xtask test-on` names.
pub(crate) const PROGRAM: &str = match option_env!("ROOKROLL_LAUNCHER") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_rookroll-under-test"),
};

/// A path in the `tests` folder.
pub(crate) fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Variables that keep a run from the user's own library and from the real sites. Its data folder is new, and is not
/// made. Runs that are to share a library give `--data`.
pub(crate) fn seclusion() -> [(&'static str, OsString); 4] {
    static RUNS: AtomicU32 = AtomicU32::new(0);
    let time = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros();
    let name = format!("data/{time}-{}", RUNS.fetch_add(1, Ordering::Relaxed));
    [
        ("ROOKROLL_DATA", Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).into()),
        ("ROOKROLL_LICHESS_URL", "no address".into()),
        ("ROOKROLL_CHESSCOM_URL", "no address".into()),
        ("LICHESS_TOKEN", "".into()),
    ]
}

/// The program, to be started in the `tests` folder, so that `samples/…` and `cases/…` name files.
pub(crate) fn command(args: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(args).current_dir(path("")).env_remove("CLICOLOR_FORCE").envs(seclusion());
    command
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn rookroll(args: &[&str]) -> Run {
    rookroll_with(args, "")
}

/// Runs the program with this standard input.
pub(crate) fn rookroll_with(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    let output = std::thread::scope(|scope| {
        // The program may end without reading all of it.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).expect("the program writes UTF-8");
    Run { status: output.status.code().expect("no signal"), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Run {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    /// The message of a run that must have been refused.
    #[track_caller]
    pub(crate) fn refusal(self) -> String {
        assert_eq!((self.status, self.stdout.as_str()), (2, ""), "{}", self.stderr);
        self.stderr
    }

    /// The output as one JSON object a line.
    #[track_caller]
    pub(crate) fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
