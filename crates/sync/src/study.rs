//! A study on Lichess, as a repertoire may be.

use std::str::FromStr;

use crate::message::PGN;
use crate::{Error, Request, Site, Sites};

const ID_LENGTH: usize = 8;

/// A study. It parses from its address, which may be that of a chapter, or from `lichess:study/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Study {
    id: String,
}

impl Study {
    /// Whether a text is meant as a study, be its id right or wrong.
    #[must_use]
    pub fn is_meant_by(text: &str) -> bool {
        after_prefix(text).is_some()
    }

    /// The request whose answer is all its chapters, as PGN.
    #[must_use]
    pub fn request(&self, sites: &Sites) -> Request {
        Request::new(Site::Lichess, format!("{}/api/study/{}.pgn", sites.address(Site::Lichess), self.id), PGN)
    }
}

fn after_prefix(text: &str) -> Option<&str> {
    ["lichess:study/", "https://lichess.org/study/"].iter().find_map(|prefix| text.trim().strip_prefix(prefix))
}

impl FromStr for Study {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let id = after_prefix(text).and_then(|rest| rest.split(['/', '#', '?', '.']).next());
        let is_id = |id: &&str| id.len() == ID_LENGTH && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        id.filter(is_id).map(|id| Self { id: id.to_owned() }).ok_or(Error::BadStudy)
    }
}
