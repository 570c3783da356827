import { magnitude } from "../../../src/math/vec3";
import { kindsInUse } from "../../labels";
import { numberText } from "../../numbers";
import type { DrawnRun } from "../drawn-run";
import { arrow } from "../geometry/figures";
import { clamp, direction, offset } from "../geometry/plane";
import { roundDown } from "../geometry/round";
import { markOf, marksOf } from "../marks/registry";
import { Layer, type Figure } from "../shapes";
import type { Subject } from "../subject";
import { NO_NOTE, type Note } from "./note";

/** With more forces than this, arrows would bury the scene, and only those of picked constraints are drawn. */
const MOST_FORCES = 40;

/** The strongest force that gets an arrow. */
export function strongestForce(subject: Subject): number {
  const { topology } = subject;
  const marks = marksOf(topology);
  const used = kindsInUse(topology);
  if (!marks.some((mark, place) => mark.force && used.includes(topology.kinds[place]))) return 0;
  let strongest = 0;
  for (let c = 0; c < topology.constraintCount; c++) {
    const force = subject.isLive(c) && marks[topology.kind[c]].force?.(subject, c);
    if (force && magnitude(force) < Infinity) strongest = Math.max(strongest, magnitude(force));
  }
  return strongest;
}

/** An arrow at each end of each spring. A force of `peak` gets the longest. */
export function forceArrows(run: DrawnRun, peak: number, picked: readonly number[]): Note {
  const { sketch } = run;
  const { subject, palette, lens } = sketch;
  if (!(peak > 0)) return NO_NOTE;
  const pixelsPerNewton = clamp(0.45 * sketch.spacing, 22, 56) / peak;
  const hasForce = (c: number): boolean =>
    subject.isLive(c) && markOf(subject.topology, c).force !== undefined;
  const all = run.crowded ? null : run.constraints.filter(hasForce);

  const shapes = (all && all.length <= MOST_FORCES ? all : picked.filter(hasForce)).flatMap((c): Figure[] => {
    const force = markOf(subject.topology, c).force?.(subject, c);
    const { spine, girth } = run.drawingOf(c);
    const [dx, dy] = force ? lens.vector(force) : [0, 0];
    const length = (Math.hypot(dx, dy) * pixelsPerNewton) / lens.scale;
    if (!(length > 2 && length < Infinity)) return [];
    const along = direction([0, 0], [dx, dy]);
    // Beside the coil, on opposite sides, so that the two never meet.
    return [1, -1].flatMap((sign, end) => {
      const from = offset(spine[end], along, 0, sign * (girth + 8));
      return arrow(from, offset(from, along, sign * length), palette.force, palette.background, 1.15);
    });
  });
  if (shapes.length === 0) return NO_NOTE;

  const unit = roundDown(34 / pixelsPerNewton);
  return {
    glyphs: [{ layer: Layer.arrow, shapes, data: { role: "forces" } }],
    keys: [
      {
        text: `${numberText(unit)} N`,
        width: unit * pixelsPerNewton,
        sample: (from, to) => arrow(from, to, palette.force, palette.background, 1.15),
      },
    ],
  };
}
