import { magnitude } from "../../../src/math/vec3";
import { numberText, roundDown } from "../../numbers";
import type { DrawnRun } from "../drawn-run";
import { clamp, direction, offset } from "../geometry/plane";
import { arrow } from "../geometry/symbols";
import { markOf, marksOf } from "../marks/registry";
import type { RunFrame } from "../run-frame";
import { Layer, type Path } from "../shapes";
import { kindsInUse } from "../topology-info";
import { NO_ANNOTATION, type Annotation } from "./annotation";

/** With more forces than this, arrows would bury the scene, and only those of picked constraints are drawn. */
const MOST_FORCES = 40;

/** The strongest force that gets an arrow. */
export function strongestForce(runFrame: RunFrame): number {
  const { topology } = runFrame;
  // An arrow shows the force of our own spring, which is not the engine's.
  if (topology.engine) return 0;
  const marks = marksOf(topology);
  const used = kindsInUse(topology);
  if (!marks.some((mark, index) => mark.force && used.includes(topology.kinds[index]))) return 0;
  let strongest = 0;
  for (let c = 0; c < topology.constraintCount; c++) {
    const force = runFrame.isLive(c) && marks[topology.kind[c]].force?.(runFrame, c);
    if (force && magnitude(force) < Infinity) strongest = Math.max(strongest, magnitude(force));
  }
  return strongest;
}

/** An arrow at each end of each spring. A force of `peak` gets the longest. */
export function forceArrows(run: DrawnRun, peak: number, picked: readonly number[]): Annotation {
  const { context } = run;
  const { runFrame, palette, viewport } = context;
  if (!(peak > 0)) return NO_ANNOTATION;
  const pixelsPerNewton = clamp(0.45 * context.spacing, 22, 56) / peak;
  const hasForce = (c: number): boolean =>
    runFrame.isLive(c) && markOf(runFrame.topology, c).force !== undefined;
  const all = run.batched ? null : run.constraints.filter(hasForce);

  const shapes = (all && all.length <= MOST_FORCES ? all : picked.filter(hasForce)).flatMap((c): Path[] => {
    const force = markOf(runFrame.topology, c).force?.(runFrame, c);
    const { centreLine, halfWidth } = run.geometryOf(c);
    const [dx, dy] = force ? viewport.vector(force) : [0, 0];
    const length = (Math.hypot(dx, dy) * pixelsPerNewton) / viewport.scale;
    if (!(length > 2 && length < Infinity)) return [];
    const along = direction([0, 0], [dx, dy]);
    // Beside the coil, on opposite sides, so that the two never meet.
    return [1, -1].flatMap((sign, end) => {
      const from = offset(centreLine[end], along, 0, sign * (halfWidth + 8));
      return arrow(from, offset(from, along, sign * length), palette.force, palette.background, 1.15);
    });
  });
  if (shapes.length === 0) return NO_ANNOTATION;

  const unit = roundDown(34 / pixelsPerNewton);
  return {
    glyphs: [{ layer: Layer.arrow, shapes, data: { role: "forces" } }],
    legend: [
      {
        text: `F = ${numberText(unit)}`,
        width: unit * pixelsPerNewton,
        sample: (from, to) => arrow(from, to, palette.force, palette.background, 1.15),
      },
    ],
  };
}
