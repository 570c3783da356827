import { vectorAt } from "../../../src/math/vec3";
import { countText, roundDown } from "../../numbers";
import type { DrawContext } from "../draw-context";
import { between, clamp, contains, direction, distance, offset, type Point } from "../geometry/plane";

/** Displacements, 3 numbers for each node of one run. */
export interface VectorField {
  readonly context: DrawContext;
  readonly vectors: Float64Array;
  /** The nodes that get arrows. By default, as many as there is room for. */
  readonly nodes?: readonly number[];
}

/** How far below a link each sort of arrow goes when it would lie on it. */
const LANES = { made: 1, next: -1, pending: -2 };
type Lane = keyof typeof LANES;

const SHORTEST = 4;
const SUPPORT_ROOM = 9;
/** A move this many times smaller than the scene is rounding, not motion. */
const NOISE = 1e-11;

function longestArrow({ spacing }: DrawContext): number {
  return clamp(0.6 * spacing, 26, 52);
}

/** The round factor that makes the longest move a readable arrow: never under 1. Null if nothing moves. */
export function magnification(fields: readonly VectorField[]): number | null {
  let factor = Infinity;
  for (const { context, vectors } of fields) {
    const { nodeCount, size } = context.runFrame.topology;
    let largest = 0;
    for (let i = 0; i < 3 * nodeCount; i += 3) {
      const squared =
        vectors[i] * vectors[i] + vectors[i + 1] * vectors[i + 1] + vectors[i + 2] * vectors[i + 2];
      if (squared > largest && squared < Infinity) largest = squared;
    }
    largest = Math.sqrt(largest);
    if (largest > NOISE * size)
      factor = Math.min(factor, longestArrow(context) / (largest * context.viewport.scale));
  }
  return factor === Infinity ? null : factor < 2 ? 1 : roundDown(factor);
}

export function factorText(factor: number): string {
  return `×${factor < 1e6 ? countText(factor) : factor.toExponential().replace("+", "")}`;
}

/** In a dense scene, only the longest arrow in each cell of a grid is drawn. */
function thinned({ context, vectors }: VectorField, factor: number): number[] {
  const { screen, viewport, runFrame } = context;
  const { rect } = viewport;
  const { nodeCount } = runFrame.topology;
  const cell =
    nodeCount <= 30 ? 1 : nodeCount <= 2000 ? 1.15 * longestArrow(context) : 1.6 * longestArrow(context);
  const floor = (SHORTEST / (factor * viewport.scale)) ** 2;
  const best = new Map<number, number>();
  const squared = (node: number): number =>
    vectors[3 * node] ** 2 + vectors[3 * node + 1] ** 2 + vectors[3 * node + 2] ** 2;
  // A sample of a very large scene fills the cells as well as all of it would.
  const stride = Math.ceil(nodeCount / 20_000);
  for (let node = 0; node < nodeCount; node += stride) {
    const size = squared(node);
    if (
      !(size >= floor && size < Infinity) ||
      !contains(rect, [screen[3 * node], screen[3 * node + 1]], cell)
    )
      continue;
    const key =
      cell === 1
        ? node
        : Math.floor(screen[3 * node] / cell) * 4096 + Math.floor(screen[3 * node + 1] / cell);
    const rival = best.get(key);
    if (rival === undefined || size > squared(rival)) best.set(key, node);
  }
  return [...best.values()];
}

/**
 * Where to draw each arrow. At true size it runs between two positions, so that of a move already made ends
 * at its node. Any other starts there.
 */
export function layArrows(field: VectorField, factor: number, lane: Lane): [Point, Point][] {
  const { context, vectors } = field;
  const made = lane === "made";
  return (field.nodes ?? thinned(field, factor)).flatMap((node): [Point, Point][] => {
    // Where the node has got to, not where an animation has it now.
    const at = context.viewport.point(vectorAt(context.runFrame.buffers.pose, node));
    const [dx, dy] = context.viewport.vector(vectorAt(vectors, node));
    const length = factor * Math.hypot(dx, dy);
    if (!(length >= SHORTEST && length < Infinity)) return [];
    const along = direction([0, 0], [dx, dy]);
    const large = context.runFrame.isBody(node) || context.runFrame.topology.radius[node] > 0;
    const radius = large ? 0 : context.radius(node);
    const aside = !large && liesAlongLink(context, node, along);
    const below = Math.abs(along[0]) > 0.3 ? Math.sign(along[0]) : -Math.sign(along[1]);
    const room = aside && isBesidePin(context, node, length) ? SUPPORT_ROOM : Math.max(radius - 2, 1);
    const across = aside ? below * (LANES[lane] * 8 + Math.sign(LANES[lane]) * room) : 0;

    if (made && factor === 1) {
      const short = aside ? 0 : Math.min(radius + 1, length / 3);
      return [[offset(at, along, -length, across), offset(at, along, -short, across)]];
    }
    const start = aside || factor === 1 ? 0 : radius + 1;
    const [from, to] = [offset(at, along, start, across), offset(at, along, start + length, across)];
    return [[aside || factor > 1 ? from : between(from, to, Math.min(radius / length, 0.3)), to]];
  });
}

/** True if an arrow of this length could run into a pin's support. */
function isBesidePin(context: DrawContext, node: number, length: number): boolean {
  const { topology, info } = context.runFrame;
  return info
    .neighboursOf(node)
    .some(
      (other) =>
        topology.inverseMass[other] === 0 && distance(context.at(node), context.at(other)) < length + 4,
    );
}

const PARALLEL = Math.cos(0.3);

export function liesAlongLink(context: DrawContext, node: number, [ux, uy]: Point): boolean {
  // In a mesh there is no clear side to move to.
  if (context.runFrame.info.mesh) return false;
  return context.runFrame.info.neighboursOf(node).some((other) => {
    const [dx, dy] = direction(context.at(node), context.at(other));
    return distance(context.at(node), context.at(other)) > 0 && Math.abs(dx * ux + dy * uy) > PARALLEL;
  });
}
