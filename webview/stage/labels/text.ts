/** The width in pixels of a text. */
export type MeasureText = (text: string, size: number, bold?: boolean) => number;

const NARROW = /[ .,:;'|!()[\]fijlrt]/;
const WIDE = /[mwMW@%…<~]|[^\0-\u10ff\u2000-\u22ff]/u;

/** For where there is no font to ask. It errs wide, since a file may be opened with any sans-serif. */
export const estimateWidth: MeasureText = (text, size, bold) => {
  let ems = 0;
  for (const letter of text)
    ems += NARROW.test(letter) ? 0.37 : WIDE.test(letter) ? 1 : /[A-Z+−×=]/.test(letter) ? 0.74 : 0.62;
  return ems * size * (bold ? 1.1 : 1);
};

const MOST_LETTERS = 200;

/**
 * Shortens a text to a width, by whole parts, so that it never reads as another number or word. A builder's id loses
 * its front: "link[12]", "[12]". Words lose their last ones. It is empty if no part fits.
 */
export function shorten(text: string, width: number, widthOf: (text: string) => number): string {
  const whole = text.replace(/\s+/g, " ");
  const fits = (form: string): boolean => form.length <= MOST_LETTERS && widthOf(form) <= width;
  if (fits(whole)) return whole;
  // A contact's id keeps both its sides.
  if (/^(\w+: )?\S+~\S+$/.test(whole))
    return (
      [/[^~ ]*\.(?=\w+\[)/g, /[^~ ]*(?=\[\d)/g].map((front) => whole.replace(front, "")).find(fits) ?? ""
    );
  const [, lead = "", id] = /^(\w+: )?(\S+\[\d+\])$/.exec(whole) ?? [];
  const words = whole.slice(0, MOST_LETTERS).split(" ");
  const forms = id
    ? [...id.matchAll(/(?<=\.)\D|\[\d+\]$/g)].map(({ index }) => lead + id.slice(index))
    : words.slice(1).map((_, dropped) => `${words.slice(0, -1 - dropped).join(" ")} …`);
  return forms.find(fits) ?? "";
}
