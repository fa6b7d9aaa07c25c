//! What pages and hosts do, and what the model makes of the answers.

use std::time::Duration;

use serde_json::{Value, json};

use super::{Game, Page, Series, World};

const MOST_PAGES: usize = 7;

impl World {
    pub(super) fn act(&mut self) {
        let at = self.below(self.pages.len());
        match self.below(100) {
            _ if self.pages.len() < 3 => self.connect(),
            0..8 => self.connect(),
            8 => self.restart(),
            9..11 => {
                let writes = self.below(6);
                self.memory.fail_writes_after(Some(writes as u64));
            }
            11..19 => self.memory.fail_writes_after(None),
            19..23 => {
                let time = Duration::from_millis(self.below(4_000) as u64);
                for _ in 0..10 {
                    self.hosts.iter_mut().for_each(|host| host.pass_time(time / 10));
                }
            }
            23..25 => self.new_game(at),
            25 => self.delete(at),
            26..32 => self.open(at, "open"),
            32..38 => self.open(at, "analyze"),
            38..40 => self.open(at, "download"),
            _ if self.pages[at].screen["type"] == "play" => self.play(at),
            _ if self.pages[at].screen["type"] == "analysis" => self.study(at),
            _ => self.open(at, "open"),
        }
    }

    /// Gives the last reply, unless the request was refused.
    fn ask(&mut self, at: usize, request: Value) -> Option<Value> {
        let Page { host, client, .. } = self.pages[at];
        let host = &mut self.hosts[host];
        host.hub.receive(client, &request.to_string(), host.now);
        host.carry_out();
        let reply = host.inboxes.get(&client)?.last()?.clone();
        if reply["text"].as_str().is_some_and(|text| text.contains("no room")) {
            self.count("failed write");
        }
        (reply["type"] != "refused" && reply["type"] != "gone").then_some(reply)
    }

    fn connect(&mut self) {
        if self.pages.len() == MOST_PAGES {
            let Page { host, client, .. } = self.pages.remove(0);
            let host = &mut self.hosts[host];
            host.hub.disconnect(client, host.now);
        }
        let host = self.below(self.hosts.len());
        let series = self.series.len().checked_sub(1 + self.below(2));
        let link = series.zip([Some(0), Some(0), Some(1), None, None][self.below(5)]);
        let hub = &mut self.hosts[host].hub;
        let client = match link {
            None => hub.connect_owner(),
            Some((series, key)) => {
                let admitted = hub.connect(&self.series[series].keys[key]);
                assert_eq!(matches!(admitted, Err(rookroll_web::Error::UnknownKey)), self.series[series].has_ended);
                let Ok(client) = admitted else { return self.count("dead link") };
                client
            }
        };
        self.pages.push(Page { host, client, link, screen: Value::Null });
    }

    fn restart(&mut self) {
        let index = self.below(self.hosts.len());
        let is_crash = self.below(2) == 0;
        let host = &mut self.hosts[index];
        if !is_crash {
            host.hub.close(host.now);
        }
        *host = host.another(0);
        self.pages.retain(|page| page.host != index);
        self.count("restart");
    }

    fn new_game(&mut self, at: usize) {
        let opponent = ["beside", "invited", "invited"][self.below(3)];
        let clock = [None, Some("600+0")][self.below(2)];
        let rule = [None, Some("reroll"), Some("two"), Some("three"), Some("three")][self.below(5)];
        let setup =
            json!({"game": rule.map_or("chess", |_| "dice"), "rule": rule, "opponent": opponent, "clock": clock});
        if let Some(screen) = self.ask(at, json!({"type": "new", "setup": setup})) {
            assert_eq!(self.pages[at].link, None);
            self.meet(at, &screen);
        }
    }

    /// Takes a game that is new into the model.
    fn meet(&mut self, at: usize, screen: &Value) {
        let id = screen["id"].as_str().unwrap().to_owned();
        let keys: Option<[String; 2]> = serde_json::from_value(screen["remote"]["keys"].clone()).unwrap();
        if let Some(keys) = keys.clone().filter(|keys| self.series.iter().all(|series| series.keys != *keys)) {
            self.series.push(Series { keys, games: Vec::new(), has_ended: false });
        }
        let by_keys = self.series.iter().position(|series| Some(&series.keys) == keys.as_ref());
        let series = by_keys.or(self.pages[at].link.map(|(series, _)| series));
        if let Some(series) = series {
            assert!(!self.series[series].has_ended);
            self.series[series].games.push(id.clone());
        }
        self.games.insert(id, Game { series, ..Game::default() });
    }

