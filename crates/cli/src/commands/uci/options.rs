//! The engine's options.

use std::{fs::File, io::Read, ops::RangeInclusive, sync::Arc};

use anyhow::{Context, bail, ensure};
use rookroll_ai::syzygy::Tablebase;
use rookroll_ai::{Level, Network, Rating, Strength};
use rookroll_dice::Rule;
use rookroll_query::book::Book;

use super::{complain, say};

const HASH: RangeInclusive<usize> = 1..=65_536;
const MOST_DICE_HASH: usize = 1_024;
const THREADS: RangeInclusive<usize> = 1..=256;
const LINES: RangeInclusive<usize> = 1..=256;
const OVERHEAD: RangeInclusive<usize> = 0..=5_000;
const ELO: RangeInclusive<usize> = Rating::MIN.get() as usize..=Rating::MAX.get() as usize;

#[derive(Debug)]
pub(super) struct Options {
    pub(super) hash_mib: usize,
    pub(super) threads: usize,
    pub(super) lines: usize,
    pub(super) overhead_ms: usize,
    pub(super) level: Level,
    limit_strength: bool,
    elo: usize,
    pub(super) show_wdl: bool,
    pub(super) chess960: bool,
    pub(super) dice: bool,
    pub(super) rule: Rule,
    pub(super) network: Option<Network>,
    pub(super) own_book: bool,
    pub(super) book: Option<Book>,
    pub(super) tablebase: Option<Arc<Tablebase>>,
}

/// What else must change with an option.
pub(super) enum Change {
    Nothing,
    Engines,
    Game,
}

impl Default for Options {
    fn default() -> Self {
        let level = Level::Full;
        let rule = Rule::Pass;
        Self {
            hash_mib: 16,
            threads: 1,
            lines: 1,
            overhead_ms: 10,
            level,
            limit_strength: false,
            elo: 1_400,
            show_wdl: false,
            chess960: false,
            dice: false,
            rule,
            network: None,
            own_book: false,
            book: None,
            tablebase: None,
        }
    }
}

impl Options {
    pub(super) fn announce() {
        let defaults = Self::default();
        for (name, default, range) in [
            ("Hash", defaults.hash_mib, HASH),
            ("Threads", defaults.threads, THREADS),
            ("MultiPV", defaults.lines, LINES),
            ("Move Overhead", defaults.overhead_ms, OVERHEAD),
            ("UCI_Elo", defaults.elo, ELO),
        ] {
            say(format_args!(
                "option name {name} type spin default {default} min {} max {}",
                range.start(),
                range.end()
            ));
        }
        let combo = |name: &str, default: &str, values: &[&str]| {
            say(format_args!("option name {name} type combo default {default} var {}", values.join(" var ")));
        };
        combo("Level", defaults.level.name(), &Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>());
        combo("UCI_Variant", "chess", &["chess", "dice"]);
        combo("DiceRule", defaults.rule.name(), &Rule::ALL.map(Rule::name));
        say("option name DiceNetwork type string default <empty>");
        say("option name UCI_Chess960 type check default false");
        say("option name UCI_LimitStrength type check default false");
        say("option name UCI_ShowWDL type check default false");
        say("option name OwnBook type check default false");
        say("option name BookFile type string default <empty>");
        say("option name SyzygyPath type string default <empty>");
        say("option name Ponder type check default false");
        say("option name Clear Hash type button");
    }

    /// `UCI_Elo` wins over `Level` while `UCI_LimitStrength` is on.
    pub(super) fn chess_strength(&self) -> Strength {
        let rating = Rating::new(self.elo as u16).filter(|_| self.limit_strength);
        rating.map_or(self.level.into(), Strength::from)
    }

