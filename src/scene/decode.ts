import type { SceneFormat } from "./scene";

const SAMPLE_BYTES = 512;

/**
 * A file's text, without its byte-order mark: UTF-8, UTF-16 with or without a mark, or else Windows-1252.
 * A binary file decodes too, and the readers say that it is one.
 */
export function decodeText(bytes: Uint8Array): string {
  const wide = wideEncoding(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  const text = new TextDecoder().decode(bytes);
  // One damaged byte among sound accents is still UTF-8; none sound means that it never was.
  const legacy = text.includes("\ufffd") && !/[\u0080-\ufffc]/.test(text);
  return legacy ? new TextDecoder("windows-1252").decode(bytes) : text;
}

function wideEncoding(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Mostly ASCII, so in UTF-16 every other byte is zero.
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = [0, 0];
  sample.forEach((byte, at) => (zeros[at % 2] += byte === 0 ? 1 : 0));
  const most = sample.length / 4;
  if (zeros[1] > most && zeros[0] * 8 < zeros[1]) return "utf-16le";
  return zeros[0] > most && zeros[1] * 8 < zeros[0] ? "utf-16be" : null;
}

/** True if the start of the text has control characters that no editor writes. */
export function looksBinary(text: string): boolean {
  let controls = 0;
  for (let at = 0; at < Math.min(text.length, SAMPLE_BYTES); at++) {
    const code = text.charCodeAt(at);
    if (code < 9 || (code > 13 && code < 26)) controls++;
  }
  return controls > 1;
}

export function formatOf(fileName: string): SceneFormat {
  return /\.pwe$/i.test(fileName) ? "pwe" : "json";
}
