//! Whose games, and from where.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

const LONGEST_NAME: usize = 50;

/// A site that hands out games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Site {
    /// Lichess.
    Lichess,
    /// Chess.com.
    Chesscom,
}

impl Site {
    /// The site and the user's name in a text such as `lichess:name`, or in the address of a profile. The name is not
    /// checked.
    #[must_use]
    pub fn split(text: &str) -> Option<(Self, &str)> {
        if let Some(address) = text.strip_prefix("https://").or(text.strip_prefix("http://")) {
            return Self::split_profile(address);
        }
        let (prefix, name) = text.split_once(':')?;
        Some((Self::named(prefix)?, name))
    }

    /// Takes `lichess.org/@/name` or `www.chess.com/member/name` apart.
    fn split_profile(address: &str) -> Option<(Self, &str)> {
        let mut parts = address.split(['/', '?', '#']);
        let site = Self::named(parts.next()?.trim_start_matches("www."))?;
        match (site, parts.next()?) {
            (Self::Lichess, "@") | (Self::Chesscom, "member") => Some((site, parts.next()?)),
            _ => None,
        }
    }

    fn named(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "lichess" | "lichess.org" => Some(Self::Lichess),
            "chesscom" | "chess.com" => Some(Self::Chesscom),
            _ => None,
        }
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Lichess => "lichess",
            Self::Chesscom => "chesscom",
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lichess => "Lichess",
            Self::Chesscom => "Chess.com",
        })
    }
}

/// Where the sites are. The default is the real ones; tests put stand-ins here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sites {
    /// In place of `https://lichess.org`.
    pub lichess: String,
    /// In place of `https://api.chess.com`.
    pub chesscom: String,
}

impl Default for Sites {
    fn default() -> Self {
        Self { lichess: "https://lichess.org".to_owned(), chesscom: "https://api.chess.com".to_owned() }
    }
}

impl Sites {
    /// Without a slash at its end.
    pub(crate) fn address(&self, site: Site) -> &str {
        match site {
            Site::Lichess => self.lichess.trim_end_matches('/'),
            Site::Chesscom => self.chesscom.trim_end_matches('/'),
        }
    }
}

/// A user of a site. It displays as `lichess:name` or `chesscom:name`, and parses from that or a profile's address.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Account {
    site: Site,
    name: String,
}

impl Account {
    /// The user of this name, whatever its case.
    ///
    /// # Errors
    ///
    /// If the name has anything but what the sites allow. So it is never more than a name in a URL.
    pub fn new(site: Site, name: &str) -> Result<Self, Error> {
        let name = name.trim();
        let name = name.strip_prefix('@').unwrap_or(name);
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
        if !(1..=LONGEST_NAME).contains(&name.len()) || !name.bytes().all(is_allowed) {
            return Err(Error::BadName);
        }
        Ok(Self { site, name: name.to_ascii_lowercase() })
    }

    /// Its site.
    #[must_use]
    pub fn site(&self) -> Site {
        self.site
    }

    /// The user's name, in lower case.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of the library's collection that holds its games.
    #[must_use]
    pub fn collection(&self) -> String {
        self.to_string()
    }
}

impl FromStr for Account {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (site, name) = Site::split(text).ok_or(Error::BadName)?;
        Self::new(site, name)
    }
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.site.prefix(), self.name)
    }
}
