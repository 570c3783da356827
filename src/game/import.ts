// A game's world at its start, written as a scene for our own solver.
import { clip, listOf } from "../base/words";
import { NodeColumns } from "../compile/node-columns";
import { KINDS } from "../constraints/registry";
import { angularAt, orientationAt } from "../constraints/system";
import { isKeys, type Keys } from "../formats/document";
import { writeScene } from "../formats/json/write";
import { meansKey } from "../formats/spellings";
import { formatCount, formatNumber } from "../math/format";
import { plateOf } from "../math/polygon";
import { Quaternion } from "../math/quaternion";
import { degreesAboutZ } from "../math/trig";
import { add, magnitude, rotated, scaled, vectorAt, type Vec3 } from "../math/vec3";
import { VERSION } from "../model/limits";
import type { Model } from "../model/model";
import type { Game } from "./game";
import { boxAround, cornersOf, exactShapeOf, hasInertia, roundShape } from "./imported-body";
import type { Newcomers } from "./messages";

const DIGITS = 7;
/** As shares of the world's size: what is rounding, what is level, and how large a body with no shape is drawn. */
const [DUST, LEVEL, DOT] = [1e-9, 1e-5, 0.01];
/** Engines combine two bodies' frictions each in its own way, so the ground's is a guess. */
const FRICTION = 0.3;
const MOST_NAMED = 3;

/** The game must not have been run yet. `leftOut` lists what the scene lacks, each in a few words. */
export function importGame(game: Game): { text: string; leftOut: string[] } {
  return new Importer(game).write();
}

class Importer {
  private readonly model: Model;
  private readonly speedScale: number;
  /** By a node's index. */
  private readonly specs: Newcomers["nodes"][number][] = [];
  /** For each thing that is lost, the ids that lose it. */
  private readonly losses = new Map<string, string[]>();

  constructor(private readonly game: Game) {
    const { model, nodeOf, about } = game.model;
    [this.model, this.speedScale] = [model, about.engine.speedScale];
    game.things.nodes.forEach((spec, number) => (this.specs[nodeOf[number]] = spec));
  }

  write(): { text: string; leftOut: string[] } {
    const { game, model, specs } = this;
    const { about, constraintOf } = game.model;
    const { nodes, dimension } = model;
    const { solver, world = {} } = about.nearest;
    const ground = this.findGround();
    const scene = {
      version: VERSION,
      description: `The start of ${game.sources.entry}, in Tautline's own solver.`,
      dimension: dimension === 2 && nodes.bodies.length > 0 ? 2 : undefined,
      yDown: model.yDown || about.gravity[1] > 0 ? model.yDown : undefined,
      solver,
      world: {
        gravity: about.gravity.slice(0, dimension),
        drag: this.commonDrag() || undefined,
        ground: ground ? { y: ground.y, friction: FRICTION } : undefined,
        ...world,
      },
      particles: specs.slice(0, nodes.particleCount).map((_, node) => this.particleKeys(node)),
      bodies: nodes.bodies.flatMap((_, place) => this.bodyKeys(nodes.particleCount + place) ?? []),
      constraints: game.things.joints.flatMap(
        (joint, number) => this.jointKeys(joint, constraintOf[number]) ?? [],
      ),
    };
    const written = this.rounded(scene) as typeof scene;
    const { dt } = game.opening.settings;
    const stand = ground
      ? ` (the top of ${clip(ground.id)} is now the ground, with a friction of ${FRICTION})`
      : "";
    const leftOut = [
      ...(game.opening.hasBeforeFrame ? ["all that beforeFrame() does"] : []),
      ...(about.nearest.world
        ? ["anything that step() does and describe() does not tell"]
        : [`collisions between bodies${stand}`]),
      ...[...this.losses].map(([what, ids]) => what.replace("%", () => named(ids))),
    ];
    return {
      text: writeScene({ ...written, world: { ...written.world, dt: dt === 1 / 60 ? undefined : dt } }),
      leftOut,
    };
  }

  /** `what` has a % for the ids. */
  private lose(what: string, id: string): void {
    this.losses
      .set(what, this.losses.get(what) ?? [])
      .get(what)
      ?.push(id);
  }

  private loseOf(id: string, leftOut: readonly string[] = []): void {
    for (const what of leftOut) this.lose(`${what.replace(/^(a )?/, "the ")} of %`, id);
  }

