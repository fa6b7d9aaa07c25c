//! Compressed streams that stand end to end, perhaps padded with zeros as tapes and downloads leave them.

use std::io::{self, BufRead, BufReader, Read};

use crate::decode::Source;

type Packed<'a> = BufReader<Source<'a>>;

struct Members<'a, D> {
    decoder: Option<D>,
    open: fn(Packed<'a>) -> io::Result<D>,
    close: fn(D) -> Packed<'a>,
}

fn members<'a, D: Read + Send + 'a>(
    source: Source<'a>,
    open: fn(Packed<'a>) -> io::Result<D>,
    close: fn(D) -> Packed<'a>,
) -> io::Result<Source<'a>> {
    Ok(Box::new(Members { decoder: Some(open(BufReader::with_capacity(128 << 10, source))?), open, close }))
}

impl<D: Read> Read for Members<'_, D> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let read = decoder.read(buf)?;
            if read > 0 || buf.is_empty() {
                return Ok(read);
            }
            if let Some(mut rest) = self.decoder.take().map(self.close)
                && skip_zeros(&mut rest)?
            {
                self.decoder = Some((self.open)(rest)?);
            }
        }
        Ok(0)
    }
}

/// Says whether anything follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}

#[cfg(feature = "zstd")]
pub(super) fn zstd(source: Source<'_>) -> io::Result<Source<'_>> {
    let open = |packed| {
        let mut decoder = zstd::Decoder::with_buffer(packed)?.single_frame();
        decoder.window_log_max(crate::limits::ZSTD_WINDOW.ilog2())?;
        Ok(decoder)
    };
    members(source, open, zstd::Decoder::finish)
}

#[cfg(feature = "gzip")]
pub(super) fn gzip(source: Source<'_>) -> io::Result<Source<'_>> {
    members(source, |packed| Ok(flate2::bufread::GzDecoder::new(packed)), flate2::bufread::GzDecoder::into_inner)
}

#[cfg(feature = "bzip2")]
pub(super) fn bzip2(source: Source<'_>) -> io::Result<Source<'_>> {
    members(source, |packed| Ok(bzip2::bufread::BzDecoder::new(packed)), bzip2::bufread::BzDecoder::into_inner)
}
