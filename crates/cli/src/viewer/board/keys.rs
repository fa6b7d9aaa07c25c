//! What keys and the mouse do on the analysis board.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;
use rookroll_dice::{Dice, Face};
use rookroll_notation::NodeId;
use rookroll_session::analysis::Action;
use rookroll_session::{Refusal, RollEffect};

use super::{Board, Exit, Prompt};
use crate::tui::Input;
use crate::typed_moves;

pub(super) const HELP: &[(&str, &str)] = &[
    ("→ ←  l h", "a move forward or back (or the wheel, or click a move)"),
    ("Home End  g G", "the start, and the end of the line"),
    ("PgDn PgUp", "ten moves forward or back"),
    ("↓ ↑  j k", "enter a variation or the next one, and leave it"),
    ("J K", "scroll the moves, to read a long comment"),
    ("Space", "autoplay; + and - change its speed"),
    ("f  F", "flip the board, and show the FEN"),
    ("m", "type moves; or click or drag a piece"),
    ("1 to 6", "Dice Chess: choose each die; Enter passes if there is no move"),
    ("x", "drop the dice that were chosen"),
    ("c  !", "write a comment, and set a glyph"),
    ("P  L", "promote the variation, and make it the main line"),
    ("d", "delete the move and all that follows it"),
    ("u  U", "undo and redo"),
    ("s  S", "save, and save to another file"),
    ("e  E", "the engine on or off, and how many lines it shows"),
    ("b", "play the engine's best move"),
    ("r  ] [", "review the game; the next and the previous mistake"),
    ("v", "play on from here against the AI"),
    ("n p", "the next and the previous game of the file"),
    ("Esc  /", "the list of games, and its search"),
    ("q", "quit"),
];

impl Board {
    pub(super) fn browse(&mut self, input: Input) {
        if !matches!(input, Input::Release(_)) {
            self.say(String::new());
        }
        match input {
            Input::Key(key) => self.key(key),
            Input::Wheel(plies) => self.apply(Action::Step { plies }),
            Input::Press(at) if self.moves.move_at(at).is_some() => self.go(self.moves.move_at(at)),
            Input::Press(_) | Input::Release(_) => self.point_or_type(input),
        }
    }

    /// Hands an input to the board's pieces or the line at the foot, and plays the move that comes of it.
    pub(super) fn point_or_type(&mut self, input: Input) {
        let Some(text) = self.console.handle(input, &self.diagram(), Ok(self.analysis.turn())) else { return };
        match text.trim().parse::<Dice>() {
            _ if text.trim().is_empty() => self.prompt = None,
            Ok(dice) if dice.len() == self.analysis.turn().dice_count() => {
                let faces = [None].into_iter().chain(dice.iter().map(Some));
                faces.for_each(|face| self.apply(Action::Roll { face }));
            }
            _ => self.apply(Action::Move { text: typed_moves::in_english(&text, self.letters) }),
        }
    }

    fn go(&mut self, to: Option<NodeId>) {
        self.act(|analysis| {
            to.into_iter().for_each(|to| analysis.go(to));
            Ok(Vec::new())
        });
    }

