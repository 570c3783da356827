/**
 * A rod that only pulls. It has the projection and the symbols of rod.ts, with an inequality:
 *
 *   dist <= length:  slack, and skipped        dist > length:  the rod's step
 *
 * A compliant rope may have pulled too far earlier in the substep, and must be able to take that back. So it
 * is skipped only when also λ = 0, and its step is at least -λ.
 */
import { bodyRod } from "./body-rod";
import type { Kind } from "./kind";
import { PULLS_ONLY, rod } from "./rod";

function pullingOnly(kind: Kind<typeof rod.keys>): Kind {
  return {
    ...kind,
    name: "rope",
    synonyms: [],
    aliases: [],
    help: "Keeps its ends at most `length` apart: it pulls, and goes slack rather than push.",
    mark: "rope",
    keys: kind.keys.omit({ minLength: true, maxLength: true }),
    compile: (spec, start) => (kind as Kind).compile(spec, start).with(PULLS_ONLY, 1),
  };
}

export const rope = pullingOnly(rod);
export const bodyRope = pullingOnly(bodyRod);
