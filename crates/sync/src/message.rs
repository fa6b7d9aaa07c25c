//! What goes to a site, and the start of what comes back.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Site;

pub(crate) const PGN: &str = "application/x-chess-pgn";
pub(crate) const JSON: &str = "application/json";

/// A `GET` that is to be made. Do not follow a redirect: hand it back in the [`Head`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Request {
    /// Whom it is for. Only [`Site::Lichess`] may be given the user's token.
    pub site: Site,
    /// Its address, which is always on that site.
    pub url: String,
    /// The header `Accept`.
    pub accept: &'static str,
    /// The header `If-None-Match`. A browser leaves it to its own cache.
    pub etag: Option<String>,
    /// How long to wait before it is made.
    pub wait: Duration,
}

impl Request {
    pub(crate) fn new(site: Site, url: String, accept: &'static str) -> Self {
        Self { site, url, accept, etag: None, wait: Duration::ZERO }
    }
}

/// What an answer says before its body.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Head {
    /// The status of HTTP.
    pub status: u16,
    /// The header `ETag`.
    #[serde(default)]
    pub etag: Option<String>,
    /// The header `Location`.
    #[serde(default)]
    pub location: Option<String>,
}

impl Head {
    /// One with only a status.
    #[must_use]
    pub fn new(status: u16) -> Self {
        Self { status, ..Self::default() }
    }
}
