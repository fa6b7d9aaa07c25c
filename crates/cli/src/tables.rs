//! Syzygy endgame tables, as the command line names them.

use std::path::PathBuf;
use std::sync::Arc;

use rookroll_ai::syzygy::{Error, Tablebase, Wdl};
use rookroll_core::{Chess, Color, Position};

/// `--syzygy`
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct SyzygyArg {
    /// Use the Syzygy endgame tables in this folder; put : between several (on Windows ;)
    #[arg(long, value_name = "DIR", conflicts_with = "engine")]
    syzygy: Option<PathBuf>,
}

impl SyzygyArg {
    pub(crate) fn open(&self) -> Result<Option<Arc<Tablebase>>, Error> {
        Ok(self.syzygy.as_ref().map(Tablebase::open).transpose()?.map(Arc::new))
    }
}

/// What the tables say of a position, for the side to move.
pub(crate) struct Verdict {
    mover: Color,
    pub(crate) wdl: Wdl,
    pub(crate) dtz: i32,
}

impl Verdict {
    /// There is none for a position that the tables do not cover.
    pub(crate) fn of(tablebase: &Tablebase, position: &Chess) -> Result<Option<Self>, Error> {
        if !tablebase.covers(position) {
            return Ok(None);
        }
        Ok(Some(Self { mover: position.turn(), wdl: tablebase.verdict(position)?, dtz: tablebase.dtz(position)? }))
    }

    /// Such as `White wins, DTZ 17`.
    pub(crate) fn words(&self) -> String {
        match self.wdl {
            Wdl::Win => format!("{} wins, DTZ {}", self.mover, self.dtz),
            Wdl::Loss => format!("{} wins, DTZ {}", !self.mover, -self.dtz),
            Wdl::Draw => "draw".to_owned(),
            Wdl::CursedWin | Wdl::BlessedLoss => "draw by 50 moves".to_owned(),
        }
    }
}
