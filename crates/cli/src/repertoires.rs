//! Repertoires in files. The library keeps a copy, which follows each edit of the file.

use std::path::Path;

use rookroll_coach::cards::{Deck, Summary};
use rookroll_core::Color;
use rookroll_notation::GameTree;
use rookroll_session::practice::Lesson;

use crate::select::GamesArgs;
use crate::{data, date, diagnostics, words};

/// How a file is found again from any folder. A pipe cannot be.
fn lasting_path(path: &Path) -> Option<String> {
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

/// The chapters of a repertoire among some games, and how many games were left out as faulty.
fn sound_chapters(source: &GamesArgs, color: Option<Color>) -> anyhow::Result<(Vec<GameTree>, u64)> {
    let mut lesson = Lesson::new(color);
    let mut faulty = 0;
    let mut games = source.open()?;
    while lesson.len() <= Lesson::MOST_POSITIONS
        && let Some(record) = games.next()?
    {
        if let Ok(tree) = record.into_tree() {
            lesson.add(&tree, None);
        } else {
            faulty += 1;
        }
    }
    Ok((chapters_of(&lesson), faulty))
}

/// As [`sound_chapters`], for a file that is followed. The library keeps no options to read it with.
fn read_again(file: &str, color: Option<Color>) -> (Vec<GameTree>, u64) {
    sound_chapters(&GamesArgs::of_file(Path::new(file), None, None), color).unwrap_or_default()
}

/// The path under which these chapters can follow their file. There is none if reading it again would spoil them.
pub(crate) fn path_to_follow(path: &Path, color: Option<Color>, chapters: &[GameTree]) -> Option<String> {
    let file = lasting_path(path)?;
    let (read, _) = read_again(&file, color);
    if read != chapters {
        let name = path.display();
        diagnostics::note(format_args!("{name} needs --encoding, --letters or --dice, so add it again after an edit"));
        return None;
    }
    Some(file)
}

pub(crate) fn chapters_of(lesson: &Lesson) -> Vec<GameTree> {
    let repertoire = lesson.repertoire().unwrap_or_default();
    repertoire.chapters().iter().map(|chapter| chapter.tree.clone()).collect()
}

/// Keeps the repertoire of each file whole, whatever the filters chose of it.
pub(crate) fn keep_files(source: &GamesArgs, color: Option<Color>) -> anyhow::Result<()> {
    for path in &source.files {
        if lasting_path(path).is_none() {
            continue;
        }
        let mut whole = GamesArgs::of_file(path, None, source.dice.rule);
        whole.read = source.read;
        let (chapters, _) = sound_chapters(&whole, color)?;
        if chapters.is_empty() {
            continue;
        }
        let mut library = data::open()?;
        let mut deck = Deck::new(&mut library, date::day());
        let is_new = kept_from(&deck, path)?.is_none();
        let name = name_for(&deck, path)?;
        let file = path_to_follow(path, color, &chapters);
        deck.keep_repertoire(&name, color, &chapters, file.as_deref())?;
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
        let (chapters, faulty) = read_again(&file, kept.color);
        if faulty > 0 {
            let faulty = words::count(faulty, "faulty chapter");
            diagnostics::note(format_args!("passed over {faulty} of {file}; `rookroll check` shows what is wrong"));
        }
        if !chapters.is_empty() {
            deck.keep_repertoire(&kept.name, kept.color, &chapters, Some(&file))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rookroll_dice::Rule;

    use super::*;

    #[test]
    fn a_file_is_followed_only_if_it_reads_the_same_without_options() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("white.pgn");
        std::fs::write(&path, "1. e4 e5 2. Nf3 *\n\n[Event \"Typo\"]\n\n1. e4 Nf5 *\n").unwrap();
        let color = Some(Color::White);
        for (rule, is_followed) in [(None, true), (Some(Rule::Pass), false)] {
            let (chapters, faulty) = sound_chapters(&GamesArgs::of_file(&path, None, rule), color).unwrap();
            assert_eq!((chapters.len(), faulty), (1, 1));
            assert_eq!(path_to_follow(&path, color, &chapters).is_some(), is_followed);
        }
    }
}
