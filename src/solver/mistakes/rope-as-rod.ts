import { KINDS } from "../../constraints/registry";
import { PULLS_ONLY } from "../../constraints/rod";
import { rope } from "../../constraints/rope";
import type { Rules } from "../method";
import { misread, wrapProjections } from "./wrap";

const allRods = misread(({ count, kind, params, paramStart }) => {
  const changed = params.slice();
  for (let c = 0; c < count; c++) {
    if (KINDS[kind[c]].name === rope.name) changed[paramStart[c] + PULLS_ONLY] = 0;
  }
  return { params: changed };
});

/** The test for slack is missing, so a rope pushes too. */
export function ropeAsRod(rules: Rules): Rules {
  return wrapProjections(rules, (project, kind) =>
    kind.name === rope.name
      ? (system, c, from, to, scale, derivation) => project(allRods(system), c, from, to, scale, derivation)
      : project,
  );
}
