import { vectorAt } from "../../../src/math/vec3";
import { countText } from "../../numbers";
import { between, clamp, contains, direction, distance, offset, type Point } from "../geometry/plane";
import { roundDown } from "../geometry/round";
import type { Sketch } from "../sketch";

/** Moves, 3 numbers for each node, as one run's sketch shows them. */
export interface Field {
  readonly sketch: Sketch;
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

function longestArrow({ spacing }: Sketch): number {
  return clamp(0.6 * spacing, 26, 52);
}

/** The round factor that makes the longest move a readable arrow: never under 1. Null if nothing moves. */
export function magnification(fields: readonly Field[]): number | null {
  let factor = Infinity;
  for (const { sketch, vectors } of fields) {
    const { nodeCount, size } = sketch.subject.topology;
    let largest = 0;
    for (let i = 0; i < 3 * nodeCount; i += 3) {
      const squared =
        vectors[i] * vectors[i] + vectors[i + 1] * vectors[i + 1] + vectors[i + 2] * vectors[i + 2];
      if (squared > largest && squared < Infinity) largest = squared;
    }
    largest = Math.sqrt(largest);
    if (largest > NOISE * size)
      factor = Math.min(factor, longestArrow(sketch) / (largest * sketch.lens.scale));
  }
  return factor === Infinity ? null : factor < 2 ? 1 : roundDown(factor);
}

export function factorText(factor: number): string {
  return `×${factor < 1e6 ? countText(factor) : factor.toExponential().replace("+", "")}`;
}

/** In a dense scene, only the longest arrow in each cell of a grid is drawn. */
function thinned({ sketch, vectors }: Field, factor: number): number[] {
  const { screen, lens, subject } = sketch;
  const { rect } = lens;
  const { nodeCount } = subject.topology;
  const cell =
    nodeCount <= 30 ? 1 : nodeCount <= 2000 ? 1.15 * longestArrow(sketch) : 1.6 * longestArrow(sketch);
  const floor = (SHORTEST / (factor * lens.scale)) ** 2;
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
export function layArrows(field: Field, factor: number, lane: Lane): [Point, Point][] {
  const { sketch, vectors } = field;
  const made = lane === "made";
  return (field.nodes ?? thinned(field, factor)).flatMap((node): [Point, Point][] => {
    // Where the node has got to, not where an animation has it now.
    const at = sketch.lens.point(vectorAt(sketch.subject.moment.pose, node));
    const [dx, dy] = sketch.lens.vector(vectorAt(vectors, node));
    const length = factor * Math.hypot(dx, dy);
    if (!(length >= SHORTEST && length < Infinity)) return [];
    const along = direction([0, 0], [dx, dy]);
    const large = sketch.subject.isBody(node) || sketch.subject.topology.radius[node] > 0;
    const radius = large ? 0 : sketch.radius(node);
    const aside = !large && liesAlongLink(sketch, node, along);
    const below = Math.abs(along[0]) > 0.3 ? Math.sign(along[0]) : -Math.sign(along[1]);
    const room = aside && isBesidePin(sketch, node, length) ? SUPPORT_ROOM : Math.max(radius - 2, 1);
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
function isBesidePin(sketch: Sketch, node: number, length: number): boolean {
  const { topology, facts } = sketch.subject;
  return facts
    .neighboursOf(node)
    .some(
      (other) =>
        topology.inverseMass[other] === 0 && distance(sketch.at(node), sketch.at(other)) < length + 4,
    );
}

const PARALLEL = Math.cos(0.3);

export function liesAlongLink(sketch: Sketch, node: number, [ux, uy]: Point): boolean {
  // In a mesh there is no clear side to move to.
  if (sketch.subject.facts.mesh) return false;
  return sketch.subject.facts.neighboursOf(node).some((other) => {
    const [dx, dy] = direction(sketch.at(node), sketch.at(other));
    return distance(sketch.at(node), sketch.at(other)) > 0 && Math.abs(dx * ux + dy * uy) > PARALLEL;
  });
}
