//! Compressed files, and files of kinds that are not text at all.

use std::io;

use crate::decode::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Archive {
    Zstd,
    Gzip,
    Bzip2,
    Zip,
}

impl Archive {
    pub(super) fn detect(head: &[u8]) -> Option<Self> {
        match head {
            // Parallel compressors, which made the Lichess database, start with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Self::Bzip2),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            _ => None,
        }
    }

    /// The bytes of one compressed stream, or of several that were joined end to end.
    pub(super) fn unpack(self, source: Source<'_>) -> io::Result<Source<'_>> {
        match self {
            #[cfg(feature = "zstd")]
            Self::Zstd => super::members::zstd(source),
            #[cfg(feature = "gzip")]
            Self::Gzip => super::members::gzip(source),
            #[cfg(feature = "bzip2")]
            Self::Bzip2 => super::members::bzip2(source),
            _ => {
                drop(source);
                let feature = format!("{self:?}").to_lowercase();
                Err(unsupported(format!("this archive needs the `{feature}` feature of rookroll-notation")))
            }
        }
    }
}

pub(super) fn unsupported(reason: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, reason.into())
}

/// Why a file that starts with `head` cannot be read, if it is of a kind that people mistake for PGN.
pub(super) fn refusal(head: &[u8]) -> Option<&'static str> {
    const KINDS: [(&[u8], &str); 6] = [
        (b"\xfd7zXZ\0", "this is an xz archive; unpack it first (.zst, .gz, .bz2 and .zip can be read as they are)"),
        (b"7z\xbc\xaf", "this is a 7z archive; unpack it first (.zst, .gz, .bz2 and .zip can be read as they are)"),
        (b"Rar!\x1a", "this is a rar archive; unpack it first (.zst, .gz, .bz2 and .zip can be read as they are)"),
        (b"{\\rtf", "this is a rich text document; save it as plain text"),
        (b"\xd0\xcf\x11\xe0", "this is an office document; save it as plain text"),
        (b"%PDF-", "this is a PDF document; copy its games into a plain text file"),
    ];
    let known = KINDS.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, reason)| reason);
    known.or(Archive::detect(head).map(|_| "this file is compressed twice; unpack it once"))
}
