//! A long run as a series of stages, with a checkpoint after each.

use std::{fs, io::ErrorKind, path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{adam::Adam, files};

pub(crate) struct Stages<'a> {
    /// Of the checkpoint file, and in the progress lines.
    pub(crate) name: String,
    /// One line that differs whenever the result would.
    pub(crate) plan: String,
    pub(crate) seed: u64,
    pub(crate) count: u64,
    pub(crate) folder: &'a Path,
}

impl Stages<'_> {
    /// Runs the stages that the checkpoint does not hold yet. Each returns its error.
    pub(crate) fn run(
        &self,
        optimiser: &mut Adam,
        mut work: impl FnMut(&mut Adam, u64, &mut ChaCha8Rng) -> Result<f64>,
    ) -> Result<()> {
        let Self { name, plan, count, .. } = self;
        let path = self.folder.join(format!("{name}.checkpoint"));
        let done = self.resume(&path, optimiser)?;
        let start = Instant::now();
        for stage in done..*count {
            // A stream for each stage lets a resumed run go exactly as an unbroken one.
            let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
            rng.set_stream(stage + 1);
            let error = work(optimiser, stage, &mut rng)?;
            let mut bytes = format!("{plan}\n{}\n", stage + 1).into_bytes();
            bytes.extend(optimiser.state().flat_map(|number| number.to_le_bytes()));
            files::replace(&path, &bytes)?;
            let minutes = start.elapsed().as_secs_f64() / 60.0 / (stage + 1 - done) as f64 * (count - stage - 1) as f64;
            eprintln!("{name}: stage {} of {count}, error {error:.4}, {minutes:.1} min left", stage + 1);
        }
        Ok(())
    }

    /// Restores the optimiser if there is a checkpoint, and returns the stages that are done.
    fn resume(&self, path: &Path, optimiser: &mut Adam) -> Result<u64> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
            other => other.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
        let [plan, done, numbers] = [(); 3].map(|()| parts.next().unwrap_or_default());
        ensure!(
            plan == self.plan.as_bytes() && numbers.len() == 4 * optimiser.state().count(),
            "{} is the checkpoint of another run: delete it, or choose another --out",
            path.display()
        );
        for (number, bytes) in optimiser.state().zip(numbers.as_chunks().0) {
            *number = f32::from_le_bytes(*bytes);
        }
        Ok(str::from_utf8(done)?.parse()?)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_stopped_run_resumes_to_the_same_weights() {
        let root = std::env::temp_dir().join(format!("rookroll-stages-{}", std::process::id()));
        let run = |folder: &str, plan: &str, stop_at: u64| {
            let stages =
                Stages { name: "test".into(), plan: plan.into(), seed: 1, count: 4, folder: &root.join(folder) };
            let mut optimiser = Adam::new(vec![0.0; 3], 9.0);
            let result = stages.run(&mut optimiser, |optimiser, stage, rng| {
                ensure!(stage != stop_at);
                optimiser.gradient.fill_with(|| rng.random());
                optimiser.step(0.1);
                Ok(0.0)
            });
            result.ok().map(|()| optimiser.weights)
        };
        assert_eq!(run("broken", "a", 2), None);
        assert_eq!(run("broken", "b", 9), None);
        assert_eq!(run("broken", "a", 0).unwrap(), run("whole", "a", 9).unwrap());
        fs::remove_dir_all(root).unwrap();
    }
}
