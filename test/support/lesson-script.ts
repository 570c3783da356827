// Reads a lesson's prose as a script: what to do, and what must then be on screen. docs/contributing.md lists the phrases.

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

function stepsOf(markdown: string, phrases = PHRASE): Step[] {
  const prose = markdown.replace(/^ {4}.*/gm, "").replace(/\s+/g, " ");
  return [...prose.matchAll(phrases)].flatMap(({ 0: phrase, groups }) =>
    Object.values(groups).some(Boolean) ? Array(TIMES[groups.times] ?? 1).fill({ ...groups, phrase }) : [],
  );
}

/** The numbers that set the question, and the steps from "See" on. */
export function readLesson(markdown: string): { given: string[]; steps: Step[] } {
  const [before, after] = markdown.split(/^## See$/m);
  return { given: stepsOf(before).flatMap(({ number }) => number ?? []), steps: stepsOf(after) };
}

/** A tutorial has more phrases. Of its numbers, only those in bold must be on screen. */
const TUTORIAL_PHRASE = new RegExp(
  [
    String.raw`[Rr]un \*\*Tautline: (?<command>[^*]+)\*\*(?: and choose \*(?<choice>[^*]+)\*)?`,
    "[Ss]top the debugger with (?<stop>Shift\\+F5)",
    "[Pp]ress (?<escape>Escape)",
    "In `(?<file>[^`]+)`, ",
    String.raw`!\[[^\]]*\]\(\.\./(?<picture>[^)]+)\)`,
    PHRASE.source.replace(`(?<number>${NUMBER.source})`, String.raw`\*\*(?<number>[\d.]+)\*\*`),
  ].join("|"),
  "g",
);

/** A fence with a file's name is saved and opened, and one that shows `$ node` is run. */
export function readTutorial(markdown: string): Step[] {
  return markdown.split(/^```(.*\n[^]*?)^```/m).flatMap((part, place) => {
    if (place % 2 === 0) return stepsOf(part, TUTORIAL_PHRASE);
    const [, save, body] = /^\w+ (\S+)\n([^]*)/.exec(part) ?? [];
    const [, node, prints] = /^console\n\$ node (\S+)\n([^]*)/.exec(part) ?? [];
    return save || node ? { phrase: part, save, body, node, prints } : [];
  });
}
