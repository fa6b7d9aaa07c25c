// From a file's pieces to bytes that the reader takes: UTF-8, in which it forgives Windows-1252.

/** The first bytes of archives, each as a character. */
const ARCHIVES = { gzip: "\x1f\x8b", zstd: "\x28\xb5\x2f\xfd", bzip2: "BZh", zip: "PK\x03\x04" };
const HEAD_BYTES = 4;

const encoder = new TextEncoder();

/** @type {(pieces: Uint8Array[]) => Uint8Array} */
export function joined(pieces) {
  if (pieces.length === 1) return pieces[0];
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** @type {(head: Uint8Array, named: string | undefined) => string | undefined} A byte order mark wins over a name. */
function encodingOf(head, named) {
  const start = String.fromCharCode(...head.subarray(0, HEAD_BYTES));
  for (const [name, magic] of Object.entries(ARCHIVES)) {
    if (start.startsWith(magic)) throw new Error(`this file is a ${name} archive, so unpack it first`);
  }
  if (start.startsWith("\xef\xbb\xbf")) return undefined;
  if (start.startsWith("\xff\xfe")) return "utf-16le";
  if (start.startsWith("\xfe\xff")) return "utf-16be";
  if (named || head.length < HEAD_BYTES) return named;
  if (head[1] === 0 && head[3] === 0) return "utf-16le";
  return head[0] === 0 && head[2] === 0 ? "utf-16be" : undefined;
}

export class Decoding {
  /** @type {Uint8Array | undefined} The first bytes, until there are enough to tell the encoding by. */
  head = new Uint8Array();
  /** @type {{ decode: (bytes: Uint8Array, options: { stream: boolean }) => string } | undefined} */
  decoder;
  /** The first half of a character that two strings share. */
  half = "";

  /** @param {string} [encoding] */
  constructor(encoding) {
    this.encoding = encoding;
  }

  /** @type {(piece: string | Uint8Array, isLast: boolean) => Uint8Array} */
  take(piece, isLast) {
    if (typeof piece === "string") {
      const text = this.half + piece;
      this.half = !isLast && /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      return encoder.encode(text.slice(0, text.length - this.half.length));
    }
    let bytes = piece;
    if (this.head) {
      bytes = this.head = joined([this.head, piece]);
      if (bytes.length < HEAD_BYTES && !isLast) return new Uint8Array();
      const encoding = encodingOf(bytes, this.encoding);
      this.decoder = encoding ? new TextDecoder(encoding) : undefined;
      this.head = undefined;
    }
    // A source may use its buffer again, so the bytes are copied.
    return this.decoder ? encoder.encode(this.decoder.decode(bytes, { stream: !isLast })) : new Uint8Array(bytes);
  }
}
