//! Timing commands side by side.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::cargo::{output, run};

/// What a rival has done: a count, and any line that starts with `squares`, which is a checksum of the positions.
#[derive(Clone, Debug, PartialEq)]
struct Work(u64, Option<String>);

/// A command that prints a count of its work.
pub(super) struct Rival {
    pub(super) name: &'static str,
    pub(super) command: Command,
}

impl Rival {
    /// A line of `COUNT SECONDS` gives the time of the work alone. Otherwise the whole process is timed, and the count
    /// is its last line or that line's `plies`.
    fn run(&mut self) -> Result<(Work, f64)> {
        let start = Instant::now();
        let text = output(&mut self.command)?;
        let seconds = start.elapsed().as_secs_f64();
        let last = text.lines().last().unwrap_or_default();
        let squares = text.lines().find(|line| line.starts_with("squares")).map(str::to_owned);
        if let Ok(value) = serde_json::from_str::<serde_json::Value>(last) {
            return Ok((Work(value.as_u64().or(value["plies"].as_u64()).context("no count")?, squares), seconds));
        }
        let (count, seconds) = last.split_once(' ').with_context(|| format!("{} printed {last:?}", self.name))?;
        Ok((Work(count.parse()?, squares), seconds.parse()?))
    }
}

/// Runs the rivals in turn, prints each one's median speed, and returns how many times faster the first is than the
/// fastest other. They must all count the same.
pub(super) fn race(title: &str, rounds: u8, rivals: impl IntoIterator<Item = Rival>) -> Result<f64> {
    let mut rivals: Vec<(Rival, Vec<f64>)> = rivals.into_iter().map(|rival| (rival, Vec::new())).collect();
    let mut agreed = None;
    for _ in 0..rounds {
        for (rival, speeds) in &mut rivals {
            let (work, seconds) = rival.run()?;
            ensure!(
                *agreed.get_or_insert(work.clone()) == work,
                "{title}: {} counts {work:?}, and the first {agreed:?}",
                rival.name
            );
            speeds.push(work.0 as f64 / seconds / 1e6);
        }
    }
    let speeds: Vec<(&str, f64)> = rivals.into_iter().map(|(rival, speeds)| (rival.name, median(speeds))).collect();
    let ratio = speeds[0].1 / speeds[1..].iter().map(|&(_, speed)| speed).fold(0.0, f64::max);
    let cell = |&(name, speed): &(&str, f64)| format!("{name} {speed:.*}", if speed < 1.0 { 3 } else { 1 });
    let cells: Vec<String> = speeds.iter().map(cell).collect();
    println!("  {title:<24}{ratio:>6.2}×   {}", cells.join(", "));
    Ok(ratio)
}

/// As [`race`], for two commands that do different work on one input. Each is timed as a whole process.
pub(super) fn race_by_time(title: &str, rounds: u8, mut rivals: [Rival; 2]) -> Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..rounds {
        for (rival, times) in rivals.iter_mut().zip(&mut times) {
            let start = Instant::now();
            run(rival.command.stdout(Stdio::null()).stderr(Stdio::null()))?;
            times.push(start.elapsed().as_secs_f64());
        }
    }
    let [first, second] = times.map(median);
    println!("  {title:<24}{:>6.2}×   {} {first:.3}, {} {second:.3}", second / first, rivals[0].name, rivals[1].name);
    Ok(())
}

/// Prints the median speed of a command that has no rival.
pub(super) fn speed_alone(title: &str, rounds: u8, mut alone: Rival) -> Result<()> {
    let speeds = (0..rounds).map(|_| alone.run().map(|(work, seconds)| work.0 as f64 / seconds / 1e6));
    let speed = median(speeds.collect::<Result<_>>()?);
    println!("  {title:<34}{} {speed:.1}", alone.name);
    Ok(())
}

pub(super) fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub(super) fn print_geometric_mean(ratios: &[f64]) {
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("  {:<24}{mean:>6.2}×", "geometric mean");
}
