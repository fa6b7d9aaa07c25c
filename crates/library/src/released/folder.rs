//! Reading the folders of release 0.1.0's server, which are left as they are.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::Texts;
use crate::{Error, Library};

/// The older first. Each line is a name, and its new text or null.
const JOURNALS: [&str; 2] = [".journal-old", ".journal"];
const ENDINGS: [&str; 4] = ["pgn", "secrets", "draft", "file"];

/// Takes in each folder that has not been, and has anything in it.
pub(crate) fn migrate(library: &mut Library, folder: &Path) -> Result<(), Error> {
    for (source, path) in sources(folder)? {
        if !library.has_migrated(&source)? {
            let texts = read(&path)?;
            if !texts.is_empty() {
                library.migrate_texts(&source, &texts)?;
            }
        }
    }
    Ok(())
}

pub(crate) fn has_files(folder: &Path) -> Result<bool, Error> {
    for (_, path) in sources(folder)? {
        if names_in(&path)?.iter().any(|name| is_text(name) || JOURNALS.contains(&name.as_str())) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Beside the usual folder `rookroll/web`, a second server at once used `web-2`, and so on.
fn sources(folder: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut sources = vec![("folder".to_owned(), folder.to_owned())];
    if let Some(parent) = folder.parent().filter(|_| folder.ends_with("rookroll/web")) {
        let is_sibling = |name: &String| name.strip_prefix("web-").is_some_and(|number| number.parse::<u32>().is_ok());
        let siblings = names_in(parent)?.into_iter().filter(is_sibling).map(|name| (name.clone(), parent.join(name)));
        sources.extend(siblings.filter(|(_, path)| path.is_dir()));
    }
    Ok(sources)
}

/// Whether the server would have kept a game under this name. Whatever else somebody has put there is left alone.
fn is_text(name: &str) -> bool {
    let is_id = |id: &str| id.len() >= 13 && id.trim_start_matches('x').bytes().all(|byte| byte.is_ascii_hexdigit());
    name.split_once('.').is_some_and(|(id, ending)| is_id(id) && ENDINGS.contains(&ending))
}

/// The files, with the changes that a stopped server had not yet filed.
fn read(folder: &Path) -> Result<Texts, Error> {
    let mut texts = Texts::new();
    for name in names_in(folder)?.into_iter().filter(|name| is_text(name) && folder.join(name).is_file()) {
        let text = bytes_of(&folder.join(&name))?;
        texts.insert(name, text);
    }
    for journal in JOURNALS {
        let bytes = bytes_of(&folder.join(journal))?;
        // A line that was cut short was never shown to a page.
        for change in bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()) {
            let (name, text): (String, Option<String>) = change;
            match text {
                Some(text) => texts.insert(name, text.into_bytes()),
                None => texts.remove(&name),
            };
        }
    }
    Ok(texts)
}

fn names_in(folder: &Path) -> Result<Vec<String>, Error> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
    let entries = unless_missing(entries, folder)?;
    let mut names: Vec<String> = entries.iter().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_unstable();
    Ok(names)
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Error> {
    unless_missing(fs::read(path), path)
}

fn unless_missing<T: Default>(result: io::Result<T>, path: &Path) -> Result<T, Error> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
        result => result.map_err(|error| Error::read(path.display(), error)),
    }
}
