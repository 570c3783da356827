import type { Sliced } from "../../base/slices";
import { formatCount, formatWhole } from "../../math/format";
import { defaultTicks } from "../../timeline/boundaries";
import type { Run } from "../../timeline/run";
import type { SceneDocument } from "../document";
import type { Notify } from "../events";
import type { SessionHost } from "../host";
import { placeOf } from "../place";
import { Table, type Range } from "./csv";
import { GAME_PAGE_FRAMES, handoutPage, readPageAssets } from "./page";

export interface Question {
  readonly prompt: string;
  /** The answer that is offered. */
  readonly value: string;
  problemWith(answer: string): string | null;
}

export interface HandoutTools {
  readAsset(name: string): Promise<string>;
  /** Does long work to its end. */
  finish(work: Sliced<string>): Promise<string | undefined> | string;
  /** Resolves to an answer with no problem, or to undefined if the user gives up. */
  ask?(question: Question): PromiseLike<string | undefined>;
}

/** Makes a handout of what a session shows, and has its host save it. A table goes as far as the run has been. */
export async function exportHandout(
  { document, host, setNotice }: { document: SceneDocument; host: SessionHost; setNotice: Notify },
  format: "csv" | "html",
  tools: HandoutTools,
): Promise<void> {
  const { revision, fileName, stem } = document;
  if (!revision)
    return setNotice({
      tone: "problem",
      text: "Fix the text's errors before you export.",
    });
  const { scene, runs } = revision;
  const save = async (name: string, work: Sliced<string>): Promise<void> => {
    const content = await tools.finish(work);
    if (content !== undefined) await host.save?.(`${name}.${format}`, content);
  };
  if (format === "html") {
    const unwritten = {
      frames: Math.max(GAME_PAGE_FRAMES, runs.main.furthest),
      drags: placeOf(runs.main).drags,
      runs: [...(runs.leader ? [runs.leader] : []), ...runs.compared],
    };
    return save(stem, handoutPage(scene, fileName, await readPageAssets(tools.readAsset), unwritten));
  }
  const table = new Table(runs.titled);
  const whole = { from: table.first, to: runs.main.furthest || defaultTicks(scene.model) };
  if (!table.refusal(whole)) return save(stem, table.csv(whole));
  const range = await askForRange(table, whole, runs.main, tools);
  if (range) await save(`${stem}-${table.unit[1]}-${range.from}-${range.to}`, table.csv(range));
}

/** Offers the longest range that a table holds, placed so that it has the moment on show. */
async function askForRange(
  table: Table,
  whole: Range,
  { tick }: Run,
  { ask }: HandoutTools,
): Promise<Range | null> {
  const [one, many] = table.unit;
  const most = table.fit(whole).to - whole.from + 1;
  if (most === 0) throw new Error(table.refusal({ ...whole, to: whole.from }) ?? undefined);
  const offered = table.fit({ ...whole, from: Math.max(whole.from, tick - most + 1) });
  const value = `${offered.from}-${offered.to}`;
  const reach = `from ${whole.from} to ${formatWhole(whole.to)}`;
  const answer = await ask?.({
    prompt: `The run has ${many} ${reach}, and a table holds ${formatWhole(most)} of them. Which do you want?`,
    value,
    problemWith(text) {
      const range = parseRange(text);
      if (!range) return `Write the first ${one} and the last, such as ${value}.`;
      if (range.from < whole.from || range.to > whole.to) return `The run has ${many} ${reach}.`;
      if (!table.refusal(range)) return null;
      return `That is ${formatCount(range.to - range.from + 1, one, many)}. From ${range.from}, a table reaches ${table.fit(range).to}.`;
    },
  });
  return answer === undefined ? null : parseRange(answer);
}

/** "100-200", "100 to 200", "1,000..1,200", or one number alone. */
function parseRange(text: string): Range | null {
  const [, first, last = first] =
    /^\s*(\d+)\s*(?:(?:[-–:]|\.\.|to|\s)\s*(\d+)\s*)?$/.exec(text.replace(/,(?=\d{3}\b)/g, "")) ?? [];
  const [from, to] = [Number(first), Number(last)];
  return from <= to ? { from, to } : null;
}
