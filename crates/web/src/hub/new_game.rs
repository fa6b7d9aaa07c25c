//! Starting a game, from a setup or as a rematch.

use rand::Rng;
use rookroll_core::{Chess, Color};
use rookroll_dice::{DiceChess, Rule};
use rookroll_notation::{AnyPosition, Date, GameTree};
use rookroll_session::Participant;
use rookroll_session::play::{Action, Phase, Play, Settings};

use super::access::Role;
use super::shelf::{Invitation, Secrets};
use super::table::Table;
use super::{ClientId, Hub};
use crate::Error;
use crate::request::{Kind, Opponent, Setup};

impl Hub {
    pub(super) fn new_game(&mut self, client: ClientId, setup: Setup) -> Result<(), Error> {
        let side = setup.color.unwrap_or(Color::ALL[self.random.next_u32() as usize % 2]);
        let is_invited = setup.opponent == Opponent::Invited;
        let opponent = match setup.opponent {
            Opponent::Invited if self.address.is_none() => return Err(Error::NotHere),
            Opponent::Beside | Opponent::Invited => Participant::Human,
            Opponent::Ai(player @ Participant::Ai(_)) => player,
            Opponent::Ai(_) => return Err(Error::NotHere),
        };
        let start = self.start_of(setup.game, setup.rule)?;
        opponent.check(&start).map_err(|error| Error::Message(error.to_string()))?;

        let mut names = match &opponent {
            _ if is_invited => side.pick(["Host", "Guest"], ["Guest", "Host"]).map(|name| Some(name.to_owned())),
            Participant::Human => Color::ALL.map(|color| Some(color.to_string())),
            _ => [None, None],
        };
        if let Some(name) = setup.name.filter(|name| !name.trim().is_empty()) {
            names[side.index()] = Some(name);
        }
        let mut settings = Settings::new(0);
        settings.players = side.pick([Participant::Human, opponent.clone()], [opponent, Participant::Human]);
        settings.time_control = setup.clock;
        settings.own_dice = setup.own_dice && !is_invited && start.dice().is_some();
        settings.tutor = setup.tutor && !is_invited;
        let invitation = is_invited.then(|| Invitation {
            guest_key: self.new_key(),
            watcher_key: self.new_key(),
            guest_side: !side,
            has_joined: false,
        });
        let id = self.set_table(start, settings, names, invitation, setup.date)?;
        self.open(client, id)
    }

    fn start_of(&mut self, kind: Kind, rule: Option<Rule>) -> Result<AnyPosition, Error> {
        Ok(match kind {
            Kind::Dice => DiceChess::new(rule.unwrap_or(Rule::Reroll)).into(),
            Kind::Chess => Chess::new().into(),
            Kind::Chess960 => {
                let setup = rookroll_core::Setup::chess960((self.random.next_u32() % 960) as u16);
                Chess::from_setup(&setup.ok_or(Error::NotHere)?).map_err(Error::unreadable)?.into()
            }
        })
    }

    /// The same game with sides swapped. Between two devices both have to ask, and the links stay the same.
    pub(super) fn rematch(&mut self, client: ClientId, date: Option<String>) -> Result<(), Error> {
        let (old_id, seat) = self.seat_of(client)?;
        let old = self.tables.get_mut(&old_id).ok_or(Error::NoSuchGame)?;
        if old.play.phase() != Phase::Over {
            return Err(Error::StillInPlay);
        }
        if seat.is_some() && old.rematch != seat.map(|seat| !seat) {
            old.rematch = seat;
            self.update_table(&old_id, &[]);
            return Ok(());
        }
        let mut settings = old.play.settings().clone();
        settings.players.reverse();
        settings.rolls.clear();
        let tags = &old.play.record().tags;
        // A name goes with its player, unless it is just the name of a side.
        let name = |color: Color| match tags.known(color.pick("Black", "White")) {
            Some("White" | "Black") => Some(color.to_string()),
            name => name.map(str::to_owned),
        };
        let names = Color::ALL.map(name);
        let start = *old.play.record().start();
        let invitation = old.secrets.invitation.clone().map(|kept| Invitation { guest_side: !kept.guest_side, ..kept });
        let viewers = old.viewers.clone();

        let id = self.set_table(start, settings, names, invitation, date)?;
        for entry in self.clients.values_mut() {
            if let Role::Guest(game) | Role::Watcher(game) = &mut entry.role
                && *game == old_id
            {
                game.clone_from(&id);
            }
        }
        viewers.into_iter().try_for_each(|viewer| self.open(viewer, id.clone()))
    }

    /// Gives the id of the new game, which nobody has open yet.
    fn set_table(
        &mut self,
        start: AnyPosition,
        mut settings: Settings,
        names: [Option<String>; 2],
        invitation: Option<Invitation>,
        date: Option<String>,
    ) -> Result<String, Error> {
        self.check_room()?;
        let id = self.shelf.new_game_id(self.now)?;
        let mut tree = GameTree::new(start);
        tree.tags.set("Event", "Casual game");
        tree.tags.extend(
            date.and_then(|date| date.parse::<Date>().ok()).map(|date| ("Date", date.to_string().replace('-', "."))),
        );
        settings.seed = self.random.next_u64();
        let secrets = Secrets { seed: settings.seed, invitation };
        let mut play = Play::new(tree, settings, self.now);
        for (color, name) in Color::ALL.into_iter().zip(names) {
            if let Some(name) = name {
                play.apply(Action::Name { color, name }, self.now)?;
            }
        }
        if let Some(invitation) = &secrets.invitation {
            self.invite(&id, invitation);
        }
        self.shelf.put_secrets(&id, &secrets);
        self.tables.insert(id.clone(), Table::new(play, secrets, self.now));
        Ok(id)
    }
}
