//! What the shell and a file's name ask of an output.

use std::fs;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::program::{PROGRAM, Run, rookroll};

pub(crate) const GAMES: &str = "1. e4 e5 *\n\n1. d4 d5 *\n";

/// A folder that holds `a.pgn`.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("a.pgn", GAMES);
        folder
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell script, in which `$0` is the program.
    #[cfg(unix)]
    pub(crate) fn script(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script, PROGRAM]).current_dir(self.0.path()).envs(crate::program::seclusion());
        command
    }

    /// The program, with arguments and redirections that the system's shell reads.
    #[cfg(unix)]
    fn command(&self, arguments: &str) -> Command {
        self.script(&format!("\"$0\" {arguments}"))
    }

    #[cfg(windows)]
    fn command(&self, arguments: &str) -> Command {
        let program = std::path::absolute(PROGRAM).unwrap();
        let line = format!(r#"/d /s /c ""{}" {arguments}""#, program.display());
        let mut command = Command::new("cmd");
        std::os::windows::process::CommandExt::raw_arg(&mut command, line);
        command.current_dir(self.0.path()).envs(crate::program::seclusion());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_the_shell_has_opened_is_added_to() {
    let folder = Folder::new();
    let fens = folder.run("export a.pgn --to fen").success();
    for output in ["/dev/stdout >>log", "/dev/fd/1 >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log", "log >>log"] {
        folder.write("log", "old\n");
        folder.run(&format!("export a.pgn --to fen -o {output}")).success();
        assert_eq!(folder.read("log"), format!("old\n{fens}"), "{output}");
    }
}

#[test]
fn no_command_adds_to_its_own_input() {
    let folder = Folder::new();
    // cmd itself refuses to open one file for both.
    let redirected = cfg!(unix).then_some("export - --to pgn <a.pgn");
    let named = ["export a.pgn --to pgn", "replay a.pgn", "check a.pgn", "analyze a.pgn"];
    for command in named.into_iter().chain(redirected) {
        assert!(folder.run(&format!("{command} >>a.pgn")).refusal().contains("is the input"), "{command}");
        assert_eq!(folder.read("a.pgn"), GAMES);
    }
}

#[test]
fn two_outputs_are_never_one_file() {
    let folder = Folder::new();
    assert!(folder.run("analyze a.pgn --pgn x --html ./x").refusal().contains("same file"));
    let stdout = if cfg!(unix) { "/dev/stdout" } else { "-" };
    for command in ["analyze a.pgn", "match ai ai"] {
        assert!(folder.run(&format!("{command} --json --pgn {stdout}")).refusal().contains("standard output"));
    }
    assert_eq!(folder.names(), ["a.pgn"]);
}

#[test]
fn a_closed_pipe_costs_no_file() {
    for outputs in ["--pgn o.pgn --html o.html", "--pgn - --html o.html"] {
        let folder = Folder::new();
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("analyze a.pgn --depth 1 {outputs}"));
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        assert!(folder.read("o.html").contains("d5"));
        assert!(outputs.contains("--pgn -") || folder.read("o.pgn").contains("d5"));
    }
}

#[test]
fn a_file_holds_what_its_name_says() {
    let folder = Folder::new();
    let plain = folder.run("export a.pgn --to pgn").success();
    for (name, magic) in [("x.pgn.gz", &b"\x1f\x8b"[..]), ("x.PGN.ZST", b"\x28\xb5\x2f\xfd"), ("x.bz2", b"BZh")] {
        folder.run(&format!("export a.pgn --to pgn -o {name}")).success();
        assert!(fs::read(folder.0.path().join(name)).unwrap().starts_with(magic), "{name}");
        assert_eq!(folder.run(&format!("export {name} --to pgn")).success(), plain);
    }
    let before = folder.names();
    for command in [
        "export a.pgn --to svg -o y.png",
        "export a.pgn --to gif -o y.jpg",
        "export a.pgn --to json -o y.pgn.gz",
        "export a.pgn --to pgn -o y.pgn.xz",
        "export a.pgn --to pgn -o y.tar.gz",
        "analyze a.pgn --html y.pgn",
        "match ai ai --pgn y.zip",
    ] {
        assert!(folder.run(command).refusal().contains("the name says"), "{command}");
    }
    assert!(folder.run("play --save y.pgn.gz").refusal().contains("uncompressed"));
    assert_eq!(folder.names(), before);
}

#[test]
fn a_count_never_wraps() {
    let perft = |depth| rookroll(&["perft", depth, "--hash", "16", "--fen", "7k/8/8/8/8/8/8/K7 w - -"]);
    assert_eq!(perft("25").success(), "65948967885802996486\n");
    assert!(perft("64").refusal().contains("128 bits"));
}

#[test]
fn threads_have_a_stated_limit() {
    for command in ["perft 1", "best", "check -", "analyze -", "match ai ai"] {
        let args: Vec<_> = command.split(' ').chain(["--threads", "100000"]).collect();
        assert!(rookroll(&args).refusal().contains("from 1 to 256"), "{command}");
    }
}

#[test]
fn a_players_margin_is_never_wider_than_the_scale() {
    let folder = Folder::new();
    folder.write("a.pgn", "[White \"A\"] 1. e4 1-0\n\n[White \"A\"] 1. e4 0-1\n");
    let text = folder.run("analyze a.pgn --depth 1").success();
    assert!(text.contains("0.50 ±0.50") && !text.contains("±6."), "{text}");
}
