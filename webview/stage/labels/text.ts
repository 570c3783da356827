/** The width in pixels of a text. */
export type MeasureText = (text: string, size: number, bold?: boolean) => number;

const NARROW = /[ .,:;'|!()[\]fijlrt]/;
const WIDE = /[mwMW@%…]|[^\0-\u10ff\u2000-\u22ff]/u;

/** For where there is no font to ask. It errs wide, since a file may be opened with any sans-serif. */
export const estimateWidth: MeasureText = (text, size, bold) => {
  let ems = 0;
  for (const letter of text)
    ems += NARROW.test(letter) ? 0.37 : WIDE.test(letter) ? 1 : /[A-Z+−×=]/.test(letter) ? 0.74 : 0.62;
  return ems * size * (bold ? 1.1 : 1);
};

const MOST_LETTERS = 200;

/** Shortens a text to a width. It cuts the middle, since ids differ at their ends. */
export function shorten(text: string, width: number, widthOf: (text: string) => number): string {
  const letters = [...text.replace(/\s+/g, " ")];
  if (letters.length <= MOST_LETTERS && widthOf(letters.join("")) <= width) return letters.join("");
  for (let kept = Math.min(letters.length, MOST_LETTERS) - 1; kept > 1; kept--) {
    const tail = Math.floor(kept / 3);
    const short = `${letters.slice(0, kept - tail).join("")}…${letters.slice(letters.length - tail).join("")}`;
    if (widthOf(short) <= width) return short;
  }
  return "…";
}
