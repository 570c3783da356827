import { lineEnd } from "../base/lines";
import type { Span } from "../base/splices";
import { fold } from "../base/words";
import { Diagnostics } from "../formats/diagnostics";
import { JOINT_TYPES } from "../formats/pwe/joints";
import { Tokens, type Token } from "../formats/pwe/tokens";
import { FREE_ITERATIONS, PWE_HELP, type Words } from "../formats/pwe/vocabulary";
import type { Help, Offer, Slot } from "./slot";

const CHOICES = new Map([
  ["type", JOINT_TYPES],
  ["dynamic", ["true", "false"]],
]);
const SORTS = new Map<string, Slot["sorts"]>([
  ["on", ["node"]],
  ["other", ["node"]],
  ["body", ["builder"]],
]);

export function pweSlot(text: string, offset: number): Slot | null {
  const cursor = cursorAt(text, offset);
  if (!cursor) return null;
  const { span, setting, offers, entry } = cursor;
  if (setting === undefined)
    return { span, sorts: [], offers: offers.filter(({ help }) => help !== FREE_ITERATIONS), entry };
  const choices = (CHOICES.get(setting) ?? []).map((label) => ({ label, isKey: false, snippet: label }));
  return { span, sorts: SORTS.get(setting) ?? [], offers: choices };
}

export function pweHelp(text: string, offset: number): Help | null {
  const cursor = cursorAt(text, offset);
  if (!cursor || cursor.setting !== undefined) return null;
  const { span, offers } = cursor;
  const help = offers.find(({ label }) => fold(label) === fold(text.slice(span.start, span.end)))?.help;
  return help ? { span, text: help } : null;
}

/** The word at an offset, with the key whose value it is, or else the words that may stand there. */
function cursorAt(
  text: string,
  offset: number,
): { span: Span; setting: string | undefined; offers: Offer[]; entry?: Slot["entry"] } | null {
  const tokens = new Tokens(text, new Diagnostics());
  const open: string[] = [];
  let [older, last]: (Token | undefined)[] = [];
  /** The words since the last sign or value: a block's name and its label. */
  let heads: string[] = [];
  while (
    !tokens.ended &&
    (tokens.next.end < offset || (tokens.next.end === offset && tokens.next.type === "sign"))
  ) {
    [older, last] = [last, tokens.take()];
    if (last.text === "{") open.push(heads[0]);
    if (last.text === "}") open.pop();
    heads = last.type === "sign" || older?.text === "=" ? [] : [...heads, last.text.toLowerCase()];
  }
  const { type, start, end } = tokens.next;
  const isUnder = start <= offset && type !== "sign";
  const inComment = /(#|\/\/).*$/.test(text.slice(tokens.lastEnd, offset));
  if (inComment || (isUnder && type === "number")) return null;
  const span = isUnder ? { start, end } : { start: offset, end: offset };
  if (last?.text === "=") return { span, setting: older?.text.toLowerCase(), offers: [] };

  const namesBlock = heads.length > 0 && !/[\r\n]/.test(text.slice(tokens.lastEnd, offset));
  const { blocks = {}, keys = {} } = (!namesBlock && PWE_HELP.get(open.join(" "))) || {};
  const standsAlone = !/^[ \t]*[={]/.test(text.slice(span.end, lineEnd(text, span.end)));
  const offersOf = (words: Words, tail: string): Offer[] =>
    Object.entries(words).map(([label, help]) => ({
      label,
      help,
      isKey: true,
      snippet: standsAlone ? label + tail : label,
    }));
  const label = open[0] === "world" ? " ${1:name}" : "";
  return {
    span,
    setting: undefined,
    offers: [...offersOf(blocks, `${label} { $0 }`), ...offersOf(keys, " = $1")],
    entry:
      open.length === 1 && standsAlone && !namesBlock ? { section: open[0] ?? "", ending: "" } : undefined,
  };
}
