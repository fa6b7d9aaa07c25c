//! Rematches: the same game with sides swapped. Between two devices both have to ask, and the links stay the same.

use rookroll_core::Color;
use rookroll_library::{GameId, Invitation};

use super::access::Role;
use super::sitting::{Sitting, State};
use super::table::Table;
use super::{ClientId, Hub, Screen};
use crate::Error;
use crate::reply::Reply;

impl Hub {
    /// From an earlier game of a series it leads to the latest, and asks there if that is over too.
    pub(super) fn rematch(&mut self, client: ClientId, date: Option<&str>) -> Result<(), Error> {
        let (shown, _) = self.seat_of(client)?;
        let latest = self.table(shown)?.latest;
        if latest != shown {
            self.open(client, Some(latest))?;
        }
        let (id, seat) = self.seat_of(client)?;
        let table = self.table(id)?;
        if !table.sitting.is_over() {
            return if id == shown { Err(Error::StillInPlay) } else { Ok(()) };
        }
        let has_friend = table.has_links && table.sitting.invitation.as_ref().is_some_and(|own| own.has_joined);
        let asked = table.sitting.state.rematch;
        if has_friend && asked != seat.map(|seat| !seat) {
            self.set_rematch(id, seat)?;
            if asked.is_none() {
                self.call(id, false);
            }
            return Ok(());
        }
        self.start_rematch(id, date)
    }

    pub(super) fn no_rematch(&mut self, client: ClientId) -> Result<(), Error> {
        let (id, _) = self.seat_of(client)?;
        self.set_rematch(id, None)
    }

    fn set_rematch(&mut self, id: GameId, asker: Option<Color>) -> Result<(), Error> {
        self.change_table(id, |sitting| {
            sitting.state.rematch = asker;
            Ok(Vec::new())
        })
    }

    fn start_rematch(&mut self, old_id: GameId, date: Option<&str>) -> Result<(), Error> {
        let table = self.table(old_id)?;
        let mut old = table.sitting.clone();
        let has_links = table.has_links;
        let mut new = self.sitting_after(&old, has_links, date)?;
        let now = self.now;
        let id = self.write(|library| {
            let id = new.add(library)?;
            old.state.next = Some(id);
            old.state.rematch = None;
            old.save(library, old_id, now, true)?;
            Ok(id)
        })?;
        self.tables.insert(id, Table::new(id, new, now));
        self.table(old_id)?.sitting = old;

        let series: Vec<GameId> =
            self.tables.iter().filter(|(_, table)| table.latest == old_id).map(|(&id, _)| id).collect();
        let mut viewers = Vec::new();
        for earlier in series {
            let table = self.table(earlier)?;
            table.latest = id;
            viewers.extend(table.viewers.iter().map(|(viewer, _)| *viewer));
        }
        for viewer in viewers {
            self.open(viewer, Some(id))?;
        }
        self.call(id, true);
        Ok(())
    }

    /// Links that have ended stay dead, so then the game gets new ones.
    fn sitting_after(&mut self, old: &Sitting, has_links: bool, date: Option<&str>) -> Result<Sitting, Error> {
        let kept = old.play.settings();
        let mut settings = self.fresh_settings();
        settings.players.clone_from(&kept.players);
        settings.players.reverse();
        settings.time_control = kept.time_control;
        settings.own_dice = kept.own_dice;
        settings.tutor = kept.tutor;
        let record = old.play.record();
        // A name goes with its player, unless it is just the name of a side.
        let name = |color: Color| match record.tags.known(color.pick("Black", "White")) {
            Some("White" | "Black") => Some(color.to_string()),
            name => name.map(str::to_owned),
        };
        let play = self.begin_play(*record.start(), settings, Color::ALL.map(name), date)?;
        let invitation = old.invitation.clone().map(|kept| {
            let guest_side = !kept.guest_side;
            if has_links { Invitation { guest_side, ..kept } } else { self.new_invitation(guest_side) }
        });
        let mut sitting = Sitting::new(play, invitation);
        let [white, black] = old.points();
        sitting.state.points_before = [black, white];
        sitting.state.games_before = old.state.games_before + u32::from(record.result().score().is_some());
        Ok(sitting)
    }

    /// Tells a player who is at no table that this game waits. Once it has begun, the guest's engines stop.
    fn call(&mut self, id: GameId, is_started: bool) {
        let Some(table) = self.tables.get(&id) else { return };
        let Some(invitation) = &table.sitting.invitation else { return };
        let guest = Role::Guest(invitation.guest_key.clone());
        let is_missed = |role: &Role| table.viewers.iter().all(|(_, viewer)| viewer != role);
        let mut called = Vec::new();
        for (&client, entry) in &self.clients {
            let has_engine = matches!(entry.screen, Screen::Board(_) | Screen::Drill(_));
            let must_stop = is_started && has_engine && entry.role == guest;
            let is_player = entry.role == guest || entry.role == Role::Owner;
            if must_stop || (is_player && is_missed(&entry.role) && !matches!(entry.screen, Screen::Table(_))) {
                called.push((client, must_stop));
            }
        }
        for (client, must_stop) in called {
            if must_stop {
                self.show(client, Screen::None);
            }
            self.send(client, &Reply::Call { id, is_started });
        }
    }

    /// Looks up where an open game's series has come to, and says whether that has changed.
    pub(super) fn find_latest(&mut self, id: GameId) -> bool {
        let Some(table) = self.tables.get(&id) else { return false };
        let Ok(found) = self.series_end(id, &table.sitting) else { return false };
        let Some(table) = self.tables.get_mut(&id) else { return false };
        let has_changed = (table.latest, table.has_links) != found;
        (table.latest, table.has_links) = found;
        has_changed
    }

    /// The last game, and whether this one's links still work.
    fn series_end(&self, id: GameId, sitting: &Sitting) -> Result<(GameId, bool), Error> {
        if let Some(invitation) = &sitting.invitation
            && let Some(latest) = self.library.game_of_key(&invitation.guest_key)?
        {
            return Ok((latest, true));
        }
        let mut latest = id;
        let mut next = sitting.state.next;
        while let Some(id) = next.filter(|&id| id > latest) {
            let Some(seat) = self.library.seat(id)? else { break };
            latest = id;
            next = State::of(&seat).next;
        }
        Ok((latest, false))
    }
}
