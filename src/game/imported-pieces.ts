// A game's particles and bodies, cut into what a scene can hold: one convex shape to a body.
import { orientationAt } from "../constraints/system";
import type { NodeSpec } from "../engines/engine";
import { add, magnitude, rotated, subtract, vectorAt, type Vec3 } from "../math/vec3";
import type { Model, Outline } from "../model/model";
import { cornersOf, describedSolid, round, solidsOf, wholeSolid, type Solid } from "./imported-body";
import type { Collider } from "./imported-contacts";

export interface Piece extends Collider {
  readonly node: number;
  /** Missing for a particle, and for the ground. */
  readonly solid?: Solid;
}

/** Notes that the scene lacks something of a node. `what` has a % for its id. */
type Lose = (what: string, node: number) => void;

/** As a share of the world's size: what is level. */
export const LEVEL = 1e-5;
/** The radius of what has none, as a share of the thinnest moving body. */
const THIN = 0.05;

export class Pieces {
  /** By a node's index. */
  readonly ofNode: Piece[][];
  /** A level floor that is no shape of a scene's, such as an edge or a half-space. */
  readonly ground: (Piece & { readonly y: number }) | undefined;
  private readonly thin: number;

  constructor(
    private readonly model: Model,
    private readonly specs: readonly NodeSpec[],
    private readonly lose: Lose,
  ) {
    const { nodes, dimension, size } = model;
    const edges = nodes.bodies.flatMap(({ shape, motion }) =>
      motion === "dynamic" && "box" in shape ? shape.box.slice(0, dimension).filter(Boolean) : [],
    );
    this.thin = THIN * edges.reduce((least, edge) => Math.min(least, edge), size / 10);
    const floor = this.findFloor();
    this.ground = floor && { node: floor.node, y: floor.y, surface: floor.surface, isDynamic: false };
    if (floor) lose("the ends of % (now a ground that has none)", floor.node);
    this.ofNode = specs.map((_, node) => this.cut(node, floor?.part));
  }

  get all(): Piece[] {
    return [...this.ofNode.flat(), ...(this.ground ? [this.ground] : [])];
  }

  /**
   * The piece that a joint holds on to. What a constraint ties never collides. So where the engine has a static body
   * collide with the other end, or gives it no shape, the joint gets a dot of its own.
   */
  holderOf(node: number, anchor: Vec3, collides: (piece: Piece) => boolean): Piece {
    const pieces = this.ofNode[node];
    const { body, described } = this.specs[node];
    if (body?.motion !== "static" || described) return pieces[0];
    const distance = ({ solid }: Piece): number => magnitude(subtract(solid?.at ?? anchor, anchor));
    const [nearest] = pieces
      .filter((piece) => (piece.surface ? !collides(piece) : distance(piece) === 0))
      .sort((a, b) => distance(a) - distance(b));
    const dot = { node, isDynamic: false, solid: round(this.thin, this.model.dimension, anchor) };
    return nearest ?? pieces[pieces.push(dot) - 1];
  }

  private cut(node: number, floor: Outline | undefined): Piece[] {
    const { model, lose, thin } = this;
    const { nodes, dimension } = model;
    const { body, described } = this.specs[node];
    const own = { node, isDynamic: nodes.inverseMass[node] > 0 };
    if (!body) return [own];
    if (described)
      return [{ ...own, solid: describedSolid(nodes.bodies[node - nodes.particleCount], dimension) }];
    const parts = body.outlines.flatMap((part, i) => {
      const surface = body.surfaces?.[i];
      return part === floor || !surface ? [] : { part, surface };
    });
    if (body.surfaces?.includes(null)) lose("the sensor of %", node);
    if (body.motion === "static")
      return parts.flatMap(({ part, surface }) => {
        const solids = solidsOf(part, dimension, thin);
        if (solids.length > 0) return solids.map((solid) => ({ ...own, solid, surface }));
        lose(dimension === 2 ? "the shape of % (now a polygon around it)" : "the static shape of %", node);
        return dimension === 2 ? { ...own, solid: wholeSolid([part], dimension, thin), surface } : [];
      });
    if (parts.length === 0) return [{ ...own, solid: round(thin, dimension) }];
    const solid = wholeSolid(
      parts.map(({ part }) => part),
      dimension,
      thin,
    );
    if (!solid.isExact) lose(`the shape of % (now a ${Object.keys(solid.shape)[0]} around it)`, node);
    if (new Set(parts.map(({ surface }) => JSON.stringify(surface))).size > 1)
      lose("the friction, restitution and filter of all but the first part of %", node);
    return [{ ...own, solid, surface: parts[0].surface }];
  }

  /** The highest such top that all that moves is over. */
  private findFloor(): (Omit<Piece, "isDynamic"> & { part: Outline; y: number }) | undefined {
    const { nodes, yDown, size, dimension } = this.model;
    const up = yDown ? -1 : 1;
    const movers = [...nodes.inverseMass].flatMap((w, node) => (w > 0 ? [vectorAt(nodes.pose, node)] : []));
    const tops = this.specs.flatMap(({ body }, node) => {
      const turn = orientationAt({ ...nodes, nodeCount: nodes.count }, node);
      const placed = (corner: Vec3): Vec3 =>
        add(vectorAt(nodes.pose, node), rotated(corner, nodes.pose, turn));
      return (body?.motion === "static" ? body.outlines : []).flatMap((part, i) => {
        const surface = body?.surfaces?.[i];
        const isEdge = "line" in part && part.radius === 0 && part.line.length === 2;
        if (!surface || !(isEdge || solidsOf(part, dimension, 0).length === 0)) return [];
        const corners = cornersOf(part).map(placed);
        const height = corners.reduce((most, [, y]) => Math.max(most, up * y), -Infinity);
        const top = corners.filter(([, y]) => up * y > height - LEVEL * size);
        const spans = (point: Vec3, axis: number): boolean =>
          top.some((corner) => corner[axis] <= point[axis]) &&
          top.some((corner) => corner[axis] >= point[axis]);
        const isUnder = (point: Vec3): boolean =>
          up * point[1] > height && spans(point, 0) && (dimension === 2 || spans(point, 2));
        return top.length >= dimension && movers.every(isUnder)
          ? { node, part, surface, y: up * height }
          : [];
      });
    });
    return tops.sort((a, b) => up * (b.y - a.y))[0];
  }
}
