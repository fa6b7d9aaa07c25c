//! Syzygy endgame tables, as the command line names them.

use std::path::PathBuf;
use std::sync::Arc;

use rookroll_ai::syzygy::{Error, Tablebase};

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
