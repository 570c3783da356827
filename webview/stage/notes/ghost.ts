import { distance, type Point } from "../geometry/plane";
import { silhouette } from "../marks/body";
import { marksOf } from "../marks/registry";
import { circle, Layer, line, segments, type Figure, type Style } from "../shapes";
import type { DrawnRun } from "../drawn-run";
import { Subject } from "../subject";
import { NO_NOTE, type Note } from "./note";

/** A ghost nearer than this to its node would only blur it. */
const APART = 2.5;
const MOST_LINKS = 30_000;

/** Another pose of a run's nodes, in outline, where it differs. */
export function drawGhost(run: DrawnRun, pose: Float64Array, style: Style): Figure[] {
  const { sketch, crowded } = run;
  const { subject, lens, screen } = sketch;
  const { topology } = subject;
  const { nodeCount, particleCount, constraintCount, ends, endStart } = topology;
  const there = lens.projectAll(pose, nodeCount);
  const at = (node: number): Point => [there[3 * node], there[3 * node + 1]];
  const shift = (node: number): number =>
    Math.abs(there[3 * node] - screen[3 * node]) + Math.abs(there[3 * node + 1] - screen[3 * node + 1]);

  const ghost = new Subject(topology, subject.moment, pose);
  const marks = marksOf(topology);
  const shapes: Figure[] = [];
  const links: number[] = [];
  for (let c = 0; c < constraintCount; c += Math.ceil(constraintCount / MOST_LINKS)) {
    const a = ends[endStart[c]];
    const b = ends[endStart[c] + 1];
    const link = endStart[c + 1] - endStart[c] === 2 && a < particleCount && b < particleCount;
    if (!link || !(shift(a) + shift(b) > APART) || !subject.isLive(c)) continue;
    // A mark that needs no figure can be laid out in any pose, so a slack rope's ghost hangs too.
    const curve = !crowded && subject.figure(c).length === 0 && marks[topology.kind[c]].extent?.(ghost, c);
    if (curve && curve.length > 2) shapes.push(line(sketch.project(curve), style));
    else links.push(there[3 * a], there[3 * a + 1], there[3 * b], there[3 * b + 1]);
  }
  const dense = crowded || sketch.spacing < 12;
  shapes.push({ type: "segments", coordinates: links, ...style, ...(dense && { dash: undefined }) });
  if (crowded) return shapes.map((shape) => ({ ...shape, width: 0.5 }));

  const ring = { ...style, dash: sketch.dot > 5 && style.dash ? [2.5, 2.5] : undefined };
  for (const node of run.nodes) {
    if (subject.isBody(node)) {
      const [outline, present] = [silhouette(sketch, node, pose), silhouette(sketch, node)];
      const moved = outline.some((point) => present.every((other) => distance(point, other) > APART));
      if (moved) shapes.push(line(outline, style));
    } else if (shift(node) > APART && sketch.radius(node) > 1.8) {
      shapes.push(
        circle(at(node), sketch.radius(node), {
          ...ring,
          fill: topology.radius[node] > 0 ? undefined : sketch.palette.background,
        }),
      );
    }
  }
  return shapes;
}

const DASHES = [
  [5, 4],
  [1, 4],
  [9, 4, 1, 4],
];

/** The `place`-th ghost that has a name: the result before an edit, the right result, an exact shape. */
export function namedGhost(run: DrawnRun, ghost: { label: string; pose: Float64Array }, place: number): Note {
  const { palette, subject } = run.sketch;
  if (ghost.pose.length !== subject.pose.length) return NO_NOTE;
  const stroke = [palette.delta, palette.force, palette.foreground][place % 3];
  const style = { stroke, width: 1.5, opacity: 0.85, dash: DASHES[place % DASHES.length] };
  return {
    glyphs: [{ layer: Layer.ghost, shapes: drawGhost(run, ghost.pose, style), data: { ghost: ghost.label } }],
    keys: [{ text: ghost.label, sample: (from, to) => [segments([[from, to]], style)] }],
  };
}
