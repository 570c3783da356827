import { formatNumber } from "../math/format";
import type { Assessment } from "./assessment";

/** How a scene misbehaves, as what follows "It". */
export function describeTrouble({ trouble, run, still, rest, scene }: Assessment): string {
  if (still) return `diverges within ${still.passes} passes`;
  if (trouble === "gains-energy") return "gains energy from nowhere";
  if (trouble === "jitters" && rest)
    return `jitters by ${formatNumber(rest.jitter, 2)} at ${scene.model.nodes.names.at(rest.restless)} even under drag`;
  if (trouble === "falls" && rest)
    return `never comes to rest: nothing stops ${scene.model.nodes.names.at(rest.restless)}`;
  return run?.ending === "diverges" ? `blows up in frame ${run.frames}` : "blows up when left to settle";
}

/** Whether it is too wild to have an error. One that only jitters has its mean. */
export function blowsUp({ trouble }: Assessment): boolean {
  return trouble !== null && trouble !== "jitters";
}
