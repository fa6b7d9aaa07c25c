//! Starting a game.

use rand::Rng;
use rookroll_core::{Chess, Color};
use rookroll_dice::Rule;
use rookroll_library::Invitation;
use rookroll_notation::{AnyPosition, Date, GameTree, NodeId};
use rookroll_session::play::{Action, Play, Settings};
use rookroll_session::{Participant, termination};

use super::sitting::Sitting;
use super::table::Table;
use super::{ClientId, Hub};
use crate::Error;
use crate::request::{Kind, Opponent, Setup, position_of};

impl Hub {
    pub(super) fn new_game(&mut self, client: ClientId, setup: Setup) -> Result<(), Error> {
        let side = setup.color.unwrap_or(Color::ALL[self.random.next_u32() as usize % 2]);
        let start = self.start_of(&setup)?;
        let is_invited = setup.opponent == Opponent::Invited;
        let opponent = match setup.opponent {
            Opponent::Invited if self.address.is_none() => return Err(Error::NotHere),
            Opponent::Beside | Opponent::Invited => Participant::Human,
            Opponent::Ai(player @ (Participant::Ai(_) | Participant::Random)) => player,
            Opponent::Ai(_) => return Err(Error::NotHere),
        };
        opponent.check(&start).map_err(Error::setup)?;

        let typed = |name: Option<String>| name.filter(|name| !name.trim().is_empty());
        let mut names = [typed(setup.name), None];
        if opponent == Participant::Human {
            let own_usual = if is_invited { "Host".to_owned() } else { side.to_string() };
            let other_usual = if is_invited { "Guest".to_owned() } else { (!side).to_string() };
            names[0].get_or_insert(own_usual);
            names[1] = Some(typed(setup.opponent_name).unwrap_or(other_usual));
        }
        let mut settings = self.fresh_settings();
        settings.players = [Participant::Human, opponent];
        if side == Color::Black {
            names.reverse();
            settings.players.reverse();
        }
        settings.time_control = setup.clock;
        settings.own_dice = setup.own_dice && !is_invited && start.dice().is_some();
        settings.tutor = setup.tutor && !is_invited;

        let play = self.begin_play(start, settings, names, setup.date.as_deref())?;
        let mut sitting = Sitting::new(play, is_invited.then(|| self.new_invitation(!side)));
        let id = self.write(|library| sitting.add(library))?;
        self.tables.insert(id, Table::new(id, sitting, self.now));
        self.open(client, Some(id))
    }

    fn start_of(&mut self, setup: &Setup) -> Result<AnyPosition, Error> {
        if setup.game == Kind::Chess960 && setup.fen.is_none() {
            let setup = rookroll_core::Setup::chess960((self.random.next_u32() % 960) as u16);
            return Ok(Chess::from_setup(&setup.ok_or(Error::NotHere)?).map_err(Error::setup)?.into());
        }
        position_of(setup.fen.as_deref(), (setup.game == Kind::Dice).then(|| setup.rule.unwrap_or(Rule::Reroll)))
    }

    pub(super) fn fresh_settings(&mut self) -> Settings {
        Settings::fresh(self.random.next_u64())
    }

    pub(super) fn new_invitation(&mut self, guest_side: Color) -> Invitation {
        Invitation { guest_key: self.new_key(), watcher_key: self.new_key(), guest_side, has_joined: false }
    }

    pub(super) fn begin_play(
        &self,
        start: AnyPosition,
        settings: Settings,
        names: [Option<String>; 2],
        date: Option<&str>,
    ) -> Result<Play, Error> {
        self.check_room()?;
        let mut tree = GameTree::new(start);
        if let Some(outcome) = termination::on_the_board(&tree, NodeId::ROOT) {
            return Err(Error::setup(format_args!("no game can start there: {outcome}")));
        }
        tree.tags.set("Event", "Casual game");
        if let Some(date) = date.and_then(|date| date.parse::<Date>().ok()) {
            tree.tags.set("Date", date.to_string().replace('-', "."));
        }
        let mut play = Play::new(tree, settings, self.now);
        for (color, name) in Color::ALL.into_iter().zip(names) {
            if let Some(name) = name {
                play.apply(Action::Name { color, name }, self.now)?;
            }
        }
        Ok(play)
    }
}
