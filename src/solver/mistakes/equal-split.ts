import type { Rules } from "../method";
import { misread, wrapProjections } from "./wrap";

const massBlind = misread(({ nodeCount }) => ({ inverseMass: new Float64Array(nodeCount).fill(1) }));

/** Every end counts as w = 1, so each of two takes half the correction, a pin included. */
export function equalSplit(rules: Rules): Rules {
  return wrapProjections(
    rules,
    (project) => (system, c, from, to, scale, derivation) =>
      project(massBlind(system), c, from, to, scale, derivation),
  );
}
