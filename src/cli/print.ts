import type { Context } from "./context";

/** What a terminal would obey or garble: controls, line and direction marks, and halves of a surrogate pair. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escape(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line of text. The escapes are JSON's, so an id reads as a scene writes it, and JSON keeps its meaning. */
export function printable(line: string): string {
  return line.replace(UNPRINTABLE, escape);
}

/** As `printable`, for a text whose line breaks and tabs are its layout. */
export function printableLines(text: string): string {
  return text.replace(UNPRINTABLE, (character, at: number) =>
    character === "\n" || character === "\t" || text.startsWith("\r\n", at) ? character : escape(character),
  );
}

const CHUNK = 1 << 16;

/** Prints a text that may be too long to hold at once, and ends the line. */
export async function printPieces(context: Context, pieces: Iterable<string>): Promise<void> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK) continue;
    await context.write(printableLines(chunk));
    chunk = "";
  }
  context.out(chunk);
}
