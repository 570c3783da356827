import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

const SAMPLE_BYTES = 512;

/**
 * A file's text, without its byte-order mark: UTF-8 or UTF-16 with or without a mark, or else Windows-1252.
 * A binary file decodes too, and the readers say that it is one.
 */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, encodingIfUnmarked(bytes));
}

/**
 * Files that opened once must always open, and no detector opens them all. chardet misses UTF-16 without a mark,
 * and jschardet takes some one-line scenes in it for the other byte order.
 */
function encodingIfUnmarked(bytes: Uint8Array): string {
  // In UTF-16 every other byte of ASCII is zero.
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const zeros = [0, 0];
  sample.forEach((byte, at) => (zeros[at % 2] += byte === 0 ? 1 : 0));
  const most = sample.length / 4;
  if (zeros[1] > most && zeros[0] * 8 < zeros[1]) return "utf-16le";
  if (zeros[0] > most && zeros[1] * 8 < zeros[0]) return "utf-16be";
  // One damaged byte among sound accents is still UTF-8; none sound means that it never was.
  const text = legacyHookDecode(bytes);
  return text.includes("\ufffd") && !/[\u0080-\ufffc]/.test(text) ? "windows-1252" : "utf-8";
}
