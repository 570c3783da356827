import { cross, greatest } from "d3";
import { vectorAt } from "../../../src/math/vec3";
import { direction, distance, offset, type Point } from "../geometry/plane";
import { silhouette } from "../marks/body";
import { marksOf } from "../marks/registry";
import { circle, Layer, line, segments, type Figure, type Glyph, type Style } from "../shapes";
import type { DrawnRun } from "../drawn-run";
import { Subject } from "../subject";
import { liesAlongLink } from "./arrow-field";
import type { Key, Note } from "./note";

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

const TICK = 16;

interface Named {
  readonly label: string;
  readonly pose: Float64Array;
}

/**
 * Ghosts that have names: the result before an edit, the right result, an exact shape. They often lie right under
 * their chain, so the node that differs most gets a tick across the chain in each of them, and the name.
 */
export function namedGhosts(run: DrawnRun, all: readonly Named[]): Note[] {
  const { sketch } = run;
  const { palette, subject, lens } = sketch;
  const ghosts = all.filter(({ pose }) => pose.length === subject.pose.length);
  const placeIn = ({ pose }: Named, node: number): Point => lens.point(vectorAt(pose, node));
  const apart = ([ghost, node]: [Named, number]): number => distance(placeIn(ghost, node), sketch.at(node));
  // Of nodes that differ about equally, the last is likeliest to be a chain's tip.
  const farthest = greatest(
    cross(ghosts, run.nodes),
    (pair) => apart(pair) * (1 + (0.1 * pair[1]) / subject.topology.nodeCount),
  );

  return ghosts.map((ghost, place): Note => {
    const { label, pose } = ghost;
    const stroke = [palette.delta, palette.force, palette.foreground][place % 3];
    const style = { stroke, width: 1.5, opacity: 0.85, dash: DASHES[place % DASHES.length] };
    const layer = run.crowded ? Layer.crowd : Layer.ghost;
    const glyphs: Glyph[] = [{ layer, shapes: drawGhost(run, pose, style), data: { ghost: label } }];
    const keys: Key[] = [{ text: label, sample: (from, to) => [segments([[from, to]], style)] }];
    if (!farthest || !(apart(farthest) > APART)) return { glyphs, keys };

    const [, node] = farthest;
    const [at, along] = [placeIn(ghost, node), direction(placeIn(...farthest), sketch.at(node))];
    const hidden = !subject.isBody(node) && liesAlongLink(sketch, node, along);
    const clearance = hidden ? Math.max(TICK, sketch.radius(node) + 6) : sketch.radius(node);
    const tick = line([offset(at, along, 0, -clearance), offset(at, along, 0, clearance)], {
      stroke,
      width: 1.5,
    });
    if (hidden) glyphs.push({ layer: Layer.glow, depth: Infinity, shapes: [tick] });
    const side: Point = hidden ? [along[1], -along[0]] : [-along[0], -along[1]];
    const name = { key: `ghost ${place}`, at, clearance, side, needed: false, text: label, color: stroke };
    return { glyphs, keys, labels: [name] };
  });
}
