//! `*.pgn` on Windows, whose shells leave patterns to the program.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clap::CommandFactory;

/// The arguments with each pattern among the `FILE`s replaced by its files. `--player carl*` is no such pattern.
pub(crate) fn expand(arguments: Vec<OsString>) -> Vec<OsString> {
    if !arguments.iter().any(|argument| argument.to_string_lossy().contains(['*', '?'])) {
        return arguments;
    }
    let files = file_arguments(&arguments);
    let replace = |argument: OsString| match files.contains(&argument).then(|| matches(Path::new(&argument))) {
        Some(found) if !found.is_empty() => found.into_iter().map(OsString::from).collect(),
        _ => vec![argument],
    };
    arguments.into_iter().flat_map(replace).collect()
}

fn file_arguments(arguments: &[OsString]) -> Vec<OsString> {
    let Ok(parsed) = crate::Cli::command().try_get_matches_from(arguments) else { return Vec::new() };
    let commands = std::iter::successors(Some(&parsed), |command| Some(command.subcommand()?.1));
    commands.filter_map(|command| command.try_get_raw("files").ok()?).flatten().map(OsString::from).collect()
}

/// As in Windows's own commands, only the last part of a path is a pattern.
fn matches(pattern: &Path) -> Vec<PathBuf> {
    let letters = |path: &Path| -> Vec<char> {
        path.file_name().unwrap_or_default().to_string_lossy().to_lowercase().chars().collect()
    };
    let wanted = letters(pattern);
    if !wanted.iter().any(|letter| ['*', '?'].contains(letter)) {
        return Vec::new();
    }
    let entries = fs::read_dir(pattern.with_file_name(".")).into_iter().flatten().flatten();
    let paths = entries.map(|entry| pattern.with_file_name(entry.file_name()));
    let mut found: Vec<PathBuf> = paths.filter(|path| fits(&wanted, &letters(path)) && path.is_file()).collect();
    found.sort();
    found
}

fn fits(pattern: &[char], name: &[char]) -> bool {
    // Whether the pattern so far fits the name's first 0, 1, 2, ... letters.
    let mut fitting = vec![false; name.len() + 1];
    fitting[0] = true;
    for &wanted in pattern {
        let before = fitting.clone();
        fitting[0] &= wanted == '*';
        for (index, &letter) in name.iter().enumerate() {
            fitting[index + 1] = match wanted {
                '*' => before[index + 1] || fitting[index],
                '?' => before[index],
                _ => before[index] && letter == wanted,
            };
        }
    }
    fitting[name.len()]
}

#[cfg(test)]
mod tests {
    use std::ffi::OsString;

    #[test]
    fn only_files_are_expanded() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| OsString::from(folder.path().join(name));
        for name in ["b.PGN", "a [1].pgn", "a.pgn.bak", "carlsen.txt"] {
            std::fs::write(path(name), "").unwrap();
        }
        let command = |files: &[&str]| -> Vec<OsString> {
            let start = ["rookroll".into(), "find".into(), "--player".into(), path("carl*")];
            start.into_iter().chain(files.iter().map(|name| path(name))).collect()
        };
        let expanded = super::expand(command(&["*.pgn", "?.*.b*", "none*"]));
        assert_eq!(expanded, command(&["a [1].pgn", "b.PGN", "a.pgn.bak", "none*"]));
    }
}
