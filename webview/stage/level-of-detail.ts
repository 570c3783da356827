import { ConstraintState } from "../../src/protocol";
import { INVALID_SHADE, SHADES } from "./colour-scales";
import type { DrawContext } from "./draw-context";
import { clamp } from "./geometry/plane";
import { SHORTEST_ARM, angle } from "./marks/angle";
import { ballFill, particleColor } from "./marks/particle";
import { marksOf } from "./marks/registry";
import { Layer, type Path, type Glyph } from "./shapes";

// A large scene is drawn in batches of one colour, straight from its columns, with no object for each item.

/** The most nodes and constraints that are drawn one by one: in a picture that stands, and in one that moves. */
export const DETAIL_BUDGET = { paused: 1500, playing: 700 };
/** Of a large scene: how many pins, bodies, and constraints that are more than a stroke, keep their own marks. */
const SPECIAL_BUDGET = 250;
/** Shorter than this, any link is just a stroke. */
const SHORT = 14;
const SMALLEST_DOT = 1.3;
/** Solid particles are sorted into this many depths for each width of the pane. */
const SLABS = 60;
const SKIPPED = 255;
/** A stroke cannot be hollow, so a compressed link loses this share of itself at each end. */
const CUT = 0.3;

export interface LevelOfDetail {
  /** What is drawn one by one. */
  readonly nodes: number[];
  readonly constraints: number[];
  /** The rest. Null if everything in view is drawn one by one. */
  readonly batch: Glyph | null;
}

/** For each node, a bit for each side of the pane that it lies beyond. Ends that share a bit hide their link. */
function outcodes({ screen, viewport: { rect, scale }, runFrame, spacing }: DrawContext): Uint8Array {
  const { nodeCount, particleCount, radius } = runFrame.topology;
  const { absent } = runFrame.buffers;
  const codes = new Uint8Array(nodeCount);
  const [left, top, right, bottom] = [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height];
  for (let node = 0; node < nodeCount; node++) {
    const margin =
      20 + spacing + scale * (node < particleCount ? radius[node] : runFrame.boundingRadius(node));
    const x = screen[3 * node];
    const y = screen[3 * node + 1];
    codes[node] =
      (x < left - margin ? 1 : x > right + margin ? 2 : 0) |
      (y < top - margin ? 4 : y > bottom + margin ? 8 : 0);
    if (absent?.[node]) codes[node] = 15;
  }
  return codes;
}

/** Leaves out what is out of view. If much remains, it is batched. */
export function chooseLevelOfDetail(context: DrawContext, budget: number): LevelOfDetail {
  const { topology } = context.runFrame;
  const { constraintCount, nodeCount, ends, endStart } = topology;
  const { absent } = context.runFrame.buffers;
  const codes = outcodes(context);
  const shown = new Uint8Array(constraintCount);
  const isHidden = marksOf(topology).map((mark) => mark === angle && context.spacing < SHORTEST_ARM);
  let count = 0;
  for (let c = 0; c < constraintCount; c++) {
    let shared = 15;
    for (let end = endStart[c]; end < endStart[c + 1]; end++) shared &= codes[ends[end]];
    if (shared === 0 && !isHidden[topology.kind[c]] && !absent?.[nodeCount + c]) count += shown[c] = 1;
  }
  for (let node = 0; node < nodeCount; node++) if (codes[node] === 0) count++;

  const nodes: number[] = [];
  const constraints: number[] = [];
  if (count > budget) {
    const shapes = [...batchLinks(context, shown, constraints), ...batchDots(context, codes, nodes)];
    return { nodes, constraints, batch: { layer: Layer.batch, shapes } };
  }
  codes.forEach((code, node) => code === 0 && nodes.push(node));
  shown.forEach((visible, c) => visible && constraints.push(c));
  return { nodes, constraints, batch: null };
}

