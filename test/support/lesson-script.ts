// Reads a lesson's prose as a script: what to do, and what must then be on screen. docs/teaching.md lists the phrases.

const TIMES = { once: 1, twice: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10 };
const NUMBER = /(?<![\w.[])-?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?/g;
const PHRASE = new RegExp(
  [
    String.raw`[Pp]ress (?<key>(?:\w+\+)?F\d+)(?: (?<times>${Object.keys(TIMES).join("|")})\b)?`,
    String.raw`[Oo]pen the (?<tab>\w+) tab`,
    String.raw`[Cc]lick \*(?<click>[^*]+)\*`,
    String.raw`[Gg]o to (?:frame|pass) (?<goTo>\d+)`,
    "(?<rest>come to rest)",
    "[Cc]hange `(?<from>[^`]+)` to `(?<to>[^`]+)`",
    "`[^`]*`",
    '"(?<words>[^"]+)"',
    `(?<number>${NUMBER.source})`,
  ].join("|"),
  "g",
);

export type Step = Record<string, string> & { phrase: string };

export const numbersIn = (text: string): string[] => text.replaceAll("−", "-").match(NUMBER) ?? [];

function stepsOf(markdown: string): Step[] {
  const prose = markdown.replace(/^ {4}.*/gm, "").replace(/\s+/g, " ");
  return [...prose.matchAll(PHRASE)].flatMap(({ 0: phrase, groups }) =>
    Object.values(groups).some(Boolean) ? Array(TIMES[groups.times] ?? 1).fill({ ...groups, phrase }) : [],
  );
}

/** The numbers that set the question, and the steps from "See" on. */
export function readLesson(markdown: string): { given: string[]; steps: Step[] } {
  const [before, after] = markdown.split(/^## See$/m);
  return { given: stepsOf(before).flatMap(({ number }) => number ?? []), steps: stepsOf(after) };
}