    fn key(&mut self, key: KeyCode) {
        let turn = self.analysis.turn();
        let must_pass = turn.roll().is_some_and(|roll| roll.effect == RollEffect::Pass);
        let action = match key {
            KeyCode::Esc if self.console.pointer.is_in_use() => return self.console.pointer.put_away(),
            KeyCode::Char(_) | KeyCode::Enter if self.console.pointer.is_promoting() => {
                return self.point_or_type(Input::Key(key));
            }
            KeyCode::Enter if must_pass => Action::Move { text: "0000".to_owned() },
            KeyCode::Right | KeyCode::Enter | KeyCode::Char('l') => Action::Step { plies: 1 },
            KeyCode::Left | KeyCode::Char('h') => Action::Step { plies: -1 },
            KeyCode::PageDown => Action::Step { plies: 10 },
            KeyCode::PageUp => Action::Step { plies: -10 },
            KeyCode::End | KeyCode::Char('G' | '$') => Action::Step { plies: isize::MAX },
            KeyCode::Home | KeyCode::Char('g' | '0') => Action::Go { place: 0 },
            KeyCode::Down | KeyCode::Char('j') => Action::EnterVariation,
            KeyCode::Up | KeyCode::Char('k') => Action::LeaveVariation,
            KeyCode::Char(']') => Action::NextMistake,
            KeyCode::Char('[') => Action::PreviousMistake,
            KeyCode::Char(digit @ '1'..='6') if turn.position().dice().is_some() => {
                Action::Roll { face: Face::from_number(digit as u8 - b'0').filter(|&face| turn.face() != Some(face)) }
            }
            KeyCode::Char('x') if turn.position().dice().is_some() => Action::Roll { face: None },
            KeyCode::Char('P') => Action::Promote,
            KeyCode::Char('L') => Action::MakeMainLine,
            KeyCode::Char('d') => Action::Delete,
            KeyCode::Char('u') => Action::Undo,
            KeyCode::Char('U') => Action::Redo,
            KeyCode::Char('b') => match self.engine.best_turn(turn) {
                Some(text) => Action::Move { text },
                None if turn.position().dice().is_some() => {
                    return self.alarm("e starts the engine, and 1 to 6 choose its roll");
                }
                None => return self.alarm("the engine has no move yet; e starts it"),
            },
            _ => return self.screen_key(key),
        };
        self.apply(action);
    }

    /// The keys that are no action of the session.
    fn screen_key(&mut self, key: KeyCode) {
        let has_list = self.number.is_some();
        let is_start = self.analysis.at() == NodeId::ROOT;
        match key {
            KeyCode::Char('J') => self.moves.scroll += 3,
            KeyCode::Char('K') => self.moves.scroll -= 3,
            KeyCode::Char(' ' | 'a') => self.next_step = self.next_step.xor(Some(Instant::now())),
            KeyCode::Char('+' | '=') => self.pace = (self.pace / 2).max(Duration::from_millis(125)),
            KeyCode::Char('-') => self.pace = (self.pace * 2).min(Duration::from_secs(8)),
            KeyCode::Char('f') => self.bottom = !self.bottom,
            KeyCode::Char('F') => self.say(self.analysis.turn().position().to_string()),
            KeyCode::Char('e') => self.engine.assistant.set_on(!self.engine.assistant.is_on()),
            KeyCode::Char('E') => self.engine.change_lines(),
            KeyCode::Char('r') if self.engine.assistant.review_progress().is_some() => {
                self.engine.assistant.cancel_review()
            }
            KeyCode::Char('r') if self.analysis.record().end() == NodeId::ROOT => {
                self.alarm("there is no move to review")
            }
            KeyCode::Char('r') => self.engine.assistant.start_review(&self.analysis),
            KeyCode::Char('m' | ':') => self.ask(Prompt::Move),
            KeyCode::Char('c') => self.ask(Prompt::Comment),
            KeyCode::Char('!') if is_start => self.alarm(Refusal::NoMoveHere),
            KeyCode::Char('!') => self.ask(Prompt::Glyph),
            KeyCode::Char('s') => self.save(None),
            KeyCode::Char('S') => self.ask(Prompt::FileName(None)),
            KeyCode::Char('v') if self.analysis.record().outcome(self.analysis.at()).is_some() => {
                self.alarm(Refusal::GameOver)
            }
            KeyCode::Char('v') => self.ask(Prompt::Opponent),
            KeyCode::Char('?') | KeyCode::F(1) => self.help.open(),
            KeyCode::Char('q') => self.leave(Exit::Quit),
            KeyCode::Esc | KeyCode::Backspace if has_list => self.leave(Exit::List),
            KeyCode::Char('/') if has_list => self.leave(Exit::Search),
            KeyCode::Char('n') if has_list => self.leave(Exit::Neighbour(1)),
            KeyCode::Char('p') if has_list => self.leave(Exit::Neighbour(-1)),
            _ => {}
        }
    }
}
