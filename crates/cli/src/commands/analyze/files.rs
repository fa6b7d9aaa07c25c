//! The files of `--pgn` and `--html`. They get every finished review, however the command ends.

use std::io::Write;
use std::path::Path;

use rookroll_notation::GameTree;
use rookroll_query::Opening;
use rookroll_render::html::{Page, Review};

use crate::interrupt::{self, Rescue};
use crate::output::Output;
use crate::{diagnostics, words};

pub(super) struct Files(Rescue<Drafts>);

struct Drafts {
    records: Option<Output>,
    page: Option<Page<Output>>,
    games: u64,
}

impl Files {
    pub(super) fn open(pgn: Option<&Path>, html: Option<&Path>, inputs: &[impl AsRef<Path>]) -> anyhow::Result<Self> {
        let open = |path, format| -> anyhow::Result<Output> {
            let mut out = Output::create(Some(path), format, inputs)?;
            if pgn.is_some() && html.is_some() {
                out.outlive_errors();
            }
            Ok(out)
        };
        let name = inputs.first().and_then(|input| input.as_ref().file_name()).filter(|name| *name != "-");
        let title = name.map_or("Review".into(), |name| name.to_string_lossy());
        let records = pgn.map(|path| open(path, "pgn")).transpose()?;
        let page = html.map(|path| anyhow::Ok(Page::new(open(path, "html")?, &title)?)).transpose()?;
        Ok(Self(Rescue::new(Drafts { records, page, games: 0 }, Drafts::save)))
    }

    /// The page draws the review itself, so it gets the game without the review's notes.
    pub(super) fn add(&self, tree: &GameTree, annotated: &GameTree, review: &Review) -> anyhow::Result<()> {
        self.0.with(|drafts| {
            if let Some(records) = &mut drafts.records {
                writeln!(records, "{annotated}")?;
            }
            if let Some(page) = &mut drafts.page {
                page.add_with_opening(tree, Some(review), Opening::of_tree(tree))?;
            }
            drafts.games += 1;
            Ok(())
        })
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        self.0.finish()
    }
}

impl Drafts {
    fn save(self) -> anyhow::Result<()> {
        if self.records.is_none() && self.page.is_none() {
            return Ok(());
        }
        if self.games == 0 {
            diagnostics::note("no game was reviewed, so no file is written");
            return Ok(());
        }
        if interrupt::is_caught() {
            diagnostics::note(format_args!("interrupted: writing {}", words::count(self.games, "finished review")));
        }
        let records = self.records.map_or(Ok(()), Output::save);
        let page = self.page.map_or(Ok(()), |page| page.finish()?.save());
        // A closed pipe is no failure, so it must not hide one.
        match records {
            Err(error) if crate::status::is_closed_pipe(&error) => page,
            records => records.and(page),
        }
    }
}
