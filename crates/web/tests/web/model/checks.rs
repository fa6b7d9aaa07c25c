//! What has to hold after every action.

use std::time::Duration;

use serde_json::Value;

use super::{Page, World};
use crate::plies;

/// A record tells the time of a move to a tenth of a second, rounded up.
const ROUNDING_MS: u64 = 100;

impl World {
    pub(super) fn check(&mut self) {
        // Twice, since what one hub does on waking is news to the other.
        for _ in 0..2 {
            self.hosts.iter_mut().for_each(|host| host.pass_time(Duration::ZERO));
        }
        self.check_library();
        for at in 0..self.pages.len() {
            let Page { host, client, .. } = self.pages[at];
            for reply in self.hosts[host].inboxes.remove(&client).unwrap_or_default() {
                self.check_secrets(&self.pages[at], &reply);
                self.check_clocks(&reply);
                match reply["type"].as_str().unwrap() {
                    "play" | "analysis" => self.pages[at].screen = reply,
                    "gone" => self.pages[at].screen = Value::Null,
                    "call" if reply["is_started"] == true => self.pages[at].screen = Value::Null,
                    _ => {}
                }
            }
            self.check_screen(&self.pages[at]);
        }
    }

    fn check_library(&mut self) {
        let library = self.hosts[0].hub.library();
        assert_eq!(library.count(None).unwrap(), self.games.len() as u64);
        for (id, game) in &mut self.games {
            let kept = library.game(id.parse().unwrap()).unwrap();
            let record = kept.record();
            let moves: Vec<String> = record.main_line().map(|at| record.uci(at).unwrap().to_string()).collect();
            game.moves.extend(moves.iter().skip(game.moves.len()).take_while(|uci| *uci == "0000").cloned());
            assert_eq!((&moves, record.result().score().is_some()), (&game.moves, game.is_over), "{id}");
            assert!(!kept.pgn.contains("private") && !kept.pgn.contains("Seed"), "{}", kept.pgn);
            let text = kept.annotated();
            assert!(game.notes.values().all(|note| text.contains(note)), "{:?} in {text}", game.notes);
            assert_eq!((text.matches("private").count(), text.contains("passing")), (game.notes.len(), false));
        }
    }

    fn check_secrets(&self, page: &Page, reply: &Value) {
        let Some((series, _)) = page.link else { return };
        let text = reply.to_string();
        let keys = self.series.iter().flat_map(|series| &series.keys).map(String::as_str);
        assert!(!keys.chain(["private", "Seed", "the library"]).any(|secret| text.contains(secret)), "{text}");
        let id = reply["id"].as_str().or(reply["source"]["id"].as_str());
        assert!(id.is_none_or(|id| self.series[series].games.iter().any(|own| own == id)), "{text}");
    }

    /// With two hubs, one may hold a clock after a failed write while the other runs it.
    fn check_clocks(&mut self, reply: &Value) {
        let game = reply["id"].as_str().and_then(|id| self.games.get_mut(id));
        let Some(game) = game.filter(|game| self.hosts.len() == 1 && reply["type"] == "play" && !game.is_over) else {
            return;
        };
        for (side, least) in game.clocks.iter_mut().enumerate() {
            let Some(shown) = reply["view"]["seats"][side]["clock_ms"].as_u64() else { return };
            assert!(least.is_none_or(|least| shown <= least + ROUNDING_MS), "{shown} after {least:?}");
            *least = Some(least.map_or(shown, |least| least.min(shown)));
        }
    }

    fn check_screen(&self, page: &Page) {
        let screen = &page.screen;
        let Some(id) = screen["id"].as_str().or(screen["source"]["id"].as_str()) else { return };
        let game = self.games.get(id).unwrap_or_else(|| panic!("a deleted game looks alive: {screen}"));
        assert_eq!(plies(screen), game.moves.len(), "{screen}");
        let series = page.link.map(|(series, _)| &self.series[series]);
        assert!(series.is_none_or(|series| !series.has_ended), "a dead link shows {screen}");
        if screen["type"] == "play" {
            assert_eq!(screen["view"]["phase"] == "over", game.is_over);
        } else if let Some(series) = series {
            assert!(self.games[series.games.last().unwrap()].is_over, "a guest has an engine during a game");
        } else {
            let text = format!("{} {}", screen["record"], screen["view"]["introduction"]);
            assert!(game.notes.values().all(|note| text.contains(note)), "{:?} on {text}", game.notes);
        }
    }
}
