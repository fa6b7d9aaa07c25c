//! Taking over the terminal, and giving it back whatever happens.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Position;

use super::field::CLEAR_LINE;
use super::look::Look;
use crate::interrupt::{self, Deferral, Rescue};

/// How often a screen may change by itself.
const TICK: Duration = Duration::from_millis(40);

/// How often it looks for a key.
const GLANCE: Duration = Duration::from_millis(8);

/// On macOS, crossterm does not look at all if it is given no time.
const SHORTEST_POLL: Duration = if cfg!(target_os = "macos") { Duration::from_millis(1) } else { Duration::ZERO };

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

/// Shows a screen until it is done, Ctrl-C is pressed, a signal asks the program to end or the terminal has gone.
/// After any but the first, every later screen closes at once.
pub(crate) fn run(screen: &mut impl Screen, look: Look) -> io::Result<()> {
    let shown = Held::take().and_then(|_held| show(screen, look));
    if has_gone() { Ok(()) } else { shown }
}

fn show(screen: &mut impl Screen, look: Look) -> io::Result<()> {
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, Forgiving));
    let mut terminal = ratatui::Terminal::new(backend)?;
    let mut changed = true;
    while !screen.is_done() && !IS_CANCELLED.load(Relaxed) && !interrupt::is_caught() && IS_HELD.load(Relaxed) {
        changed |= screen.tick();
        // Keys that are already waiting come first, so that a held key never runs ahead of the picture.
        if changed && !has_event(Duration::ZERO)? {
            terminal.draw(|frame| {
                let cursor = screen.draw(frame.buffer_mut());
                look.restrict(frame.buffer_mut());
                cursor.into_iter().for_each(|at| frame.set_cursor_position(at));
            })?;
        }
        changed = has_event(TICK)?;
        match changed.then(event::read).transpose()? {
            Some(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
            Some(Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('c') => IS_CANCELLED.store(true, Relaxed),
                KeyCode::Char('j') => screen.handle(Input::Key(KeyCode::Enter)),
                KeyCode::Char('h') => screen.handle(Input::Key(KeyCode::Backspace)),
                KeyCode::Char('u') => screen.handle(Input::Key(CLEAR_LINE)),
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

/// Waits for an event. crossterm spins for ever on a terminal that has gone, so it is never left to wait itself.
fn has_event(patience: Duration) -> io::Result<bool> {
    let start = Instant::now();
    loop {
        if has_gone() {
            interrupt::hang_up();
            return Ok(false);
        }
        if event::poll(SHORTEST_POLL)? {
            return Ok(true);
        }
        if start.elapsed() >= patience {
            return Ok(false);
        }
        thread::sleep(GLANCE);
    }
}

fn has_gone() -> bool {
    !io::stdout().is_terminal()
}

static IS_HELD: AtomicBool = AtomicBool::new(false);
static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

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
struct Held {
    _deferral: Deferral,
    /// For a screen that does not close in time.
    _rescue: Rescue<()>,
}

impl Held {
    fn take() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
            // The terminal may go in the very moment that crossterm is looking at it.
            let _ = thread::Builder::new().spawn(|| {
                while !(IS_HELD.load(Relaxed) && has_gone()) {
                    thread::sleep(Duration::from_secs(1));
                }
                interrupt::hang_up();
            });
        });
        let rescue = Rescue::new((), |()| {
            restore();
            Ok(())
        });
        let held = Self { _deferral: interrupt::defer(), _rescue: rescue };
        enter().map(|()| held)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        restore();
    }
}

/// Standard output, which drops what it is given once the terminal has gone. ratatui would panic over the failure.
struct Forgiving;

impl Write for Forgiving {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stdout().write(bytes).or_else(|error| if has_gone() { Ok(bytes.len()) } else { Err(error) })
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().or_else(|error| if has_gone() { Ok(()) } else { Err(error) })
    }
}
