/**
 * A rod that only pulls: it is skipped while dist <= length.
 *
 * A compliant rope may still owe back what it pulled earlier in the substep, so it is skipped only when
 * also λ = 0, and its step is at least -λ.
 */
import type { Kind } from "./kind";
import { PULLS_ONLY, rod } from "./rod";

export const rope: Kind<typeof rod.keys> = {
  ...rod,
  name: "rope",
  synonyms: [],
  aliases: [],
  help: "Keeps its ends at most `length` apart: it pulls, and goes slack rather than push.",
  mark: "rope",
  compile: (spec, start) => rod.compile(spec, start).with(PULLS_ONLY, 1),
};
