//! A player's weaknesses. The games are reviewed one by one, newest first, while the page shows what is known so far.

use std::mem;

use rookroll_coach::cards::Deck;
use rookroll_coach::insights::NODES;
use rookroll_library::Library;
use rookroll_query::PlayerName;
use rookroll_session::engine::{Finding, Job};
use rookroll_session::review::GameReview;
use serde_json::value::RawValue;

use super::searches::Asker;
use super::survey::OpenSurvey;
use super::{ClientId, Effect, Hub, Screen};
use crate::Error;
use crate::reply::{InsightsScreen, Reply};

/// The findings are made again after so many reviews, so that the screen does not change under the reader at each.
const REVIEWS_AT_ONCE: usize = 5;

impl Hub {
    /// Without a player, it is about the games in which the owner's side is known.
    pub(super) fn survey(&mut self, client: ClientId, collection: &str, player: Option<&str>) -> Result<(), Error> {
        let games = self.games(Some(collection))?;
        let player = player.and_then(PlayerName::new);
        let today = self.today(client)?;
        let wait = self.wait(client);
        let read = move |library: &mut Library| {
            let repertoire = Deck::new(library, today).repertoire()?;
            OpenSurvey::new(&games, player.as_ref(), &repertoire, library)
        };
        self.later(client, read, move |hub, survey| {
            if !hub.is_waiting(client, wait) {
                return Ok(());
            }
            hub.show(client, Screen::Survey(Box::new(survey)));
            hub.switch_survey(client, true)
        })
    }

    /// Goes on with the reviews, or stops them.
    pub(super) fn switch_survey(&mut self, client: ClientId, is_on: bool) -> Result<(), Error> {
        let running = self.open_survey(client)?.search.take();
        self.cancel(running);
        let started = if is_on { self.review_next(client) } else { Ok(()) };
        self.tell_insights(client)?;
        started
    }

    pub(super) fn answer_survey(&mut self, client: ClientId, finding: Finding) -> Result<(), Error> {
        match finding {
            Finding::Review(review) => self.keep_surveyed(client, *review),
            Finding::Failure(why) => self.switch_survey(client, false).and(Err(Error::setup(why))),
            _ => Ok(()),
        }
    }

    fn keep_surveyed(&mut self, client: ClientId, review: GameReview) -> Result<(), Error> {
        let open = self.open_survey(client)?;
        open.search = None;
        let mut survey = mem::take(&mut open.survey);
        let kept = self.write(|library| survey.keep(review, library));
        let waiting = survey.waiting();
        self.open_survey(client)?.survey = survey;
        let went_on = kept.and_then(|()| self.review_next(client));
        if went_on.is_err() || waiting % REVIEWS_AT_ONCE == 0 {
            self.tell_insights(client)?;
        } else {
            self.send(client, &Reply::Surveyed { waiting });
        }
        went_on
    }

    fn review_next(&mut self, client: ClientId) -> Result<(), Error> {
        let Some(game) = self.open_survey(client)?.survey.next() else { return Ok(()) };
        let job = Job::review(&game.tree, Some(NODES));
        let search = self.think(Asker::Survey(client), job)?;
        self.open_survey(client)?.search = Some(search);
        Ok(())
    }

    /// Makes cards of the player's mistakes and blunders in the games that are reviewed.
    pub(super) fn train_mistakes(&mut self, client: ClientId) -> Result<(), Error> {
        let today = self.today(client)?;
        let exercises: Vec<_> = self.open_survey(client)?.survey.mistakes().collect();
        self.train(client, move |library| Ok(Deck::new(library, today).add(exercises)?))
    }

    fn tell_insights(&mut self, client: ClientId) -> Result<(), Error> {
        let OpenSurvey { survey, sources, departures, search } = self.open_survey(client)?;
        let insights = survey.insights(None);
        let screen = InsightsScreen {
            digest: RawValue::from_string(insights.digest(survey.games()).to_json()).unwrap_or_default(),
            sources,
            departures,
            waiting: survey.waiting(),
            is_reviewing: search.is_some(),
        };
        let json = Reply::Insights(screen).to_json();
        self.effects.push(Effect::Send(client, json));
        Ok(())
    }

    fn open_survey(&mut self, client: ClientId) -> Result<&mut OpenSurvey, Error> {
        if let Screen::Survey(survey) = &mut self.client(client)?.screen { Ok(survey) } else { Err(Error::NotHere) }
    }
}
