//! Repertoires in files. The library keeps a copy, which follows each edit of the file.

use std::path::Path;

use rookroll_coach::cards::{Deck, Summary};
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_session::practice::Lesson;

use crate::select::GamesArgs;
use crate::{data, date, diagnostics};

/// How a file is found again from any folder. A pipe cannot be.
pub(crate) fn lasting_path(path: &Path) -> Option<String> {
    dunce::canonicalize(path).ok().filter(|path| path.is_file())?.into_os_string().into_string().ok()
}

/// The repertoire that was kept from this file.
pub(crate) fn kept_from(deck: &Deck<'_>, path: &Path) -> anyhow::Result<Option<Summary>> {
    let file = lasting_path(path);
    Ok(deck.repertoires()?.into_iter().find(|kept| kept.file.is_some() && kept.file == file))
}

/// The name that the file's repertoire has, or else the file's own, or its path if that name is another file's.
pub(crate) fn name_for(deck: &Deck<'_>, path: &Path) -> anyhow::Result<String> {
    if let Some(kept) = kept_from(deck, path)? {
        return Ok(kept.name);
    }
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    let is_of_another =
        |kept: &Summary| kept.name == name && kept.file.as_ref().is_some_and(|file| Path::new(file).exists());
    let is_taken = deck.repertoires()?.iter().any(is_of_another);
    Ok(lasting_path(path).filter(|_| is_taken).unwrap_or(name))
}

/// The chapters of a repertoire among some games. A faulty one is left out without a word.
fn sound_chapters(source: &GamesArgs, color: Option<Color>) -> anyhow::Result<Vec<GameTree>> {
    let mut lesson = Lesson::new(color);
    let mut games = source.open()?;
    while lesson.len() <= Lesson::MOST_POSITIONS
        && let Some(record) = games.next()?
    {
        if let Ok(tree) = record.into_tree() {
            lesson.add(&tree, None);
        }
    }
    Ok(chapters_of(&lesson))
}

pub(crate) fn chapters_of(lesson: &Lesson) -> Vec<GameTree> {
    let repertoire = lesson.repertoire().unwrap_or_default();
    repertoire.chapters().iter().map(|chapter| chapter.tree.clone()).collect()
}

/// Keeps the repertoire of each file whole, whatever the filters chose of it.
pub(crate) fn keep_files(source: &GamesArgs, color: Option<Color>) -> anyhow::Result<()> {
    for path in &source.files {
        let Some(file) = lasting_path(path) else { continue };
        let mut whole = GamesArgs::of_file(path, None, source.dice.rule);
        whole.read = source.read;
        let chapters = sound_chapters(&whole, color)?;
        if chapters.is_empty() {
            continue;
        }
        let mut library = data::open()?;
        let mut deck = Deck::new(&mut library, date::day());
        let is_new = kept_from(&deck, path)?.is_none();
        let name = name_for(&deck, path)?;
        deck.keep_repertoire(&name, color, &chapters, Some(&file))?;
        if is_new {
            diagnostics::note(format_args!("{name} is now among your repertoires; rookroll practice sets what is due"));
        }
    }
    Ok(())
}

/// Reads each repertoire's file again. One whose file has gone, or holds none now, stays as it was.
pub(crate) fn follow_files(deck: &mut Deck<'_>) -> anyhow::Result<()> {
    for kept in deck.repertoires()? {
        let Some(file) = kept.file.filter(|file| Path::new(file).is_file()) else { continue };
        let chapters =
            sound_chapters(&GamesArgs::of_file(Path::new(&file), None, None), kept.color).unwrap_or_default();
        if !chapters.is_empty() {
            deck.keep_repertoire(&kept.name, kept.color, &chapters, Some(&file))?;
        }
    }
    Ok(())
}
