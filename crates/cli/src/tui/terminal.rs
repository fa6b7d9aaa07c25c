//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Position;

use super::look::Look;

/// How often a screen may change by itself.
const TICK: Duration = Duration::from_millis(40);

/// Something that the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(KeyCode),
    Press(Position),
    Release(Position),
    /// The mouse wheel: 1 is down.
    Wheel(isize),
}

pub(crate) trait Screen {
    /// Draws all of the buffer's area, and says where text is being typed.
    fn draw(&mut self, buffer: &mut Buffer) -> Option<Position>;
    fn handle(&mut self, input: Input);
    /// Lets time pass, and says whether anything changed.
    fn tick(&mut self) -> bool;
    fn is_done(&self) -> bool;
}

/// Whether the output is a terminal that can show a full screen.
pub(crate) fn is_available() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Shows a screen until it is done, Ctrl-C is pressed, or a signal asks the program to end. After either of
/// those, every later screen closes at once.
pub(crate) fn run(screen: &mut impl Screen, look: Look) -> io::Result<()> {
    let _held = Held::take()?;
    let mut terminal = ratatui::Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
    let mut changed = true;
    while !screen.is_done() && !SIGNALS.caught.load(Relaxed) && IS_HELD.load(Relaxed) {
        // Keys that are already waiting come first, so that a held key never runs ahead of the picture.
        if (screen.tick() | changed) && !event::poll(Duration::ZERO)? {
            terminal.draw(|frame| {
                let cursor = screen.draw(frame.buffer_mut());
                look.restrict(frame.buffer_mut());
                cursor.into_iter().for_each(|at| frame.set_cursor_position(at));
            })?;
        }
        changed = event::poll(TICK)?;
        match changed.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
            Some(Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('c') => SIGNALS.caught.store(true, Relaxed),
                KeyCode::Char('j') => screen.handle(Input::Key(KeyCode::Enter)),
                KeyCode::Char('h') => screen.handle(Input::Key(KeyCode::Backspace)),
                KeyCode::Char('u') => screen.handle(Input::Key(KeyCode::Delete)),
                KeyCode::Char('l') => terminal.resize(terminal.size()?.into())?,
                #[cfg(unix)]
                KeyCode::Char('z') => {
                    restore();
                    signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
                    enter()?;
                    terminal.resize(terminal.size()?.into())?;
                }
                _ => {}
            },
            Some(Event::Key(key)) => screen.handle(Input::Key(key.code)),
            Some(Event::Mouse(mouse)) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => screen.handle(Input::Press(at)),
                    MouseEventKind::Up(MouseButton::Left) => screen.handle(Input::Release(at)),
                    MouseEventKind::ScrollDown => screen.handle(Input::Wheel(1)),
                    MouseEventKind::ScrollUp => screen.handle(Input::Wheel(-1)),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    Ok(())
}

static IS_HELD: AtomicBool = AtomicBool::new(false);

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_HELD.store(true, Relaxed);
    execute!(io::stdout(), EnterAlternateScreen, event::EnableMouseCapture)
}

fn restore() {
    if IS_HELD.swap(false, Relaxed) {
        // If the terminal has gone, there is nothing to restore.
        let _ = execute!(io::stdout(), event::DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// The terminal in full-screen mode, until this is dropped or any thread panics.
struct Held;

impl Held {
    fn take() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        SIGNALS.are_fatal.store(false, Relaxed);
        let held = Self;
        enter().map(|()| held)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        restore();
        SIGNALS.are_fatal.store(true, Relaxed);
    }
}

/// The signals that end a program. While a screen is up they only raise a flag, so that it can be taken down first.
#[derive(Default)]
struct Signals {
    caught: Arc<AtomicBool>,
    are_fatal: Arc<AtomicBool>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals::default();
    for &signal in signal_hook::consts::TERM_SIGNALS {
        // A signal that cannot be caught ends the program as usual.
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&signals.are_fatal))
            .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&signals.caught)));
    }
    signals
});
