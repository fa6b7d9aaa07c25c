//! Thrift's compact protocol, in which Parquet describes its contents.

/// The codes of the types.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    I32 = 5,
    I64 = 6,
    Binary = 8,
    List = 9,
    Struct = 12,
}

/// The fields of a struct, by their numbers in `parquet.thrift`. The numbers must rise, by at most 15 at a time.
pub(super) struct Fields<'a> {
    out: &'a mut Vec<u8>,
    last: u8,
}

/// Writes a struct.
pub(super) fn write(out: &mut Vec<u8>, fill: impl FnOnce(&mut Fields<'_>)) {
    fill(&mut Fields { out, last: 0 });
    out.push(0);
}

/// Seven bits to a byte, the lowest first.
pub(super) fn varint(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// The lowest bit is the sign, and no number here is negative.
pub(super) fn integer(out: &mut Vec<u8>, number: u64) {
    varint(out, number << 1);
}

pub(super) fn binary(out: &mut Vec<u8>, bytes: &[u8]) {
    varint(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

impl Fields<'_> {
    fn begin(&mut self, field: u8, kind: Kind) -> &mut Vec<u8> {
        debug_assert!((1..=15).contains(&(field - self.last)));
        self.out.push((field - self.last) << 4 | kind as u8);
        self.last = field;
        self.out
    }

    pub(super) fn i32(&mut self, field: u8, number: usize) {
        integer(self.begin(field, Kind::I32), number as u64);
    }

    pub(super) fn i64(&mut self, field: u8, number: u64) {
        integer(self.begin(field, Kind::I64), number);
    }

    pub(super) fn binary(&mut self, field: u8, bytes: &[u8]) {
        binary(self.begin(field, Kind::Binary), bytes);
    }

    pub(super) fn nested(&mut self, field: u8, fill: impl FnOnce(&mut Fields<'_>)) {
        write(self.begin(field, Kind::Struct), fill);
    }

    /// Starts a list, whose items the caller writes next.
    pub(super) fn list(&mut self, field: u8, kind: Kind, length: usize) -> &mut Vec<u8> {
        const LONG: usize = 15;
        let out = self.begin(field, Kind::List);
        out.push((length.min(LONG) as u8) << 4 | kind as u8);
        if length >= LONG {
            varint(out, length as u64);
        }
        out
    }
}
