//! How an outside engine is started.

use std::{fmt, path::Path, str::FromStr, time::Duration};

use super::Error;

/// An outside engine's command and options. It is read from a program's path, or from a command with arguments that
/// are quoted as in a shell. No shell is run, and on Windows a backslash escapes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// The UCI options to set, as names and values.
    pub options: Vec<(String, String)>,
    /// How long it may take beyond its time, or without any progress, before it counts as hung. Ten seconds at first.
    pub timeout: Duration,
}

impl Settings {
    /// That program with those arguments, and no options.
    #[must_use]
    pub fn new(command: Vec<String>) -> Self {
        Self { command, options: Vec::new(), timeout: Duration::from_secs(10) }
    }
}

impl FromStr for Settings {
    type Err = Error;

    fn from_str(command: &str) -> Result<Self, Error> {
        // A path may hold spaces and backslashes, which a shell would read otherwise.
        let words = if Path::new(command).is_file() { Some(vec![command.to_owned()]) } else { split(command) };
        words.filter(|words| !words.is_empty()).map(Self::new).ok_or(Error::Command)
    }
}

fn split(command: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(command);
    }
    // No command can hold a NUL, so that stands in for each backslash while the words are split.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.command.join(" "))
    }
}
