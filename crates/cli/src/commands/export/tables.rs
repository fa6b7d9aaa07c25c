//! `export --to csv|parquet`

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rookroll_library::Library;
use rookroll_notation::GameTree;
use rookroll_query::table::{CsvWriter, ParquetWriter, Rows, Table, Unit};
use rookroll_session::review::GameReview;

use super::{Args, Format};
use crate::data;
use crate::input::Input;
use crate::output::Output;
use crate::select::Scan;
use crate::source::{Source, is_standard_stream};
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Tables")]
pub(super) struct TableArgs {
    /// What a row stands for [default: games]
    #[arg(long, value_name = "ROWS", ignore_case = true)]
    rows: Option<RowKind>,

    /// The columns, with commas between them; tag:NAME is any tag, and moves may have the columns of games
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum RowKind {
    Games,
    /// The moves of the main lines
    Moves,
}

enum Writer {
    Csv(Box<CsvWriter<Output>>),
    Parquet(Box<ParquetWriter<Output>>),
}

impl Writer {
    fn new(table: &Table, args: &Args, out: Output) -> io::Result<Self> {
        let threads = args.threads.count();
        Ok(match args.to {
            Format::Csv => Self::Csv(Box::new(CsvWriter::new(table, out)?.threads(threads))),
            _ => Self::Parquet(Box::new(ParquetWriter::new(table, out)?.threads(threads))),
        })
    }

    fn write(&mut self, rows: &Rows) -> io::Result<()> {
        match self {
            Self::Csv(writer) => writer.write(rows),
            Self::Parquet(writer) => writer.write(rows),
        }
    }

    fn finish(self) -> io::Result<Output> {
        match self {
            Self::Csv(writer) => writer.finish(),
            Self::Parquet(writer) => writer.finish(),
        }
    }
}

impl TableArgs {
    pub(super) fn is_given(&self) -> bool {
        self.rows.is_some() || !self.columns.is_empty()
    }

    fn table(&self) -> anyhow::Result<Table> {
        let unit = if self.rows == Some(RowKind::Moves) { Unit::Move } else { Unit::Game };
        Ok(match &self.columns[..] {
            [] => Table::new(unit),
            names => Table::with_columns(unit, names.iter().map(String::as_str))?,
        })
    }
}

/// Writes one table, or one for each input if `-o` names a folder.
pub(super) fn write(args: &Args) -> anyhow::Result<Status> {
    let table = args.tables.table()?;
    let search = table.prepare(args.games.search());
    let mut scan = Scan::new(&args.games, if args.salvage { search.with_faulty() } else { search }, args.threads)?;
    if args.output.is_none() {
        scan = scan.printing();
    }
    let mut library = if table.has_review_columns() { data::open_existing()? } else { None };
    let has_library = library.is_some();
    for (inputs, path) in plan(&args.games.files, &args.to.name(), args.output.as_deref())? {
        let mut writer = Writer::new(&table, args, args.create_at(path.as_deref())?)?;
        let mut written = false;
        for input in inputs {
            scan.file(
                Input::open(input)?,
                |game| (table.rows(&game), has_library.then(|| game.text().to_tree())),
                |file, report, (mut rows, tree)| {
                    if let Some((library, tree)) = library.as_mut().zip(tree) {
                        add_kept_review(&mut rows, &table, &tree, library)?;
                    }
                    written = true;
                    Ok(writer.write(&rows.placed(file, report.number))?)
                },
            )?;
        }
        super::finish(writer.finish()?, path.as_deref(), written, Status::Success)?;
    }
    Ok(scan.finish())
}

/// A review that the record has in its own notes comes first.
fn add_kept_review(rows: &mut Rows, table: &Table, tree: &GameTree, library: &Library) -> anyhow::Result<()> {
    let has_own = tree.main_line().any(|id| tree[id].notes.command("loss").is_some());
    let kept = library.review::<GameReview>(tree)?.filter(|review| !has_own && review.fits(tree));
    for (row, reviewed) in kept.iter().flat_map(|review| &review.moves).enumerate() {
        // As the notes have it.
        let loss = (f64::from(reviewed.loss) * 1e3).round() / 1e3;
        rows.set_verdict(
            table,
            row,
            loss,
            reviewed.mark.map(|mark| mark.to_string()).as_deref(),
            reviewed.flaw.map(|flaw| flaw.name()),
        );
    }
    Ok(())
}

/// Which inputs go into which file.
fn plan<'a>(
    files: &'a [PathBuf],
    format: &str,
    output: Option<&Path>,
) -> anyhow::Result<Vec<(&'a [PathBuf], Option<PathBuf>)>> {
    let is_folder = |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let Some(folder) = output.filter(is_folder) else { return Ok(vec![(files, output.map(Path::to_owned))]) };
    let mut names = HashSet::new();
    let mut plan = Vec::new();
    for file in files.chunks(1) {
        let name = format!("{}.{format}", stem(&file[0]));
        ensure!(names.insert(name.to_lowercase()), "two of the inputs would both be written to {name}; rename one");
        plan.push((file, Some(folder.join(name))));
    }
    std::fs::create_dir_all(folder).with_context(|| format!("cannot write into {}", folder.display()))?;
    Ok(plan)
}

/// `2025-05` for `lichess/2025-05.pgn.zst`, and `lichess-anna` for `lichess:anna`.
fn stem(path: &Path) -> String {
    if is_standard_stream(path) {
        return "stdin".to_owned();
    }
    if let Some(source) = Source::of(path) {
        let name = source.account().map_or_else(|| path.display().to_string(), |account| account.to_string());
        // Windows allows no colon, and a collection's name may hold anything.
        let name = name.replace(|c: char| !c.is_alphanumeric() && c != '_', "-");
        return name.trim_end_matches('-').to_owned();
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut stem = &*name;
    for extensions in [["zst", "gz", "bz2", "zip"], ["pgn", "json", "jsonl", "txt"]] {
        let is_known = |(_, end): &(&str, &str)| extensions.iter().any(|known| known.eq_ignore_ascii_case(end));
        stem = stem.rsplit_once('.').filter(is_known).map_or(stem, |(stem, _)| stem);
    }
    stem.to_owned()
}