  private placedKeys(node: number): Keys {
    const { nodes, dimension } = this.model;
    const velocity = scaled(vectorAt(nodes.velocity, node), this.speedScale);
    return {
      id: nodes.names.at(node),
      position: vectorAt(nodes.pose, node).slice(0, dimension),
      velocity: magnitude(velocity) > 0 ? velocity.slice(0, dimension) : undefined,
    };
  }

  private particleKeys(node: number): Keys {
    const { mass, radius, color } = this.specs[node];
    const weight = this.model.nodes.inverseMass[node] === 0 ? { pinned: true } : mass !== 1 && { mass };
    return { ...this.placedKeys(node), ...weight, radius: radius || undefined, color };
  }

  /** Null for a static one that holds nothing, and has no shape of a scene's. */
  private bodyKeys(node: number): Keys | null {
    const { nodes, constraints, dimension, size } = this.model;
    const { mass, color, body: spec } = this.specs[node];
    const [id, body] = [nodes.names.at(node), nodes.bodies[node - nodes.particleCount]];
    const exact = exactShapeOf(body, dimension);
    const isDynamic = nodes.inverseMass[node] > 0;
    const isBoxed = !exact && body.motion !== "static" && body.outlines?.length !== 0;
    if (!exact && body.outlines?.length)
      this.lose(isBoxed ? "the shape of % (now a box)" : "the static shape of %", id);
    if (!exact && body.motion === "static" && !constraints.ends.includes(node)) return null;
    if (body.motion === "dynamic" && !isDynamic) this.lose("the motion of % (with no mass, now static)", id);

    const shape =
      exact ?? (isBoxed ? boxAround(body, dimension, DOT * size) : roundShape(DOT * size, dimension));
    const counts = { ...nodes, nodeCount: nodes.count };
    const at = orientationAt(counts, node);
    const spin = scaled(vectorAt(nodes.velocity, angularAt(counts, node) / 3), this.speedScale);
    const turn =
      dimension === 2
        ? { angle: degreesAboutZ(nodes.pose, at) || undefined, angularVelocity: spin[2] || undefined }
        : {
            orientation: nodes.pose[at + 3] === 1 ? undefined : [...nodes.pose.subarray(at, at + 4)],
            angularVelocity: magnitude(spin) > 0 ? spin : undefined,
          };
    const keys = { ...this.placedKeys(node), ...turn, shape, color };
    if (!isDynamic || !spec) return { ...keys, motion: body.motion === "kinematic" ? "kinematic" : "static" };

    this.loseOf(id, spec.leftOut);
    const solid = new NodeColumns(0, 1);
    solid.addBody({ mass, shape }, dimension);
    const corners = "polygon" in shape && body.outlines ? cornersOf(body.outlines[0]) : null;
    const isWeighted = corners !== null && magnitude(plateOf(corners).centroid) > LEVEL * size;
    const differs = isWeighted || !hasInertia(spec, vectorAt(solid.inverseInertia, 0), dimension);
    if (differs && dimension === 3) this.lose("the inertia of % (now that of the solid shape)", id);
    const inertia =
      differs && dimension === 2 ? (spec.inertia[2] < Infinity ? spec.inertia[2] : 0) : undefined;
    return { ...keys, mass, inertia, angularDrag: spec.angularDrag || undefined };
  }

  /** A scene has one drag: that of most of the bodies. */
  private commonDrag(): number {
    const { inverseMass, names } = this.model.nodes;
    const drags = this.specs.map(({ body }, node) => (inverseMass[node] > 0 ? body?.drag : undefined));
    const counts = new Map<number, number>();
    for (const drag of drags) if (drag !== undefined) counts.set(drag, (counts.get(drag) ?? 0) + 1);
    const [[common] = [0]] = [...counts].sort((a, b) => b[1] - a[1]);
    const loss = `the linear damping of % (now ${formatNumber(common)}, as for the rest)`;
    drags.forEach((drag = common, node) => drag !== common && this.lose(loss, names.at(node)));
    return common;
  }

