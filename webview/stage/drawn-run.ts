import { range } from "d3";
import { formatExact } from "../../src/math/format";
import { STATE_NAMES } from "../../src/protocol";
import { chooseLevelOfDetail } from "./crowd";
import { drawBody } from "./marks/body";
import type { Drawing } from "./marks/mark";
import { drawParticle } from "./marks/particle";
import { drawSupport } from "./marks/pin";
import { markOf } from "./marks/registry";
import { drawRetired } from "./marks/retired";
import { seriesColor } from "./palette";
import { Layer, line, type Glyph } from "./shapes";
import type { Sketch } from "./sketch";

/** More pins than this are drawn small, so that their supports do not run into each other. */
const FEW_PINS = 4;

/** The nodes and constraints of one run, as glyphs. */
export class DrawnRun {
  readonly glyphs: Glyph[];
  /** Those that have a glyph of their own. */
  readonly nodes: readonly number[];
  readonly constraints: readonly number[];
  /** True if the others are drawn in batches. */
  readonly crowded: boolean;
  private readonly drawings = new Map<number, Drawing>();

  /** With a `budget`, what is out of view is left out, and the rest is batched if it is more than that. */
  constructor(
    readonly sketch: Sketch,
    /** Its place among the runs. */
    readonly place: number,
    budget: number | null,
  ) {
    const { nodeCount, constraintCount } = sketch.subject.topology;
    const levelOfDetail =
      budget !== null
        ? chooseLevelOfDetail(sketch, budget)
        : { nodes: range(nodeCount), constraints: range(constraintCount), batch: null };
    this.nodes = levelOfDetail.nodes;
    this.constraints = levelOfDetail.constraints;
    this.crowded = levelOfDetail.batch !== null;
    this.glyphs = [
      ...(levelOfDetail.batch ? [levelOfDetail.batch] : []),
      ...this.casings(),
      ...this.supports(),
      ...this.constraints.map((c) => this.constraintGlyph(c)),
      ...this.nodes.map((node) => this.nodeGlyph(node)),
    ];
  }

  /** For any constraint, even one in a batch. */
  drawingOf(c: number): Drawing {
    let drawing = this.drawings.get(c);
    if (!drawing) {
      const mark = markOf(this.sketch.subject.topology, c);
      drawing = this.sketch.subject.isLive(c) ? mark.draw(this.sketch, c) : drawRetired(this.sketch, c, mark);
      this.drawings.set(c, drawing);
    }
    return drawing;
  }

  /** A link lies among the particles, unless a body or a flat disc at its end would hide it. */
  layerOf(c: number): Layer {
    const { subject } = this.sketch;
    const { radius, dimension } = subject.topology;
    const hides = (node: number): boolean => subject.isBody(node) || (dimension === 2 && radius[node] > 0);
    return this.drawingOf(c).layer ?? (subject.facts.endsOf(c).some(hides) ? Layer.joint : Layer.solid);
  }

  private constraintGlyph(c: number): Glyph {
    const { subject } = this.sketch;
    const { shapes } = this.drawingOf(c);
    const ends = subject.facts.endsOf(c);
    // Just behind its farthest end, so that it is under both.
    const depth = ends.reduce((least, node) => Math.min(least, this.sketch.depth(node)), Infinity);
    const state = STATE_NAMES[subject.moment.states[c]];
    return {
      layer: this.layerOf(c),
      depth,
      shapes,
      item: { sort: "constraint", index: c },
      data: { constraint: subject.facts.constraintNames.at(c), state, run: String(this.place) },
    };
  }

  private nodeGlyph(node: number): Glyph {
    const { sketch } = this;
    const { subject } = sketch;
    const body = subject.isBody(node);
    const [x, y, z] = Array.from(subject.moment.pose.subarray(3 * node, 3 * node + 3), (value) =>
      formatExact(value + 0),
    );
    // A dot stays over the ends of its links, even of those that lie over the solids.
    const isDot = !body && subject.topology.radius[node] === 0;
    const raised =
      isDot &&
      subject.facts.hasSolids &&
      subject.facts.constraintsOn(node).some((c) => this.layerOf(c) === Layer.joint);
    return {
      layer: raised ? Layer.joint : Layer.solid,
      depth: sketch.depth(node),
      shapes: body ? drawBody(sketch, node) : drawParticle(sketch, node),
      item: { sort: "node", index: node },
      data: {
        [body ? "body" : "particle"]: subject.facts.nodeNames.at(node),
        x,
        y,
        z,
        run: String(this.place),
      },
    };
  }

  private supports(): Glyph[] {
    const { subject } = this.sketch;
    const { inverseMass, radius } = subject.topology;
    const pins = this.nodes.filter(
      (node) => inverseMass[node] === 0 && !subject.isBody(node) && radius[node] * this.sketch.lens.scale < 8,
    );
    const linked = pins.filter((node) => radius[node] === 0 || subject.facts.constraintsOn(node).length > 0);
    const shapes = linked.flatMap((node) => drawSupport(this.sketch, node, linked.length > FEW_PINS));
    return [{ layer: Layer.area, depth: Infinity, shapes }];
  }

  /** Where runs are overlaid, a band in each one's colour under its links. */
  private casings(): Glyph[] {
    const { series, palette, subject, weight } = this.sketch;
    if (series === null) return [];
    const shapes = this.constraints
      .filter((c) => subject.isLive(c))
      .map((c) =>
        line(this.drawingOf(c).spine, {
          stroke: seriesColor(palette, series),
          width: 9 * weight,
          opacity: 0.3,
        }),
      );
    return [{ layer: Layer.area, shapes }];
  }
}