/** A counting sort by shade. Constraints that keep their own marks go to `special`. */
function batchLinks(context: DrawContext, shown: Uint8Array, special: number[]): Path[] {
  const { runFrame, screen, colourMap, viewport } = context;
  const { constraintCount, particleCount, ends, endStart, kind, restLength } = runFrame.topology;
  const { states } = runFrame.buffers;
  const { tethers } = runFrame.info;
  const straight = marksOf(runFrame.topology).map((mark) => mark.straight === true);
  const shades = new Uint8Array(constraintCount).fill(SKIPPED);
  const counts = new Int32Array(INVALID_SHADE + 1);

  for (let c = 0; c < constraintCount; c++) {
    if (
      !shown[c] ||
      tethers[c] ||
      states[c] === ConstraintState.disabled ||
      states[c] === ConstraintState.broken
    )
      continue;
    const first = endStart[c];
    const pair = endStart[c + 1] - first === 2;
    const stroke = straight[kind[c]] || restLength[c] * viewport.scale < SHORT;
    const plain = pair && stroke && ends[first] < particleCount && ends[first + 1] < particleCount;
    if (!plain && special.length < SPECIAL_BUDGET) special.push(c);
    else if (pair) counts[(shades[c] = context.shade(c))]++;
  }

  const batches = Array.from(counts, (count) => new Float32Array(4 * count));
  const filled = new Int32Array(counts.length);
  const shortened = colourMap.turns ? 0 : SHADES - 1;
  for (let c = 0; c < constraintCount; c++) {
    const shade = shades[c];
    if (shade === SKIPPED) continue;
    const batch = batches[shade];
    const a = 3 * ends[endStart[c]];
    const b = 3 * ends[endStart[c] + 1];
    const at = filled[shade];
    const cut = shade < shortened ? CUT : 0;
    const x = cut * (screen[b] - screen[a]);
    const y = cut * (screen[b + 1] - screen[a + 1]);
    batch[at] = screen[a] + x;
    batch[at + 1] = screen[a + 1] + y;
    batch[at + 2] = screen[b] - x;
    batch[at + 3] = screen[b + 1] - y;
    filled[shade] = at + 4;
  }
  // The worst errors go on top, where a fold cannot hide them.
  return batches
    .map((coordinates, shade) => ({ coordinates, shade }))
    .filter(({ coordinates }) => coordinates.length > 0)
    .sort((a, b) => Math.abs(a.shade - SHADES) - Math.abs(b.shade - SHADES))
    .map(({ coordinates, shade }) => {
      const { color, width } = context.styleOfShade(shade);
      return { type: "segments", coordinates, stroke: color, width };
    });
}

/** Particles by colour and size, and solid ones by depth too. Those too small to tell from their links are left out. */
function batchDots(context: DrawContext, codes: Uint8Array, special: number[]): Path[] {
  const { runFrame, screen, viewport } = context;
  const { nodeCount, particleCount, inverseMass, mass, radius, constraintCount } = runFrame.topology;
  const specks = context.dotRadius < SMALLEST_DOT && 2 * constraintCount >= nodeCount;
  const slabsPerUnit = (SLABS * viewport.scale) / Math.max(viewport.rect.width, viewport.rect.height);
  const byColor = new Map<string, Map<number, Dots>>();
  const all: Dots[] = [];
  for (let node = 0; node < nodeCount; node++) {
    if (codes[node] !== 0) continue;
    const own = node >= particleCount || inverseMass[node] === 0;
    if (own && special.length < 2 * SPECIAL_BUDGET) {
      special.push(node);
      continue;
    }
    if (specks && !own && radius[node] === 0 && mass[node] <= runFrame.info.typicalMass) continue;
    const color = particleColor(context, node);
    const quarters = Math.round(4 * Math.max(1, context.radius(node)));
    const solid = radius[node] > 0 && quarters > 10;
    const slab = solid ? clamp(Math.round(screen[3 * node + 2] * slabsPerUnit), -SLABS, SLABS) : SLABS + 1;
    const key = 4 * SLABS * quarters + slab;
    let groups = byColor.get(color);
    if (!groups) byColor.set(color, (groups = new Map()));
    let dots = groups.get(key);
    if (!dots) {
      groups.set(key, (dots = { color, radius: quarters / 4, solid, slab, coordinates: [] }));
      all.push(dots);
    }
    dots.coordinates.push(screen[3 * node], screen[3 * node + 1]);
  }
  return all
    .sort((a, b) => a.slab - b.slab)
    .flatMap(({ color, radius, solid, coordinates }) => {
      const discs = { type: "discs", coordinates, radius, fill: color } as const;
      return solid
        ? [discs, { ...discs, radius: radius - 1, fill: ballFill(context.palette, color) }]
        : [discs];
    });
}

interface Dots {
  readonly color: string;
  readonly radius: number;
  readonly solid: boolean;
  readonly slab: number;
  readonly coordinates: number[];
}
