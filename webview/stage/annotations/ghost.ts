import { cross, greatest, sum } from "d3";
import { vectorAt } from "../../../src/math/vec3";
import type { DrawnRun } from "../drawn-run";
import { direction, distance, offset, type Point } from "../geometry/plane";
import type { LegendEntry } from "../legend";
import { silhouette } from "../marks/body";
import { marksOf } from "../marks/registry";
import { RunFrame } from "../run-frame";
import { circle, Layer, line, segments, type Path, type Glyph, type Style } from "../shapes";
import type { Annotation } from "./annotation";
import { liesAlongLink } from "./vector-field";

/** A ghost nearer than this to its node would only blur it. */
const APART = 2.5;
const MOST_LINKS = 30_000;

/** Another pose of a run's nodes, in outline, where it differs. */
export function drawGhost(run: DrawnRun, pose: Float64Array, style: Style): Path[] {
  const { context, batched } = run;
  const { runFrame, viewport, screen } = context;
  const { topology } = runFrame;
  const { nodeCount, particleCount, constraintCount, ends, endStart } = topology;
  const there = viewport.projectAll(pose, nodeCount);
  const at = (node: number): Point => [there[3 * node], there[3 * node + 1]];
  const shift = (node: number): number =>
    Math.abs(there[3 * node] - screen[3 * node]) + Math.abs(there[3 * node + 1] - screen[3 * node + 1]);

  const ghost = new RunFrame(topology, runFrame.buffers, pose);
  const marks = marksOf(topology);
  const shapes: Path[] = [];
  const links: number[] = [];
  for (let c = 0; c < constraintCount; c += Math.ceil(constraintCount / MOST_LINKS)) {
    const a = ends[endStart[c]];
    const b = ends[endStart[c] + 1];
    const link = endStart[c + 1] - endStart[c] === 2 && a < particleCount && b < particleCount;
    if (!link || runFrame.info.tethers[c] || !(shift(a) + shift(b) > APART) || !runFrame.isLive(c)) continue;
    // A mark that needs no figure can be laid out in any pose, so a slack rope's ghost hangs too.
    const curve = !batched && runFrame.figure(c).done && marks[topology.kind[c]].extent?.(ghost, c);
    if (curve && curve.length > 2) shapes.push(line(context.project(curve), style));
    else links.push(there[3 * a], there[3 * a + 1], there[3 * b], there[3 * b + 1]);
  }
  const dense = batched || context.spacing < 12;
  shapes.push({ type: "segments", coordinates: links, ...style, ...(dense && { dash: undefined }) });
  if (batched) return shapes.map((shape) => ({ ...shape, width: 0.5 }));

  const ring = { ...style, dash: context.dotRadius > 5 && style.dash ? [2.5, 2.5] : undefined };
  for (const node of run.nodes) {
    if (runFrame.isBody(node)) {
      const [outline, present] = [silhouette(context, node, pose), silhouette(context, node)];
      const moved = outline.some((point) => present.every((other) => distance(point, other) > APART));
      if (moved) shapes.push(line(outline, style));
    } else if (shift(node) > APART && context.radius(node) > 1.8) {
      shapes.push(
        circle(at(node), context.radius(node), {
          ...ring,
          fill: topology.radius[node] > 0 ? undefined : context.palette.background,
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
export function namedGhosts(run: DrawnRun, all: readonly Named[]): Annotation[] {
  const { context } = run;
  const { palette, runFrame, viewport } = context;
  const ghosts = all.filter(({ pose }) => pose.length === runFrame.pose.length);
  const placeIn = ({ pose }: Named, node: number): Point => viewport.point(vectorAt(pose, node));
  const apart = ([ghost, node]: [Named, number]): number => distance(placeIn(ghost, node), context.at(node));
  // Of nodes that differ about equally, the last is likeliest to be a chain's tip.
  const farthest = greatest(
    cross(ghosts, run.nodes),
    (pair) => apart(pair) * (1 + (0.1 * pair[1]) / runFrame.topology.nodeCount),
  );

  return ghosts.map((ghost, index): Annotation => {
    const { label, pose } = ghost;
    const stroke = [palette.delta, palette.force, palette.foreground][index % 3];
    const style = { stroke, width: 1.5, opacity: 0.85, dash: DASHES[index % DASHES.length] };
    const layer = run.batched ? Layer.batch : Layer.ghost;
    const glyphs: Glyph[] = [{ layer, shapes: drawGhost(run, pose, style), data: { ghost: label } }];
    const legend: LegendEntry[] = [{ text: label, sample: (from, to) => [segments([[from, to]], style)] }];
    if (!farthest || !(apart(farthest) > APART)) return { glyphs, legend };

    const [, node] = farthest;
    const [at, along] = [placeIn(ghost, node), direction(placeIn(...farthest), context.at(node))];
    const hidden = !runFrame.isBody(node) && liesAlongLink(context, node, along);
    const clearance = hidden ? Math.max(TICK, context.radius(node) + 6) : context.radius(node);
    const tick = line([offset(at, along, 0, -clearance), offset(at, along, 0, clearance)], {
      stroke,
      width: 1.5,
    });
    if (hidden) glyphs.push({ layer: Layer.glow, depth: Infinity, shapes: [tick] });
    // Names of poses that lie close stand level with their own, or they could read in the wrong order.
    const close = ghosts
      .map((other) => placeIn(other, node))
      .filter((there, other) => other !== index && distance(at, there) < 2 * TICK);
    // Both sides are taken for a third, which goes up or down as it lies.
    const rise = index < 2 ? 0 : Math.sign(sum(close, ([, y]) => at[1] - y));
    const away = close[0]
      ? direction([0, 0], [at[0] < close[0][0] ? -1 : 1, rise])
      : ([-along[0], -along[1]] as const);
    const side: Point = hidden ? [along[1], -along[0]] : away;
    const name = { key: `ghost ${index}`, at, clearance, side, needed: false, text: label, color: stroke };
    return { glyphs, legend, labels: [name] };
  });
}