  /** The highest level top of a static body that all that moves is over. */
  private findGround(): { id: string; y: number } | null {
    const { nodes, yDown, size, dimension } = this.model;
    const up = yDown ? -1 : 1;
    const movers = [...nodes.inverseMass].flatMap((w, node) => (w > 0 ? [vectorAt(nodes.pose, node)] : []));
    const tops = nodes.bodies.flatMap(({ motion, outlines = [] }, place) => {
      const node = nodes.particleCount + place;
      const placed = (corner: Vec3): Vec3 =>
        add(vectorAt(nodes.pose, node), rotated(corner, nodes.pose, 3 * nodes.count + 4 * place));
      return (motion === "static" ? outlines : []).flatMap((part) => {
        const corners = cornersOf(part).map(placed);
        const height = corners.reduce((most, [, y]) => Math.max(most, up * y), -Infinity);
        const top = corners.filter(([, y]) => up * y > height - LEVEL * size);
        const spans = (point: Vec3, axis: number): boolean =>
          top.some((corner) => corner[axis] <= point[axis]) &&
          top.some((corner) => corner[axis] >= point[axis]);
        const isUnder = (point: Vec3): boolean =>
          up * point[1] > height && spans(point, 0) && (dimension === 2 || spans(point, 2));
        return top.length >= dimension && movers.every(isUnder)
          ? [{ id: nodes.names.at(node), y: up * height }]
          : [];
      });
    });
    return tops.sort((a, b) => up * (b.y - a.y))[0] ?? null;
  }

  /** Null for one that a scene has no kind for. */
  private jointKeys(
    { type, label, ends, keys, leftOut }: Newcomers["joints"][number],
    c: number,
  ): Keys | null {
    const { nodes, constraints } = this.model;
    const joined = ends.map((end) => this.game.model.nodeOf[end]);
    const ids = joined.map((node) => nodes.names.at(node));
    if (!keys) {
      this.lose(`the ${type} %`, label ?? `from ${ids.join(" to ")}`);
      return null;
    }
    const id = constraints.names.at(c);
    this.loseOf(id, leftOut);
    const kind = KINDS[constraints.kind[c]];
    const { type: ours, ...own }: Keys = keys;
    // A description may name the ends in other words.
    for (const key of Object.keys(own))
      if (["id", "a", "b"].some((word) => meansKey(key, word))) delete own[key];
    const isZero = (anchor: unknown): boolean => Array.isArray(anchor) && !anchor.some(Boolean);
    if (isZero(own.anchorA) && (!kind.measureJoint || "anchorB" in own)) delete own.anchorA;
    if (isZero(own.anchorB) && !kind.measureJoint) delete own.anchorB;
    if (own.stiffness === 1 && ours !== "spring" && ours !== "shapeMatch") delete own.stiffness;
    if (this.isAsItStands(own.restOrientation, joined)) delete own.restOrientation;
    // A game that describes itself may count time in frames.
    const scale = this.game.model.about.nearest.world ? this.speedScale : 1;
    const powers = {
      compliance: -2,
      frequency: 1,
      breakForce: 2,
      ...(kind.force && { stiffness: 2, damping: 1 }),
    };
    for (const [key, power] of Object.entries(powers))
      if (typeof own[key] === "number") own[key] *= scale ** power;
    const between =
      "a" in kind.keys.shape ? { a: ids[0], b: ids[1] } : "triangles" in own ? {} : { particles: ids };
    return { id, type: ours, ...between, ...own };
  }

  /** Whether a joint's rest orientation is how its ends stand, which is the default. */
  private isAsItStands(rest: unknown, ends: readonly number[]): boolean {
    const { nodes } = this.model;
    if (!Array.isArray(rest)) return false;
    const [a, b] = ends.map((node) =>
      node < nodes.particleCount
        ? new Quaternion()
        : new Quaternion().read(nodes.pose, orientationAt({ ...nodes, nodeCount: nodes.count }, node)),
    );
    const { x, y, z } = b
      .invert()
      .multiply(a)
      .multiply(new Quaternion().read(rest as number[]));
    return magnitude([x, y, z]) < LEVEL;
  }

  /** With the digits that a person would have written. */
  private rounded(value: unknown, isInList = false): unknown {
    if (typeof value === "number")
      return isInList && Math.abs(value) < DUST * this.model.size ? 0 : Number(value.toPrecision(DIGITS)) + 0;
    if (Array.isArray(value)) return value.map((element) => this.rounded(element, true));
    if (!isKeys(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, this.rounded(inner)]));
  }
}

/** "a, b, c and 9 others". */
function named(ids: readonly string[]): string {
  const shown = ids.slice(0, MOST_NAMED).map((id) => clip(id));
  const more = ids.length - shown.length;
  return listOf(more > 0 ? [...shown, formatCount(more, "other")] : shown, "and");
}
