import { toSceneText } from "../../edits/convert";
import { FORMATS } from "../../formats/registry";
import { formatNumber } from "../../math/format";
import { startOfPass } from "../../solver/cursor";
import { measureResidual } from "../../solver/measure";
import { worstStrain } from "../../solver/strain";
import {
  blowsUp,
  isUnfinished,
  shareMisleads,
  solverShare,
  strainOfRun,
  type Assessment,
} from "../assessment";
import {
  SWEEP_PARAMETERS,
  type Strain,
  type Sweep,
  type SweepParameter,
  type SweepValue,
} from "../explanation";
import { gatherFacts, type Facts } from "../facts";
import { rankedBy } from "../remedies/rank";
import { readSubject, type Subject } from "../subject";
import { sameIn, STRAIN_LIMITS } from "../symptoms";
import { assess } from "../trials/assess";
import { foreseenWork, Meter, WORK_LIMITS, type Progress, type WorkLimits } from "../work";
import { axisOf } from "./axes";

export interface SweepOptions {
  /** In place of those that the scene's own value suggests. That value is always among them. */
  readonly values?: readonly SweepValue[];
  readonly maxStrain?: number;
  readonly report?: (progress: Progress) => void;
  readonly limits?: WorkLimits;
}

/** A joint file cannot say every value, such as 128 passes. */
function variable(scene: Subject): Subject {
  return (
    (!FORMATS[scene.format].complete &&
      readSubject({ ...scene, text: toSceneText(scene), format: "json" })) ||
    scene
  );
}

/** What this scene can be swept over. */
export function sweepParameters(scene: Subject): SweepParameter[] {
  return SWEEP_PARAMETERS.filter((parameter) => axisOf(scene, parameter) !== null);
}

function valueText(value: SweepValue): string {
  return typeof value === "string" ? value : formatNumber(value);
}

/** The report's figure against one parameter. Each point is the scene's own text with that value, run from its start. */
export function sweep(scene: Subject, parameter: SweepParameter, options: SweepOptions = {}): Sweep {
  const { limits = WORK_LIMITS, maxStrain } = options;
  const axis = axisOf(variable(scene), parameter);
  if (!axis) throw new Error(`This scene has no "${parameter}" to vary.`);
  const { current } = axis;
  const distance = (value: SweepValue): number =>
    typeof value === "number" ? Math.abs(Math.log(value / Number(current))) : Number(value !== current);
  // From the scene's own value outwards, so that the far ones go if the work runs out.
  const others = [...new Set(options.values ?? axis.values)]
    .filter((value) => distance(value) > 1e-9)
    .sort((a, b) => distance(a) - distance(b));
  const meter = new Meter(options.report);
  const part = (place: number, value: SweepValue): Meter =>
    meter.part(
      place / (others.length + 1),
      (place + 1) / (others.length + 1),
      `Trying ${parameter} ${valueText(value)}`,
    );

  const first = part(0, current);
  const own = gatherFacts(assess(scene, { limits, meter: first.part(0, 0.7) }), limits, first.part(0.7, 1));
  const points: { value: SweepValue; result: Assessment }[] = [{ value: current, result: own }];
  const [costly, refused]: SweepValue[][] = [[], []];
  let left = limits.trials;
  for (const [place, value] of others.entries()) {
    const changed = axis.sceneAt(value);
    if (!changed) refused.push(value);
    else if (foreseenWork(scene.model, own.work, changed.model) > Math.min(left, 2 * limits.run))
      costly.push(value);
    else {
      const sameStatics = parameter === "links" || parameter === "endMass" ? undefined : own;
      const result = assess(changed, {
        limits,
        meter: part(place + 1, value),
        isTrial: true,
        before: own,
        sameStatics,
      });
      left -= result.work;
      if (isUnfinished(result) && !isUnfinished(own)) costly.push(value);
      else points.push({ value, result });
    }
  }

  const rank = (value: SweepValue): number =>
    typeof value === "number" ? value : axis.values.indexOf(value);
  points.sort((a, b) => rank(a.value) - rank(b.value));
  const measure = shareMisleads(own)
    ? "worst droop"
    : points.some(({ result }) => result.depth)
      ? "solver's sag"
      : "residual";
  const figures = points.map(({ result }) => figuresOf(result, measure));
  const column = (key: "error" | "rest" | "peak"): Float64Array =>
    Float64Array.from(figures, (one) => one[key] ?? NaN);
  const columns = { errors: column("error"), strain: { rest: column("rest"), peak: column("peak") } };
  const results = points.map(({ result }) => result);
  const where = (holds: (result: Assessment) => boolean): SweepValue[] =>
    points.filter(({ result }) => holds(result)).map(({ value }) => value);
  const note = (values: readonly SweepValue[], opening: string): string[] =>
    values.length > 0
      ? [
          `${opening} ${values
            .toSorted((a, b) => rank(a) - rank(b))
            .map(valueText)
            .join(", ")}.`,
        ]
      : [];
  return {
    parameter,
    measure,
    current,
    values: points.map(({ value }) => value),
    ...columns,
    figure: followed(own, results, { ...columns, measure }, maxStrain),
    unstable: results.map(blowsUp),
    notes: [
      ...note(where(blowsUp), `Unstable at ${parameter}`),
      ...note(
        where(({ trouble }) => trouble === "jitters"),
        `It jitters, and never rests, at ${parameter}`,
      ),
      ...note(costly, "Left out, to stay within the bound on work:"),
      ...note(refused, `Left out, as the scene has errors with ${parameter}`),
    ],
  };
}

/** The figure that the fixes are ranked by. A scene with no strain at all, as one of springs, has only its errors. */
function followed(
  own: Facts,
  results: readonly Assessment[],
  { strain, errors, measure }: Pick<Sweep, "strain" | "errors" | "measure">,
  maxStrain?: number,
): Sweep["figure"] {
  const figure = rankedBy(own);
  const { label, unit } = figure;
  const { sort = "strain", when = own.still ? "rest" : "peak" } = sameIn(own.symptoms, figure) ?? {};
  if (sort !== "strain") {
    const values = Float64Array.from(results, (result) =>
      blowsUp(result) ? NaN : (sameIn(result.symptoms, figure)?.value ?? (result.trouble ? NaN : 0)),
    );
    return { label, unit, values, limit: null };
  }
  if (!strain[when].some(Boolean)) return { label: measure, unit: "", values: errors, limit: null };
  const values = strain[when].map((share) => 100 * share);
  return { label, unit, values, limit: 100 * (maxStrain ?? STRAIN_LIMITS[when]) };
}

function figuresOf(result: Assessment, measure: string): Strain & { error: number | null } {
  const { trouble, still, depth } = result;
  if (blowsUp(result)) return { error: null, rest: null, peak: null };
  if (still?.ending === "converged" && still.passes < still.solver.passes) {
    // It stopped once it had converged, which would look like a stall.
    const { solver } = still;
    solver.advance(startOfPass(solver.at, solver.passes));
    const { strain } = worstStrain(solver);
    return { error: measureResidual(solver).max, rest: strain, peak: strain };
  }
  const error = measure === "worst droop" ? result.error : Math.abs(solverShare(result));
  return { ...strainOfRun(result), error: !trouble && (measure === "residual" || depth) ? error : null };
}
