import { formatWhole } from "../math/format";
import type { Notice } from "../protocol";
import { tickOf } from "../timeline/boundaries";
import type { Run } from "../timeline/run";
import type { Runs } from "./runs";

/** Whether play is of still solves side by side, and so goes on until the last of them has ended. */
export function racesToEnd({ main, compared }: Runs): boolean {
  return !main.model.world && main.source.hasPasses && compared.some(({ run }) => !run.model.world);
}

/**
 * The pass by which every run has converged or cannot, and no earlier than `first`. It is infinite while one is still
 * on its way. One that was stuck before `first` gets another chance.
 */
export function lastEnding({ shown }: Runs, first: number): number {
  const endOf = ({ model, source, ending, end }: Run): number => {
    if (model.world || !source.hasPasses) return 0;
    const holds = ending && (ending.type !== "stuck" || ending.tick >= first);
    return holds ? ending.tick : end ? tickOf(source, end) : Infinity;
  };
  return Math.max(first, ...shown.map(endOf));
}

/** A longer notice would cover the stage, and Compare lists them all. */
const MOST_NAMED = 3;

export function describeEndings({ titled }: Runs): Notice {
  const runs = titled.filter(({ run }) => !run.model.world && run.source.hasPasses);
  const converged = runs.flatMap(({ title, run: { ending } }) =>
    ending?.type === "converged" ? { title, pass: ending.tick } : [],
  );
  const last = formatWhole(Math.max(...converged.map(({ pass }) => pass)));
  const lead =
    converged.length > MOST_NAMED
      ? `${converged.length} runs converged, the last at pass ${last}.`
      : `Converged: ${converged.map(({ title, pass }) => `"${title}" at pass ${formatWhole(pass)}`).join(", ")}.`;
  const others = runs.flatMap(({ title, run: { ending } }) => {
    if (!ending) return `The recording "${title}" ends unconverged.`;
    if (ending.type === "diverged") return `"${title}" diverged in pass ${formatWhole(ending.tick)}.`;
    return ending.type === "stuck" ? `"${title}" makes no headway.` : [];
  });
  const text = [...(converged.length > 0 ? [lead] : []), ...others].join(" ");
  return { tone: others.length > 0 ? "problem" : "success", text };
}
