//! `rookroll man`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;

use crate::output::Output;
use crate::status::Status;

/// Print the manual page, or install one for every command
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll man | man -l -
  rookroll man --dir ~/.local/share/man/man1")]
pub(crate) struct Args {
    /// Write rookroll.1 and a page for each command into this folder
    #[arg(long)]
    dir: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let mut cli = crate::Cli::command().disable_help_subcommand(true);
    cli.build();
    let Some(dir) = &args.dir else {
        return write_page(&cli, Output::stdout()).map(|()| Status::Success);
    };
    std::fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    for command in std::iter::once(&cli).chain(cli.get_subcommands()) {
        let name = command.get_display_name().unwrap_or(command.get_name());
        let path = dir.join(format!("{name}.1"));
        write_page(command, Output::create(Some(&path), "man", &[] as &[PathBuf])?)?;
    }
    Ok(Status::Success)
}

fn write_page(command: &clap::Command, mut out: Output) -> anyhow::Result<()> {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let source = concat!("rookroll ", env!("CARGO_PKG_VERSION"));
    clap_mangen::Man::new(command.clone().after_help(None::<&str>)).source(source).render(&mut out)?;
    // Left to the generator, the examples would run together as one paragraph.
    writeln!(out, ".SH EXAMPLES")?;
    for line in examples.lines().filter(|line| *line != "Examples:") {
        writeln!(out, "\\&{}\n.br", line.trim_start().replace('\\', "\\e").replace('-', "\\-"))?;
    }
    out.finish()
}
