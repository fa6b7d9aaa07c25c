//! A version of the chess engine: the shipped one, but for its network, its policy or some numbers of its search.

use std::{path::Path, str::FromStr, sync::Arc};

use anyhow::{Context, Result};
use rookroll_ai::ChessEngine;
use rookroll_ai::training::{Params, chess_evaluation, nnue::Nnue, policy::Policy};

use crate::files;

#[derive(Clone)]
pub(crate) struct Version {
    network: Arc<Nnue>,
    policy: Arc<Policy>,
    params: Box<Params>,
}

impl Version {
    pub(crate) fn engine(&self) -> ChessEngine {
        let mut engine = ChessEngine::with_hash_mib(1);
        engine.set_experiment(self.network.clone(), self.policy.clone(), *self.params);
        engine
    }

    pub(super) fn policy(&self) -> &Policy {
        &self.policy
    }

    pub(super) fn set(&mut self, name: &str, value: i32) -> Result<()> {
        *self.params.get_mut(name).with_context(|| format!("the search has no {name}"))? = value;
        Ok(())
    }
}

impl FromStr for Version {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut version =
            Self { network: chess_evaluation::shipped(), policy: Policy::shipped(), params: Box::default() };
        for change in text.split(',').filter(|change| !change.is_empty()) {
            if let Some((name, value)) = change.split_once('=') {
                version.set(name, value.parse()?)?;
            } else if change.ends_with(".policy") {
                version.policy = Arc::new(files::load(Path::new(change), Policy::from_bytes)?);
            } else {
                version.network = Arc::new(files::load(Path::new(change), Nnue::from_bytes)?);
            }
        }
        Ok(version)
    }
}
