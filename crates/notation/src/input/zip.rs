//! The files of games in a zip archive, one after another.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::archive::unsupported;
use crate::decode::Source;

/// A file in the archive.
struct Member {
    start: u64,
    packed_size: u64,
    is_deflated: bool,
    crc: u32,
}

/// The archive's `.pgn` files, or if it has none, its other files of text. `decode` makes text of each.
pub(super) fn open<'a>(
    mut source: Source<'a>,
    decode: impl Fn(Source<'a>) -> io::Result<Source<'a>> + Send + 'a,
) -> io::Result<Source<'a>> {
    // The list of files stands at the archive's end, and a stream cannot seek.
    let mut file = tempfile::tempfile()?;
    io::copy(&mut source, &mut file)?;
    let damaged =
        |error| io::Error::new(io::ErrorKind::InvalidData, format!("the zip archive is cut off or damaged ({error})"));
    let mut archive = ZipArchive::new(io::BufReader::new(&file)).map_err(damaged)?;
    for endings in [&[".pgn"][..], &[".txt", ".epd", ".fen", ".csv"]] {
        let mut members = VecDeque::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            let name = String::from_utf8_lossy(entry.name_raw()).to_lowercase();
            // macOS adds a file of attributes under each file's name.
            if !endings.iter().any(|ending| name.ends_with(ending)) || name.starts_with("__macosx/") {
                continue;
            }
            let is_deflated = entry.compression() == CompressionMethod::DEFLATE;
            let is_readable = !entry.encrypted() && (is_deflated || entry.compression() == CompressionMethod::STORE);
            let Some(start) = entry.data_start().filter(|_| is_readable) else {
                return Err(unsupported("this zip archive has a password or an unusual method; unpack it first"));
            };
            members.push_back(Member { start, packed_size: entry.compressed_size(), is_deflated, crc: entry.crc32() });
        }
        if !members.is_empty() {
            drop(archive);
            return Ok(Box::new(Files { file, members, decode, current: Box::new(io::empty()) }));
        }
    }
    Err(unsupported("this zip archive holds no .pgn file; if it is an office document, save it as plain text"))
}

struct Files<'a, F> {
    file: File,
    members: VecDeque<Member>,
    decode: F,
    current: Source<'a>,
}

impl<'a, F: Fn(Source<'a>) -> io::Result<Source<'a>>> Read for Files<'a, F> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.current.read(buf)?;
            if read > 0 || buf.is_empty() {
                return Ok(read);
            }
            let Some(member) = self.members.pop_front() else { return Ok(0) };
            self.file.seek(SeekFrom::Start(member.start))?;
            let packed = self.file.try_clone()?.take(member.packed_size);
            let bytes: Source<'a> =
                if member.is_deflated { Box::new(DeflateDecoder::new(packed)) } else { Box::new(packed) };
            let text = (self.decode)(Box::new(Checked(CrcReader::new(bytes), member.crc)))?;
            // A blank line keeps the last game of one file apart from the first of the next.
            self.current = Box::new(text.chain(&b"\n\n"[..]));
        }
    }
}

/// Fails at its end unless the bytes have this checksum.
struct Checked<'a>(CrcReader<Source<'a>>, u32);

impl Read for Checked<'_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buf)? {
            0 if !buf.is_empty() && self.0.crc().sum() != self.1 => {
                Err(io::Error::new(io::ErrorKind::InvalidData, "a file in it fails its checksum"))
            }
            read => Ok(read),
        }
    }
}
