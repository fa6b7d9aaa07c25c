//! `rookroll completions`

use std::io::Write;

use clap::CommandFactory;

use crate::status::Status;

/// Print completions for a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll completions bash > ~/.local/share/bash-completion/completions/rookroll
  rookroll completions fish > ~/.config/fish/completions/rookroll.fish")]
pub(crate) struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "rookroll", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Success)
}
