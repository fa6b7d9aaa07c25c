//! Which games a command works on: its files, `--game` and the filters.

mod filters;
mod games;
mod names;
mod records;
mod scan;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use rookroll_dice::Rule;
use rookroll_notation::Reader;
use rookroll_query::{Filter, PlayerName, Search};

use self::filters::{FilterArgs, owner_of};
pub(crate) use self::games::Games;
pub(crate) use self::names::Names;
pub(crate) use self::scan::{Scan, ThreadsArg};
use crate::args::{self, DiceArg};
use crate::input::{FILE_HELP, Input, ReadArgs};
use crate::source::{Source, is_standard_stream};

/// `FILE...`, `--game`, `--dice` and the filters
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct GamesArgs {
    // It comes first because it looks at the files, which their own field then takes away.
    #[command(flatten)]
    filter: FilterArgs,

    #[arg(value_name = "FILE", required = true, help = FILE_HELP)]
    pub(crate) files: Vec<PathBuf>,

    /// Only this game of each file, counting from 1
    #[arg(long, value_name = "N", value_parser = args::positive)]
    pub(crate) game: Option<usize>,

    #[command(flatten)]
    pub(crate) dice: DiceArg,

    #[command(flatten)]
    pub(crate) read: ReadArgs,
}

impl GamesArgs {
    /// One file, without filters.
    pub(crate) fn of_file(path: &Path, game: Option<usize>, rule: Option<Rule>) -> Self {
        Self {
            files: vec![path.to_owned()],
            game,
            dice: DiceArg { rule },
            read: ReadArgs::default(),
            filter: FilterArgs::default(),
        }
    }

    /// The filters, without `--game`.
    pub(crate) fn filter(&self) -> &Filter {
        &self.filter.0
    }

    /// The players whose accounts are among the files.
    pub(crate) fn account_names(&self) -> Vec<PlayerName> {
        self.files.iter().filter_map(|path| PlayerName::new(Source::of(path)?.account()?.name())).collect()
    }

    /// The same, with the owner of the account that is read as the player, unless a filter names another.
    pub(crate) fn with_owner_as_player(&self) -> anyhow::Result<Self> {
        let mut args = self.clone();
        if !self.filter().names_player()
            && let Some(owner) = owner_of(self.files.iter())
        {
            args.filter.0 = self.filter().clone().with("player", &owner)?;
        }
        Ok(args)
    }

    /// Whether there is one file, and no filter.
    pub(crate) fn is_one_whole_file(&self) -> bool {
        self.files.len() == 1 && self.filter().is_empty()
    }

    /// Whether games come from the keyboard, which a full screen would need for itself.
    pub(crate) fn is_typed_in(&self) -> bool {
        self.files.iter().any(|path| is_standard_stream(path)) && io::stdin().is_terminal()
    }

    /// The search for the filters and `--game`.
    pub(crate) fn search(&self) -> Search {
        let search = Search::new(self.filter().clone());
        match self.game {
            Some(number) => search.only_game(number as u64),
            None => search,
        }
    }

    /// Reads an input as the options ask.
    pub(crate) fn reader(&self, input: Input) -> anyhow::Result<Reader<'static>> {
        input.reader(self.dice.rule, self.read)
    }

    /// Refuses a missing file before any work is done. A pipe is left alone, as it can be opened only once.
    fn check_files(&self) -> anyhow::Result<()> {
        let is_pipe = |path: &Path| is_standard_stream(path) || rookroll_files::is_special(path);
        self.files.iter().filter(|path| !is_pipe(path)).try_for_each(|path| Input::open(path).map(drop))
    }

    /// The file's name, if it is needed to tell which game a number means.
    pub(crate) fn name_among_several<'a>(&self, file: &'a str) -> Option<&'a str> {
        Some(file).filter(|_| self.files.len() > 1)
    }

    /// The games, one at a time.
    pub(crate) fn open(&self) -> anyhow::Result<Games> {
        Games::open(self)
    }
}