    /// Mostly a recent one.
    fn some_game(&mut self) -> String {
        let back = self.below(3) * self.below(3);
        let mut ids: Vec<u64> = self.games.keys().map(|id| id.parse().unwrap()).collect();
        ids.sort_unstable();
        ids.into_iter().nth_back(back).unwrap_or(0).to_string()
    }

    fn open(&mut self, at: usize, kind: &str) {
        let id = self.some_game();
        self.ask(at, json!({"type": kind, "id": id, "game": id, "source": {"id": id}}));
    }

    fn delete(&mut self, at: usize) {
        let id = self.some_game();
        if self.ask(at, json!({"type": "delete", "game": id})).is_some() {
            assert_eq!(self.pages[at].link, None);
            if let Some(series) = self.games.remove(&id).unwrap().series {
                self.series[series].has_ended |= self.series[series].games.last() == Some(&id);
            }
            self.count("deletion");
        }
    }

    fn play(&mut self, at: usize) {
        let screen = self.pages[at].screen.clone();
        let id = screen["id"].as_str().unwrap();
        if self.games[id].is_over {
            let reply = self.ask(at, json!({"type": "rematch"}));
            if let Some(new) = reply.filter(|reply| !self.games.contains_key(reply["id"].as_str().unwrap())) {
                self.meet(at, &new);
                self.count("rematch");
            }
            return;
        }
        let turn = &screen["view"]["board"]["turn"];
        let choices = screen["view"]["board"]["choices"].as_array().unwrap();
        // The hub ends a turn without a move by itself.
        let Some(uci) = choices.get(self.below(choices.len())).and_then(|choice| choice["uci"].as_str()) else {
            return;
        };
        let action = match self.below(10) {
            0 | 1 => json!({"type": "resign"}),
            2 => json!({"type": "name", "color": turn, "name": format!("Name {}", self.below(9))}),
            3 | 4 if screen["view"]["may"]["undo"] == true => json!({"type": "undo"}),
            _ => json!({"type": "move", "text": uci}),
        };
        let Some(after) = self.ask(at, json!({"type": "play", "action": action})) else { return };
        let sides = screen["sides"].as_array().unwrap();
        assert!(!sides.is_empty() && (action["type"] == "resign" || sides.contains(turn)), "{action} by {sides:?}");
        let game = self.games.get_mut(id).unwrap();
        game.is_over = after["view"]["phase"] == "over";
        if action["type"] == "move" {
            game.moves.push(uci.to_owned());
            self.count("move");
        } else if action["type"] == "undo" {
            game.moves.pop();
            assert_eq!(after["view"]["board"]["roll"]["faces"], screen["view"]["board"]["roll"]["faces"]);
            self.count("undo");
        }
        if after["view"]["may"]["undo"] == true && self.below(4) == 0 {
            self.restart_within_turn(at, &after);
        }
    }

    /// The turn goes on with the same dice, and the same moves to choose from.
    fn restart_within_turn(&mut self, at: usize, screen: &Value) {
        let mut host = self.hosts[self.pages[at].host].another(0);
        let (_, again) = host.visit(json!({"type": "open", "id": screen["id"]}));
        assert_eq!(again["view"]["board"], screen["view"]["board"]);
        self.restart();
        self.count("restart within a turn");
    }

    fn study(&mut self, at: usize) {
        let id = self.pages[at].screen["source"]["id"].as_str().unwrap().to_owned();
        let is_owner = self.pages[at].link.is_none();
        if self.below(4) == 0 {
            if self.ask(at, json!({"type": "engine", "is_on": !is_owner})).is_some() && !is_owner {
                self.count("guest's engine");
            }
            return;
        }
        let ply = self.below(self.games[&id].moves.len() + 1);
        self.ask(at, json!({"type": "edit", "action": {"type": "go", "place": ply}}));
        let text = format!("{}-{}", if is_owner { "private" } else { "passing" }, self.below(1 << 30));
        let is_taken = self.ask(at, json!({"type": "edit", "action": {"type": "comment", "text": text}})).is_some();
        if is_taken && is_owner {
            self.games.get_mut(&id).unwrap().notes.insert(ply, text);
            self.count("note");
        }
    }
}
