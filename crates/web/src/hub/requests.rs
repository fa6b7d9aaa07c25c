//! Taking a page's message to the part of the hub that answers it.

use std::time::Duration;

use super::{ClientId, Hub, Screen};
use crate::Error;
use crate::reply::Reply;
use crate::request::{Request, position_of};

impl Hub {
    /// Takes a page's message.
    pub fn receive(&mut self, client: ClientId, message: &str, now: Duration) {
        self.catch_up(now);
        let request = match serde_json::from_str(message) {
            Ok(request) => request,
            Err(error) => return self.refuse(client, Error::Message(error.to_string())),
        };
        let opens_screen = matches!(request, Request::Open { .. } | Request::Analyze { .. } | Request::Practise { .. });
        match self.carry_out(client, request) {
            Err(error) if opens_screen && error.is_absence() => self.show_gone(client, &Error::NoSuchGame),
            Err(error) => self.refuse(client, error),
            Ok(()) => {}
        }
    }

    fn carry_out(&mut self, client: ClientId, request: Request) -> Result<(), Error> {
        if let Some(fault) = &self.fault {
            return Err(Error::unreadable(fault));
        }
        self.client(client)?.role.permit(&request)?;
        match request {
            Request::Ping { n } => self.send(client, &Reply::Pong { n }),
            Request::Pace { is_brisk, utc_offset } => {
                let entry = self.client(client)?;
                entry.is_brisk = is_brisk;
                entry.utc_offset = utc_offset.unwrap_or(entry.utc_offset);
            }
            Request::Leave => self.show(client, Screen::None),
            Request::Find { collection, query, skip } => self.find(client, collection, query, skip)?,
            Request::Upload { base64, is_first } => self.upload(client, &base64, is_first)?,
            Request::Import { name } => self.import(client, &name)?,
            Request::Download { game, collection } => self.download(client, game, collection)?,
            Request::DownloadMore => self.download_more(client)?,
            Request::Delete { game } => self.rearrange(client, move |library| library.delete(game))?,
            Request::MoveGame { game, name, from } => {
                self.rearrange(client, move |library| library.move_game(game, from.as_deref(), &name))?;
            }
            Request::DeleteCollection { collection } => {
                self.rearrange(client, move |library| library.delete_collection(&collection).map(drop))?;
            }
            Request::RenameCollection { collection, name } => {
                self.rearrange(client, move |library| library.rename_collection(&collection, &name))?;
            }
            Request::New { setup } => self.new_game(client, setup)?,
            Request::Open { id } => self.open(client, id.parse().ok())?,
            Request::Play { action } => self.play(client, action)?,
            Request::Rematch { date } => self.rematch(client, date.as_deref())?,
            Request::NoRematch => self.no_rematch(client)?,
            Request::Analyze { source, rule, fen, line, token } => {
                self.analyze(client, source, position_of(fen.as_deref(), rule)?, &line.unwrap_or_default(), token)?;
            }
            Request::Edit { action } => self.edit(client, action)?,
            Request::Comment { source, line, text } => self.comment(client, source, &line, text)?,
            Request::Engine { is_on } => self.set_engine(client, is_on)?,
            Request::Review => self.review(client)?,
            Request::Export => self.export(client)?,
            Request::Explore { scope } => self.explore(client, scope)?,
            Request::Report { collection, player } => self.report(client, collection, player)?,
            Request::Practise { syllabus, is_fresh } => self.practise(client, syllabus, is_fresh)?,
            Request::Try { action } => self.attempt(client, action)?,
            Request::Coach { action } => self.coach(client, action)?,
            Request::Insights { collection, player } => self.survey(client, &collection, player.as_deref())?,
            Request::Survey { is_on } => self.switch_survey(client, is_on)?,
            Request::TrainMistakes => self.train_mistakes(client)?,
            Request::Fetch { action } => self.fetch(client, action)?,
            Request::FetchStudy { address } => self.fetch_study(client, &address)?,
        }
        Ok(())
    }
}
