import { polygonContains } from "d3";
import type { AnyItem } from "../../../src/protocol";
import { contactPixel, markedContacts } from "../annotations/contacts";
import type { DrawnRun } from "../drawn-run";
import {
  contains,
  distance,
  distanceToLine,
  middleOf,
  squaredDistanceToSegment,
  type Point,
} from "../geometry/plane";
import { contoursOf } from "../marks/body";

export interface Hit {
  readonly run: DrawnRun;
  readonly item: AnyItem;
}

/** How many pixels a pointer may miss by. */
const REACH = 6;

/** What is at a pixel: a contact, or else a particle, a constraint or a body. It needs no DOM, so a canvas picks as SVG does. */
export function pick(runs: readonly DrawnRun[], point: Point, only?: AnyItem["sort"]): Hit | null {
  for (const run of runs) {
    if (!contains(run.context.viewport.rect, point)) continue;
    const particle = particleAt(run, point);
    // A dot may be no larger than the mark of its contact.
    const isOnDot = particle >= 0 && distance(run.context.at(particle), point) < REACH - 1;
    const contact = only === "node" || isOnDot ? null : contactAt(run, point);
    if (contact !== null) return { run, item: { sort: "contact", index: contact } };
    const constraint = particle < 0 && only !== "node" ? constraintAt(run, point) : -1;
    if (constraint >= 0) return { run, item: { sort: "constraint", index: constraint } };
    const node = particle >= 0 ? particle : bodyAt(run, point);
    if (node >= 0) return { run, item: { sort: "node", index: node } };
  }
  return null;
}

/** Where an item is on the screen. */
export function pixelOf({ run, item }: Hit): Point {
  if (item.sort === "contact") return contactPixel(run.context, item.index);
  return item.sort === "node" ? run.context.at(item.index) : middleOf(run.geometryOf(item.index).centreLine);
}

function contactAt({ context }: DrawnRun, point: Point): number | null {
  let [best, least]: [number | null, number] = [null, REACH / 2];
  for (const { id, tack } of markedContacts(context)) {
    const gap = Math.min(...tack.map((stroke) => distanceToLine(stroke, point)));
    if (gap < least) [best, least] = [id, gap];
  }
  return best;
}

function particleAt({ context }: DrawnRun, [x, y]: Point): number {
  const { screen, runFrame, viewport, spacing } = context;
  const { particleCount, radius, inverseMass } = runFrame.topology;
  // On a dense chain the links must keep some room between the particles.
  const slack = Math.min(REACH, 0.12 * spacing);
  let [best, bestScore] = [-1, Infinity];
  for (let node = 0; node < particleCount; node++) {
    const dx = screen[3 * node] - x;
    const dy = screen[3 * node + 1] - y;
    const outer = 30 + radius[node] * viewport.scale;
    if (!(dx * dx + dy * dy < outer * outer) || runFrame.buffers.absent?.[node]) continue;
    const gap = Math.hypot(dx, dy) - context.radius(node);
    const prized = inverseMass[node] === 0 || runFrame.info.constraintsOn(node).length <= 1;
    if (gap > (prized ? REACH : slack)) continue;
    // Of those that are hit, the one in front; else the nearest, with a lead for pins and loose ends.
    const score = gap <= 0 ? -1e6 - screen[3 * node + 2] * viewport.scale + gap / 1e3 : gap;
    const lead = prized && spacing < 2 * REACH ? 2e6 : 0;
    if (score - lead < bestScore) [best, bestScore] = [node, score - lead];
  }
  return best;
}

function constraintAt(run: DrawnRun, point: Point): number {
  const { tethers } = run.context.runFrame.info;
  let [best, least] = [-1, REACH];
  for (const c of run.constraints) {
    const { centreLine, halfWidth } = run.geometryOf(c);
    // A tether often lies along the links, which come first.
    const gap = distanceToLine(centreLine, point) - halfWidth + (REACH / 2) * tethers[c];
    if (gap < least) [best, least] = [c, gap];
  }
  if (!run.batched) return best;

  const { screen, runFrame } = run.context;
  const { constraintCount, ends, endStart } = runFrame.topology;
  const [x, y] = point;
  let squared = Math.max(least, 0) ** 2;
  for (let c = 0; c < constraintCount; c++) {
    const a = 3 * ends[endStart[c]];
    const b = 3 * ends[endStart[c] + 1];
    const gap = squaredDistanceToSegment(screen[a] - x, screen[a + 1] - y, screen[b] - x, screen[b + 1] - y);
    if (gap < squared && !tethers[c] && runFrame.isLive(c)) [best, squared] = [c, gap];
  }
  return best;
}

function bodyAt({ context, nodes }: DrawnRun, [x, y]: Point): number {
  const hit = nodes.filter(
    (node) =>
      context.runFrame.isBody(node) &&
      contoursOf(context, node).some((contour) =>
        contour[0] === contour.at(-1)
          ? polygonContains(
              contour.map((corner) => [...corner]),
              [x, y],
            )
          : distanceToLine(contour, [x, y]) < REACH,
      ),
  );
  const isBehind = (node: number): number => Number(context.runFrame.isBehind(node));
  return hit.sort((a, b) => isBehind(a) - isBehind(b) || context.depth(b) - context.depth(a))[0] ?? -1;
}
