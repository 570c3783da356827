import type { LaunchArguments } from "../../debug/launch";
import type { Model } from "../../model/model";

export type StartAt = NonNullable<LaunchArguments["startAt"]>;

const UNITS = ["frame", "substep", "pass"] as const;
const PART = /([a-z]*)\s*(\d+)[\s,]*/giy;

export function momentExample({ world }: Pick<Model, "world">): string {
  return world ? '"120", or "frame 120 pass 3"' : '"20", or "pass 20"';
}

/**
 * Reads "120" or "frame 120 substep 2 pass 3", and gives the counts of what is then finished, or the fault as a
 * string. `first` is the number of the first frame and substep: 1 as the view shows them, or 0 as in `startAt`.
 */
export function parseMoment(
  text: string,
  model: Pick<Model, "world" | "solver">,
  passes = model.solver.passes,
  first: 0 | 1 = 1,
): StartAt | string {
  const written = text.trim();
  const parts = [...written.matchAll(PART)];
  const usage = `Write a whole number, as in ${momentExample(model)}.`;
  if (parts.length === 0 || parts.map(([whole]) => whole).join("") !== written) return usage;

  const moment: { -readonly [Unit in keyof StartAt]: number } = {};
  for (const [, word, digits] of parts) {
    const unit = word
      ? UNITS.find((name) => name.startsWith(word.toLowerCase()))
      : model.world
        ? "frame"
        : "pass";
    if (!unit || unit in moment || !Number.isSafeInteger(Number(digits))) return usage;
    moment[unit] = Number(digits);
  }

  const { substeps } = model.solver;
  if (!model.world)
    return "frame" in moment || "substep" in moment ? 'With no "world", there are only passes.' : moment;
  // A frame alone is its end.
  if (moment.substep === undefined && moment.pass === undefined) return moment;
  if (moment.frame !== undefined && (moment.frame -= first) < 0)
    return "Frame 0 is the start, and has no passes.";
  if (moment.substep !== undefined && ((moment.substep -= first) < 0 || moment.substep >= substeps))
    return `Write a substep from ${first} to ${substeps - 1 + first}.`;
  return (moment.pass ?? 0) > passes ? `A substep has ${passes} passes.` : moment;
}
