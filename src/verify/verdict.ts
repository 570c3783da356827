import { formatCount, formatExact, formatVector } from "../math/format";
import { vectorAt, type Vec3 } from "../math/vec3";
import type { Mistake } from "../model/choices";
import type { Model } from "../model/model";
import { measureResidual, type Residual } from "../solver/measure";
import { adviceFor } from "./advice";
import { arithmeticAt, showValue, type Step } from "./arithmetic";
import { sideBySide } from "./contrast";
import type { Difference } from "./difference";
import type { Finding } from "./examine";
import { followToEnd } from "./follow";
import { mistakesOf, settingsOf, solverFor, type Settings } from "./guesses/guess";
import type { Problem } from "./problem";
import { describePassNumber, type Recording } from "./recording";

export interface FirstDifference {
  /** These two only in a moving scene. */
  readonly frame?: number;
  readonly substep?: number;
  readonly pass: number;
  readonly particle: string;
  /** Only if it is a spring's force on the particle that differs, and not its position. */
  readonly spring?: string;
  readonly expected: readonly number[];
  readonly actual: readonly number[];
}

/** The outcome of a check, as `verify --json` prints it. */
export interface Verdict {
  readonly ok: boolean;
  readonly first: FirstDifference | null;
  readonly mistake: Mistake | null;
  /** All that it takes to give the result, `mistake` first. */
  readonly mistakes: readonly Mistake[];
  /** The settings that the code is right for, where they are not the scene's. */
  readonly matches?: Settings;
  /** A few words for each thing that it takes to give the result, be it a classic mistake or not. */
  readonly causes: readonly string[];
  readonly summary: string;
  readonly advice: readonly string[];
  readonly arithmetic: readonly Step[];
  /** Our numbers and the user's, as the lines of a table. */
  readonly beside: readonly string[];
  readonly warnings: readonly Problem[];
  /** The trace's line that differs. */
  readonly line?: number;
  /** Where the user's solver ended, and how well that keeps the scene's constraints. */
  readonly end: string;
  readonly residual: Residual;
  readonly particles: readonly { readonly id: string; readonly position: readonly number[] }[];
}

export function verdictOn({ evidence, first, diagnosis }: Finding): Verdict {
  const { model, recording } = evidence;
  const solver = solverFor(model);
  const last = recording.passes[recording.passes.length - 1];
  // Constraints may have been cut or broken on the way.
  followToEnd(evidence, "stepwise", solver);
  solver.system.pose.set(last.positions);
  const outcome = {
    warnings: recording.warnings ?? [],
    end: describePassNumber(model, last),
    residual: measureResidual(solver),
    particles: Array.from({ length: model.nodes.particleCount }, (_, node) => ({
      id: model.nodes.names.at(node),
      position: vectorAt(last.positions, node).slice(0, model.dimension),
    })),
  };
  if (!first) {
    const summary = describeAgreement(recording, solver.schedule.positional.length > 0);
    return {
      ok: true,
      first: null,
      mistake: null,
      mistakes: [],
      causes: [],
      summary,
      advice: [],
      arithmetic: [],
      beside: [],
      ...outcome,
    };
  }

  const guess = diagnosis?.guess ?? [];
  const [mistakes, settings] = [mistakesOf(guess), settingsOf(guess)];
  const arithmetic = arithmeticAt(evidence, first);
  // A z that should not be there must not be hidden by the scene's being flat.
  const dimension = Math.abs(first.actual[2]) > 0 ? 3 : model.dimension;
  return {
    ok: false,
    first: locate(model, first, dimension),
    mistake: mistakes.at(0) ?? null,
    mistakes,
    ...(Object.keys(settings).length > 0 && { matches: settings }),
    causes: guess.map(({ title }) => title),
    summary: describeDifference(model, first, dimension),
    advice: adviceFor(evidence, first, arithmetic, diagnosis),
    arithmetic: arithmetic.steps,
    beside: sideBySide(evidence, first, arithmetic, dimension),
    line: recording.passes[first.place].line,
    ...outcome,
  };
}

function locate(model: Model, difference: Difference, dimension: number): FirstDifference {
  const { frame, substep, pass, node, spring, expected, actual } = difference;
  return {
    ...(model.world && { frame, substep }),
    pass,
    particle: model.nodes.names.at(node),
    ...(spring >= 0 && { spring: model.constraints.names.at(spring) }),
    expected: expected.slice(0, dimension),
    actual: actual.slice(0, dimension),
  };
}

function describeAgreement({ passes }: Recording, hasPasses: boolean): string {
  const forces = passes.reduce((sum, { springForces }) => sum + (springForces?.length ?? 0) / 3, 0);
  const parts = [
    ...(hasPasses ? [formatCount(passes.length, "pass", "passes")] : []),
    ...(forces > 0 ? [formatCount(forces, "spring force")] : []),
  ];
  return `Your solver agrees with ours on ${parts.join(" and ") || formatCount(passes.length, "step")}.`;
}

function describeDifference(model: Model, difference: Difference, dimension: number): string {
  const { node, spring, expected, actual } = difference;
  const lookAlike = showValue(expected, dimension) === showValue(actual, dimension);
  const show = (vector: Vec3): string =>
    lookAlike ? formatVector(vector, dimension, formatExact) : showValue(vector, dimension);
  const name = model.nodes.names.at(node);
  const moment = describePassNumber(model, difference);
  if (spring < 0)
    return `After ${moment}, ${name} should be at ${show(expected)}, but is at ${show(actual)}.`;
  const force = `force of ${model.constraints.names.at(spring)} on ${name}`;
  const subject = model.world ? `In ${moment.replace(/, pass \d+$/, "")}, the ${force}` : `The ${force}`;
  return `${subject} should be ${show(expected)}, but is ${show(actual)}.`;
}
