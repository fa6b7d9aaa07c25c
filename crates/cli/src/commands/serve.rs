//! `rookroll serve`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use rookroll_session::engine::Thinker;
use rookroll_web::GameFile;
use rookroll_web::server::Server;

use crate::args::DiceArg;
use crate::input::{FILE_HELP, Input, ReadArgs, cannot_read};
use crate::output::Output;
use crate::outside::EngineArgs;
use crate::status::Status;
use crate::tables::SyzygyArg;
use crate::{book, data, diagnostics, interrupt, thinking};

/// Play, review and analyse in a browser, alone or with a friend on another device
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rookroll serve
  rookroll serve games.pgn
  rookroll serve --host 0.0.0.0

The first line of output is the address to open. Whoever has it sees your games and files, so invite others by the
links that a game gives you.")]
pub(crate) struct Args {
    #[arg(value_name = "FILE", help = FILE_HELP)]
    files: Vec<PathBuf>,

    /// Listen here; 0.0.0.0 lets in other devices of your network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,

    /// 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 7646)]
    port: u16,

    /// Do not open a browser
    #[arg(long)]
    no_open: bool,

    /// The address by which guests reach the server through a proxy or a tunnel
    #[arg(long, value_name = "URL")]
    public: Option<String>,

    /// The AI plays its chess openings from this Polyglot book
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    syzygy: SyzygyArg,

    #[command(flatten)]
    dice: DiceArg,

    #[command(flatten)]
    read: ReadArgs,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Status> {
    let files = args.files.iter().map(|path| read(args, Input::open(path)?)).collect::<anyhow::Result<Vec<_>>>()?;
    let library = data::open()?;
    let place = library.place().to_owned();
    let mut server = Server::bind(&args.host, args.port, library, &data::folder()?.join("owner.key"))
        .with_context(|| format!("cannot serve on --host {} --port {}", args.host, args.port))?;
    if let Some(address) = &args.public {
        server.set_public_address(address).context("--public is wrong")?;
    }
    server.player = Thinker::default().with_tablebase(args.syzygy.open()?);
    server.analyst = match args.engine.settings() {
        Some(settings) => thinking::outside(&settings, &Default::default())?,
        None => server.player.clone(),
    };
    if let Some(opened) = args.book.as_deref().map(book::open).transpose()? {
        server.player = server.player.with_book(move |position, seed| book::choose(&opened, position, seed));
    }
    server.set_sites(rookroll_sync::Client::from_env());
    files.into_iter().for_each(|file| server.add_file(file));

    // On a signal the server saves its clocks and closes the library.
    let _deferral = interrupt::defer();
    let mut out = Output::stdout();
    writeln!(out, "{}", server.link())?;
    out.finish()?;
    diagnostics::note(format_args!("games are kept in {place}; Ctrl-C stops the server"));
    if !args.no_open && open::that_detached(server.ticket_link()).is_err() {
        diagnostics::note("no browser could be started; open the address yourself");
    }
    server.run(&interrupt::stop()).context("the server failed")?;
    Ok(Status::Success)
}

fn read(args: &Args, input: Input) -> anyhow::Result<GameFile> {
    let text = args.read.decode(input.bytes).with_context(|| cannot_read(&input.name))?;
    let name = input.name.rsplit(std::path::is_separator).next().unwrap_or_default();
    GameFile::read(name, text, args.dice.rule, args.read.letters).with_context(|| format!("cannot show {}", input.name))
}
