//! What the analysis board asks at its foot, and saving.

use std::path::PathBuf;

use ratatui::crossterm::event::KeyCode;
use rookroll_core::Position;
use rookroll_session::Participant;
use rookroll_session::analysis::Action;

use super::{Board, Exit};
use crate::store::{self, Store};
use crate::tui::Input;
use crate::tui::field::Field;

const USUAL_FILE: &str = "analysis.pgn";

/// An [`Exit`] in one is taken once the game is saved or given up.
pub(super) enum Prompt {
    Move,
    Comment,
    Glyph,
    Opponent,
    FileName(Option<Exit>),
    WhetherToSave(Exit),
}

impl Board {
    pub(super) fn ask(&mut self, prompt: Prompt) {
        let text = if matches!(prompt, Prompt::Comment) { self.analysis.own_comment() } else { String::new() };
        self.console.field = Field::holding(text);
        self.console.pointer.put_away();
        self.prompt = Some(prompt);
    }

    /// The question, and the keys that answer it.
    pub(super) fn wording(&self, prompt: &Prompt) -> (String, &'static [(&'static str, &'static str)]) {
        let mover = self.analysis.turn().position().turn();
        match prompt {
            Prompt::Move => {
                (format!("{mover}'s move > "), &[("", "Type a move, or use the arrows and Enter."), ("Esc", "done")])
            }
            Prompt::Comment => ("Comment: ".to_owned(), &[("Enter", "keep"), ("Ctrl-U", "clear"), ("Esc", "cancel")]),
            Prompt::Glyph => (
                "Glyph: ".to_owned(),
                &[("! ? !! ?? !? ?! = ~ += =+ +/- -/+ +- -+ $N", ""), ("", "or nothing to clear"), ("Esc", "cancel")],
            ),
            Prompt::Opponent => (
                format!("Play on as {mover} against [{}]: ", Participant::Human.usual_opponent()),
                &[("", "beginner, casual, club, expert, master, full, or human"), ("Esc", "cancel")],
            ),
            Prompt::FileName(_) => {
                (format!("Save in [{USUAL_FILE}]: "), &[("", "Other games in the file stay."), ("Esc", "cancel")])
            }
            Prompt::WhetherToSave(_) => {
                ("Save your changes? (y/n) ".to_owned(), &[("y", "save"), ("n", "drop them"), ("Esc", "stay")])
            }
        }
    }

    /// The prompt has been taken down; it is put back unless this input settles it.
    pub(super) fn answer(&mut self, prompt: Prompt, input: Input) {
        match (prompt, input) {
            (_, Input::Key(KeyCode::Esc)) => {
                self.console.field.take();
                self.console.pointer.put_away();
                self.say(String::new());
            }
            (Prompt::Move, _) => {
                self.prompt = Some(Prompt::Move);
                self.point_or_type(input);
            }
            (Prompt::WhetherToSave(exit), Input::Key(KeyCode::Char('y' | 'Y') | KeyCode::Enter)) => {
                self.save(Some(exit))
            }
            (Prompt::WhetherToSave(exit), Input::Key(KeyCode::Char('n' | 'N'))) => {
                self.apply(Action::Revert);
                self.exit = Some(exit);
            }
            (prompt @ Prompt::WhetherToSave(_), _) => self.prompt = Some(prompt),
            (prompt, Input::Key(KeyCode::Enter)) => self.enter(prompt),
            (prompt, input) => {
                if let Input::Key(key) = input {
                    self.console.field.edit(key);
                }
                self.prompt = Some(prompt);
            }
        }
    }

    fn enter(&mut self, prompt: Prompt) {
        let text = self.console.field.take();
        match prompt {
            Prompt::Comment => {
                self.apply(Action::Comment { text: text.clone() });
                // What was typed is not lost to a refusal.
                if self.console.is_alarmed() {
                    self.console.field = Field::holding(text);
                    self.prompt = Some(prompt);
                }
            }
            Prompt::Glyph => self.apply(Action::Glyph { sign: text }),
            Prompt::Opponent if text.trim().is_empty() => {
                self.exit = Some(Exit::Play(Participant::Human.usual_opponent()))
            }
            Prompt::Opponent => match text.trim().parse().or_else(|_| format!("ai:{}", text.trim()).parse()) {
                Ok(player) => self.exit = Some(Exit::Play(player)),
                Err(error) => self.alarm(error),
            },
            Prompt::FileName(exit) => {
                let path = store::typed_path(&text).unwrap_or(PathBuf::from(USUAL_FILE));
                let known = self.store.clone().filter(|store| store.is_in(&path));
                self.save_in(known.unwrap_or_else(|| Store::at_end_of(&path)), exit);
            }
            Prompt::Move | Prompt::WhetherToSave(_) => {}
        }
    }

    pub(super) fn leave(&mut self, exit: Exit) {
        if self.analysis.is_changed() { self.ask(Prompt::WhetherToSave(exit)) } else { self.exit = Some(exit) }
    }

    pub(super) fn save(&mut self, exit: Option<Exit>) {
        match self.store.clone() {
            Some(store) if store.is_kept() && !self.analysis.is_changed() => {
                self.say("Each change is saved in the library as you make it.".to_owned());
            }
            // Writing it again would only change its spelling.
            Some(_) if !self.analysis.is_changed() => self.say("There are no changes to save.".to_owned()),
            Some(store) => self.save_in(store, exit),
            None => self.ask(Prompt::FileName(exit)),
        }
    }

    fn save_in(&mut self, mut store: Store, exit: Option<Exit>) {
        match store.save(self.analysis.record()) {
            Ok(number) => {
                self.say(format!("Saved in {} as game {number}.", store.path.display()));
                self.analysis.mark_saved();
                self.keep_unsaved();
                self.store = Some(store);
                self.was_saved = true;
                self.exit = exit;
            }
            Err(error) => {
                self.alarm(format!("{error:#}"));
                self.ask(Prompt::FileName(exit));
            }
        }
    }
}