    fn set_hash(&mut self, mib: usize) -> anyhow::Result<()> {
        ensure!(!self.dice || mib <= MOST_DICE_HASH, "Hash is at most {MOST_DICE_HASH} in Dice Chess");
        let fits = Vec::<u8>::new().try_reserve_exact(mib.saturating_mul(1 << 20)).is_ok();
        ensure!(fits, "there is no memory for a Hash of {mib}; it stays {}", self.hash_mib);
        self.hash_mib = mib;
        Ok(())
    }

    /// `Hash` may have been set before the game was chosen.
    pub(super) fn dice_hash_mib(&self) -> usize {
        if self.hash_mib > MOST_DICE_HASH {
            complain(format_args!("Hash is at most {MOST_DICE_HASH} in Dice Chess, so that much is used"));
        }
        self.hash_mib.min(MOST_DICE_HASH)
    }

    /// Takes the words after `setoption`.
    pub(super) fn set(&mut self, words: &[String]) -> anyhow::Result<Change> {
        let (name, value) = words.split_at(words.iter().position(|word| word == "value").unwrap_or(words.len()));
        let Some((_, name)) = name.split_first().filter(|(first, _)| *first == "name") else {
            bail!("write setoption name NAME value VALUE");
        };
        let name = name.join(" ");
        let value = value.get(1..).unwrap_or_default().join(" ");
        let number = |range: RangeInclusive<usize>| {
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.with_context(|| format!("{name} is a number from {} to {}", range.start(), range.end()))
        };
        let either = |no: &str, yes: &str| {
            let found = [no, yes].iter().position(|word| word.eq_ignore_ascii_case(&value));
            found.map(|index| index == 1).with_context(|| format!("{name} is {no} or {yes}"))
        };
        let key = name.to_ascii_lowercase();
        match key.as_str() {
            "hash" => self.set_hash(number(HASH)?)?,
            "threads" => self.threads = number(THREADS)?,
            "multipv" => self.lines = number(LINES)?,
            "move overhead" => self.overhead_ms = number(OVERHEAD)?,
            "level" => self.level = value.parse()?,
            "uci_limitstrength" => self.limit_strength = either("false", "true")?,
            "uci_elo" => self.elo = number(ELO)?,
            "uci_showwdl" => self.show_wdl = either("false", "true")?,
            "uci_chess960" => self.chess960 = either("false", "true")?,
            "uci_variant" => self.dice = either("chess", "dice")?,
            "dicerule" => self.rule = value.parse()?,
            "dicenetwork" if value.is_empty() || value == "<empty>" => self.network = None,
            "dicenetwork" => self.network = Some(load(&value).with_context(|| format!("cannot load {value}"))?),
            "ownbook" => self.own_book = either("false", "true")?,
            "bookfile" if value.is_empty() || value == "<empty>" => self.book = None,
            "bookfile" => self.book = Some(crate::book::open(value.as_ref())?),
            "syzygypath" if value.is_empty() || value == "<empty>" => self.tablebase = None,
            "syzygypath" => self.tablebase = Some(open_tables(&value)?),
            // It only tells the engine that `go ponder` may come.
            "ponder" => _ = either("false", "true")?,
            "clear hash" => {}
            _ => bail!("there is no option {name}"),
        }
        Ok(match key.as_str() {
            "hash" | "clear hash" | "dicenetwork" => Change::Engines,
            "uci_chess960" | "uci_variant" | "dicerule" => Change::Game,
            _ => Change::Nothing,
        })
    }
}

fn load(path: &str) -> anyhow::Result<Network> {
    let mut bytes = Vec::new();
    File::open(path)?.take(64 << 20).read_to_end(&mut bytes)?;
    Ok(Network::from_bytes(&bytes)?)
}

fn open_tables(folders: &str) -> anyhow::Result<Arc<Tablebase>> {
    let tablebase = Tablebase::open(folders)?;
    say(format_args!(
        "info string found {} Syzygy files, of up to {} men",
        tablebase.file_count(),
        tablebase.max_men()
    ));
    Ok(Arc::new(tablebase))
}
