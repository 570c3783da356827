import { range } from "d3";
import { formatExact } from "../../src/math/format";
import { STATE_NAMES } from "../../src/protocol";
import type { DrawContext } from "./draw-context";
import { direction, offset } from "./geometry/plane";
import { chooseLevelOfDetail } from "./level-of-detail";
import { drawBody } from "./marks/body";
import { drawInactive } from "./marks/inactive";
import type { MarkGeometry } from "./marks/mark";
import { ballFill, drawParticle, drawSupport, particleColor } from "./marks/particle";
import { markOf } from "./marks/registry";
import { runColor } from "./palette";
import { Layer, line, polygon, type Glyph } from "./shapes";

/** More pins than this are drawn small, so that their supports do not run into each other. */
const FEW_PINS = 4;

/** The nodes and constraints of one run, as glyphs. */
export class DrawnRun {
  readonly glyphs: Glyph[];
  /** Those that have a glyph of their own. */
  readonly nodes: readonly number[];
  readonly constraints: readonly number[];
  /** True if the others are drawn in batches. */
  readonly batched: boolean;
  private readonly geometries = new Map<number, MarkGeometry>();

  /** With a `budget`, what is out of view is left out, and the rest is batched if it is more than that. */
  constructor(
    readonly context: DrawContext,
    /** Among the runs: 0 is the scene's own. */
    readonly index: number,
    budget: number | null,
  ) {
    const { nodeCount, constraintCount } = context.runFrame.topology;
    const levelOfDetail =
      budget !== null
        ? chooseLevelOfDetail(context, budget)
        : { nodes: range(nodeCount), constraints: range(constraintCount), batch: null };
    this.nodes = levelOfDetail.nodes.filter((index) => context.runFrame.has({ sort: "node", index }));
    this.constraints = levelOfDetail.constraints.filter((index) =>
      context.runFrame.has({ sort: "constraint", index }),
    );
    this.batched = levelOfDetail.batch !== null;
    this.glyphs = [
      ...(levelOfDetail.batch ? [levelOfDetail.batch] : []),
      ...this.casings(),
      ...this.supports(),
      ...this.constraints.flatMap((c) => this.sleeve(c)),
      ...this.constraints.map((c) => this.constraintGlyph(c)),
      ...this.nodes.map((node) => this.nodeGlyph(node)),
    ];
  }

  /** For any constraint, even one in a batch. */
  geometryOf(c: number): MarkGeometry {
    let geometry = this.geometries.get(c);
    if (!geometry) {
      const mark = markOf(this.context.runFrame.topology, c);
      geometry = this.context.runFrame.isLive(c)
        ? mark.draw(this.context, c)
        : drawInactive(this.context, c, mark);
      this.geometries.set(c, geometry);
    }
    return geometry;
  }

  /** A link lies among the particles, unless a body or a flat disc at its end would hide it. */
  layerOf(c: number): Layer {
    const { runFrame } = this.context;
    const { radius, dimension } = runFrame.topology;
    const hides = (node: number): boolean => runFrame.isBody(node) || (dimension === 2 && radius[node] > 0);
    return this.geometryOf(c).layer ?? (runFrame.info.endsOf(c).some(hides) ? Layer.joint : Layer.solid);
  }

  private constraintGlyph(c: number): Glyph {
    const { runFrame } = this.context;
    const { shapes } = this.geometryOf(c);
    const ends = runFrame.info.endsOf(c);
    // Just behind its farthest end, so that it is under both.
    const depth = ends.reduce((least, node) => Math.min(least, this.context.depth(node)), Infinity);
    const state = STATE_NAMES[runFrame.buffers.states[c]];
    return {
      layer: this.layerOf(c),
      depth,
      shapes,
      item: { sort: "constraint", index: c },
      data: { constraint: runFrame.info.constraintNames.at(c), state, run: String(this.index) },
    };
  }

  private nodeGlyph(node: number): Glyph {
    const { context } = this;
    const { runFrame } = context;
    const body = runFrame.isBody(node);
    const [x, y, z] = Array.from(runFrame.buffers.pose.subarray(3 * node, 3 * node + 3), (value) =>
      formatExact(value + 0),
    );
    // A dot stays over the ends of its links, even of those that lie over the solids.
    const isDot = !body && runFrame.topology.radius[node] === 0;
    const isScenery = runFrame.info.isScenery(node);
    const raised =
      isDot &&
      runFrame.info.hasSolids &&
      runFrame.info.constraintsOn(node).some((c) => this.layerOf(c) === Layer.joint);
    return {
      layer: raised
        ? Layer.joint
        : isScenery
          ? Layer.backdrop
          : runFrame.isBehind(node)
            ? Layer.area
            : Layer.solid,
      depth: isScenery ? -Infinity : context.depth(node),
      shapes: body ? drawBody(context, node) : drawParticle(context, node),
      item: { sort: "node", index: node },
      data: {
        [body ? "body" : "particle"]: runFrame.info.nodeNames.at(node),
        x,
        y,
        z,
        run: String(this.index),
      },
    };
  }

  /** What things hit of a link. Its ends' own discs round it off. */
  private sleeve(c: number): Glyph[] {
    const { context } = this;
    const { runFrame, palette, viewport } = context;
    const radii = runFrame.thickness(c)?.map((radius) => radius * viewport.scale);
    if (!radii || Math.max(...radii) < 2 || !runFrame.isLive(c)) return [];
    const [a, b] = context.project(runFrame.anchors(c));
    const along = direction(a, b);
    const corners = [
      offset(a, along, 0, radii[0]),
      offset(b, along, 0, radii[1]),
      offset(b, along, 0, -radii[1]),
      offset(a, along, 0, -radii[0]),
    ];
    const ends = Array.from(runFrame.info.endsOf(c));
    const fill = ballFill(palette, particleColor(context, ends[0]));
    const depth = Math.min(...ends.map((node) => context.depth(node)));
    return [
      {
        layer: Layer.solid,
        depth,
        shapes: [polygon(corners, { fill, fillOpacity: 0.6 })],
        data: { role: "thickness" },
      },
    ];
  }

  private supports(): Glyph[] {
    const { runFrame } = this.context;
    const { inverseMass, radius } = runFrame.topology;
    const pins = this.nodes.filter(
      (node) =>
        inverseMass[node] === 0 && !runFrame.isBody(node) && radius[node] * this.context.viewport.scale < 8,
    );
    const linked = pins.filter((node) => radius[node] === 0 || runFrame.info.constraintsOn(node).length > 0);
    const shapes = linked.flatMap((node) => drawSupport(this.context, node, linked.length > FEW_PINS));
    return [{ layer: Layer.area, depth: Infinity, shapes }];
  }

  /** Where runs are overlaid, a band in each one's colour under its links. */
  private casings(): Glyph[] {
    const { series, palette, runFrame, lineScale } = this.context;
    if (series === null) return [];
    const shapes = this.constraints
      .filter((c) => runFrame.isLive(c))
      .map((c) =>
        line(this.geometryOf(c).centreLine, {
          stroke: runColor(palette, series),
          width: 9 * lineScale,
          opacity: 0.3,
        }),
      );
    return [{ layer: Layer.area, shapes }];
  }
}
