import * as z from "zod";
import { formatNumber } from "../math/format";
import { key } from "./keys";
import type { InitialState } from "./kind";

export const softnessKeys = {
  stiffness: key(
    z.number().min(0).optional(),
    "The share of the error that one projection removes. Defaults to 1. Its effect changes with the number of passes; `compliance` does not.",
  ),
  compliance: key(
    z.number().min(0).optional(),
    "Stretch per unit of force, in m/N, whatever the passes and substeps. Use it in place of `stiffness`.",
  ),
};

export const oscillatorKeys = {
  damping: key(
    z.number().min(0).max(1).optional(),
    "The share, from 0 to 1, of the ends' separating speed that each substep removes. Defaults to 0.",
  ),
  frequency: key(
    z.number().positive().optional(),
    "The natural frequency in Hz. Stands in for `compliance`.",
  ),
  dampingRatio: key(
    z.number().min(0).optional(),
    "With `frequency`, stands in for `damping`: 1 is critical damping.",
  ),
};

export type SoftnessSpec = Partial<Record<keyof typeof softnessKeys | keyof typeof oscillatorKeys, number>>;

export interface Softness {
  readonly stiffness: number;
  readonly compliance: number;
  readonly damping: number;
}

const RIVALS = [
  ["stiffness", "compliance"],
  ["stiffness", "frequency"],
  ["compliance", "frequency"],
  ["damping", "dampingRatio"],
] as const;

/** Resolves the ways of writing how soft a constraint is. W is its ends' summed inverse mass. */
export function compileSoftness(spec: SoftnessSpec, start: InitialState, W: number): Softness {
  for (let place = 0; place < RIVALS.length; place++) {
    const { 0: first, 1: second } = RIVALS[place];
    if (spec[first] === undefined || spec[second] === undefined) continue;
    start.report("error", [second], `"${first}" and "${second}" set the same thing; write only one of them`, {
      title: `Remove "${first}"`,
      set: { [first]: undefined },
    });
  }
  const { stiffness = 1, frequency, dampingRatio } = spec;
  if (dampingRatio !== undefined && frequency === undefined) {
    start.report(
      "error",
      ["dampingRatio"],
      '"dampingRatio" needs a "frequency"; add one, or write "damping"',
    );
  }
  if (stiffness > 1 && stiffness * start.omega > 1) {
    const message = `each projection removes ${formatNumber(stiffness * start.omega)} times the error, so it overshoots; write a stiffness of 1 or less, or for N/m use "compliance": ${formatNumber(1 / stiffness)}`;
    start.report("warning", ["stiffness"], message, {
      title: "Read it as N/m",
      set: { stiffness: undefined, compliance: 1 / stiffness },
    });
  }
  if (frequency === undefined)
    return { stiffness, compliance: spec.compliance ?? 0, damping: spec.damping ?? 0 };

  const angular = 2 * Math.PI * frequency;
  const c = 4 * Math.PI * frequency * (dampingRatio ?? 0) * start.h;
  return { stiffness, compliance: W / (angular * angular), damping: spec.damping ?? c / (1 + c) };
}
