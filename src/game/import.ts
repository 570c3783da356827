// A game's world at its start, written as a scene for our own solver.
import { clip, listOf } from "../base/words";
import { NodeColumns } from "../compile/node-columns";
import { toVec3 } from "../constraints/keys";
import { KINDS } from "../constraints/registry";
import { angularAt, orientationAt } from "../constraints/system";
import { isKeys, type Keys } from "../formats/document";
import { writeScene } from "../formats/json/write";
import { meansKey } from "../formats/spellings";
import { formatCount, formatNumber } from "../math/format";
import { plateOf } from "../math/polygon";
import { Quaternion } from "../math/quaternion";
import { degreesAboutZ } from "../math/trig";
import { ZERO, add, magnitude, rotated, scaled, subtract, vectorAt, type Vec3 } from "../math/vec3";
import { VERSION } from "../model/limits";
import type { Model } from "../model/model";
import type { Game } from "./game";
import { hasInertia, type Solid } from "./imported-body";
import { collide, countCollisions, fitCoefficient, fitGroups } from "./imported-contacts";
import { LEVEL, Pieces, type Piece } from "./imported-pieces";
import type { Newcomers } from "./messages";

type Joint = Newcomers["joints"][number];

const DIGITS = 7;
/** As a share of the world's size: what is rounding, in an engine of 32 bits. */
const DUST = 1e-7;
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
  private readonly losses = new Map<string, Set<string>>();
  private readonly pieces: Pieces;
  /** For each joint, the pieces that it joins. */
  private readonly held: Piece[][];
  private readonly surfaces = new Map<Piece, Keys>();

  constructor(private readonly game: Game) {
    const { model, nodeOf, about } = game.model;
    [this.model, this.speedScale] = [model, about.engine.speedScale];
    game.things.nodes.forEach((spec, number) => (this.specs[nodeOf[number]] = spec));
    this.pieces = new Pieces(model, this.specs, (what, node) => this.lose(what, model.nodes.names.at(node)));
    this.held = game.things.joints.map((joint) => this.holdersOf(joint));
  }

  write(): { text: string; leftOut: string[] } {
    const { game, model, pieces } = this;
    const { about, constraintOf } = game.model;
    const { nodes, dimension } = model;
    const { solver, world } = about.nearest;
    const collides = !world && this.fitSurfaces();
    const { ground, ofNode } = pieces;
    const scene = {
      version: VERSION,
      description: `The start of ${game.sources.entry}, in Tautline's own solver.`,
      dimension: dimension === 2 && nodes.bodies.length > 0 ? 2 : undefined,
      yDown: model.yDown || about.gravity[1] > 0 ? model.yDown : undefined,
      solver,
      world: {
        gravity: about.gravity.slice(0, dimension),
        drag: this.commonDrag() || undefined,
        ground: ground && { y: ground.y, ...this.surfaces.get(ground) },
        collisions: collides ? "all" : undefined,
        ...world,
      },
      particles: ofNode.slice(0, nodes.particleCount).map(([piece]) => this.particleKeys(piece)),
      bodies: ofNode.flat().flatMap((piece) => (piece.solid ? this.bodyKeys(piece, piece.solid) : [])),
      constraints: game.things.joints.flatMap(
        (joint, number) => this.jointKeys(joint, constraintOf[number], this.held[number], collides) ?? [],
      ),
    };
    const written = this.rounded(scene) as typeof scene;
    const { dt } = game.opening.settings;
    const leftOut = [
      ...(game.opening.hasBeforeFrame ? ["all that beforeFrame() does"] : []),
      ...(world ? ["anything that step() does and describe() does not report"] : []),
      ...(collides ? (about.nearest.contactsLack ?? []) : []),
      ...[...this.losses].map(([what, ids]) => what.replace("%", () => named([...ids]))),
    ];
    return {
      text: writeScene({ ...written, world: { ...written.world, dt: dt === 1 / 60 ? undefined : dt } }),
      leftOut,
    };
  }

  /** `what` has a % for the ids. */
  private lose(what: string, id: string): void {
    this.losses.set(what, (this.losses.get(what) ?? new Set<string>()).add(id));
  }

  private loseOf(id: string, leftOut: readonly string[] = []): void {
    for (const what of leftOut) this.lose(`${what.replace(/^(a )?/, "the ")} of %`, id);
  }

  private holdersOf({ ends, keys, endsCollide }: Joint): Piece[] {
    const { pieces } = this;
    const nodes = keys ? ends.map((end) => this.game.model.nodeOf[end]) : [];
    return nodes.map((node, end) =>
      pieces.holderOf(
        node,
        toVec3((keys?.[`anchor${"AB"[end]}`] ?? ZERO) as number[]),
        (piece) =>
          endsCollide === true && pieces.ofNode[nodes[1 - end]].some((other) => collide(piece, other)),
      ),
    );
  }

  /** Finds each piece's friction, restitution and group. False if nothing collides. */
  private fitSurfaces(): boolean {
    const { surfaces, model } = this;
    const { all, ground } = this.pieces;
    const places = new Map(all.map((piece, place) => [piece, place]));
    const tied = this.held.filter(([a, b]) => a && collide(a, b));
    if (
      countCollisions(all) ===
      new Set(tied.map((ends) => String(ends.map((end) => places.get(end)).sort()))).size
    )
      return false;
    const groups = fitGroups(all.filter((piece) => piece.surface && piece !== ground));
    const [friction, restitution] = (["friction", "restitution"] as const).map((key) => {
      const { values, missed } = fitCoefficient(all, key);
      for (const { node } of missed)
        this.lose(
          `the exact ${key} between % (a pair now has the larger of its two)`,
          model.nodes.names.at(node),
        );
      return values;
    });
    for (const piece of all)
      surfaces.set(piece, {
        friction: friction.get(piece) || undefined,
        restitution: Math.min(restitution.get(piece) ?? 0, 1) || undefined,
        group: groups.values.get(piece),
        collides: piece.surface ? undefined : false,
      });
    const passGround = all.filter(
      (piece) => ground && piece.surface && piece.isDynamic && !collide(piece, ground),
    );
    for (const piece of [...groups.missed, ...passGround])
      this.lose("part of the collision filter of % (more now collides)", this.idOf(piece));
    return true;
  }

  private idOf(piece: Piece): string {
    const [id, all] = [this.model.nodes.names.at(piece.node), this.pieces.ofNode[piece.node]];
    return all.length > 1 ? `${id}.part[${all.indexOf(piece)}]` : id;
  }

  private placedKeys(piece: Piece): Keys {
    const { nodes, dimension } = this.model;
    const { node, solid } = piece;
    const velocity = scaled(vectorAt(nodes.velocity, node), this.speedScale);
    const offset = solid ? rotated(solid.at, this.orientationOf(node).toArray(), 0) : ZERO;
    return {
      id: this.idOf(piece),
      position: add(vectorAt(nodes.pose, node), offset).slice(0, dimension),
      velocity: magnitude(velocity) > 0 ? velocity.slice(0, dimension) : undefined,
    };
  }

  private orientationOf(node: number): Quaternion {
    const { nodes } = this.model;
    if (node < nodes.particleCount) return new Quaternion();
    return new Quaternion().read(nodes.pose, orientationAt({ ...nodes, nodeCount: nodes.count }, node));
  }

  private particleKeys(piece: Piece): Keys {
    const { mass, radius, color, described = this.surfaces.get(piece) } = this.specs[piece.node];
    const weight = piece.isDynamic ? mass !== 1 && { mass } : { pinned: true };
    return { ...this.placedKeys(piece), ...weight, radius: radius || undefined, ...described, color };
  }

  private bodyKeys(piece: Piece, { shape, turn }: Solid): Keys {
    const { nodes, dimension, size } = this.model;
    const { node, isDynamic } = piece;
    const { mass, color, body: spec, described = this.surfaces.get(piece) } = this.specs[node];
    const id = nodes.names.at(node);
    if (spec?.motion === "dynamic" && !isDynamic) this.lose("the motion of % (with no mass, now static)", id);
    this.loseOf(id, spec?.leftOut);

    const at = angularAt({ ...nodes, nodeCount: nodes.count }, node);
    const spin = scaled(vectorAt(nodes.velocity, at / 3), this.speedScale);
    const orientation = this.orientationOf(node).multiply(new Quaternion().read(turn)).toArray();
    const turning =
      dimension === 2
        ? { angle: degreesAboutZ(orientation, 0) || undefined, angularVelocity: spin[2] || undefined }
        : {
            orientation: orientation[3] === 1 ? undefined : orientation,
            angularVelocity: magnitude(spin) > 0 ? spin : undefined,
          };
    const keys = { ...this.placedKeys(piece), ...turning, shape, ...described, color };
    if (!isDynamic || !spec)
      return { ...keys, motion: spec?.motion === "kinematic" ? "kinematic" : "static" };

    const solid = new NodeColumns(0, 1);
    solid.addBody({ mass, shape }, dimension);
    const corners = (shape.polygon as number[][] | undefined)?.map(toVec3);
    const isWeighted = corners !== undefined && magnitude(plateOf(corners).centroid) > LEVEL * size;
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

  /** Null for one that a scene has no kind for. */
  private jointKeys(joint: Joint, c: number, held: readonly Piece[], collides: boolean): Keys | null {
    const { nodes, constraints } = this.model;
    const { type, label, ends, keys, leftOut, motor, endsCollide } = joint;
    const joined = ends.map((end) => this.game.model.nodeOf[end]);
    if (!keys) {
      this.lose(`the ${type} %`, label ?? `from ${joined.map((node) => nodes.names.at(node)).join(" to ")}`);
      return null;
    }
    const [id, ids] = [constraints.names.at(c), held.map((piece) => this.idOf(piece))];
    this.loseOf(
      id,
      leftOut?.filter((what) => !motor || what !== "a motor"),
    );
    if (endsCollide && collide(held[0], held[1])) this.lose("collisions between the two ends of %", id);
    const { ofNode, ground } = this.pieces;
    const meetsRest = (end: number): boolean =>
      [...ofNode[joined[end]], ...(ground?.node === joined[end] ? [ground] : [])].some(
        (piece) => piece !== held[end] && collide(piece, held[1 - end]),
      );
    if (endsCollide === false && [0, 1].some(meetsRest))
      this.lose("that the ends of % never collide (one now hits the other parts of the static body)", id);
    const kind = KINDS[constraints.kind[c]];
    const { type: ours, ...own }: Keys = keys;
    if (this.isAsItStands(own.restOrientation, joined)) delete own.restOrientation;
    if (!this.specs[joined[0]].described) this.reframe(own, held);
    if (motor)
      own.motor = { ...motor, maxForce: Number.isFinite(motor.maxForce) ? motor.maxForce : undefined };
    if (collides && "collides" in kind.keys.shape) own.collides = false;
    // A description may name the ends in other words.
    for (const key of Object.keys(own))
      if (["id", "a", "b"].some((word) => meansKey(key, word))) delete own[key];
    const isZero = (anchor: unknown): boolean => Array.isArray(anchor) && !anchor.some(Boolean);
    if (isZero(own.anchorA) && (!kind.measureJoint || "anchorB" in own)) delete own.anchorA;
    if (isZero(own.anchorB) && !kind.measureJoint) delete own.anchorB;
    if (own.stiffness === 1 && ours !== "spring" && ours !== "shapeMatch") delete own.stiffness;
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

  /** Takes a joint's keys from the frames of the game's bodies to those of its pieces. */
  private reframe(keys: Keys, held: readonly Piece[]): void {
    const [a, b] = held.map(({ solid }) => new Quaternion().read(solid?.turn ?? [0, 0, 0, 1]).invert());
    const move = (key: string, back: Quaternion, from: Vec3 = ZERO): void => {
      const vector = keys[key] as number[] | undefined;
      if (vector)
        keys[key] = rotated(subtract(toVec3(vector), from), back.toArray(), 0).slice(0, vector.length);
    };
    move("anchorA", a, held[0].solid?.at);
    move("anchorB", b, held[1].solid?.at);
    move("axis", a);
    const rest = keys.restOrientation as number[] | undefined;
    if (rest) keys.restOrientation = a.multiply(new Quaternion().read(rest)).multiply(b.invert()).toArray();
  }

  /** Whether a joint's rest orientation is how its ends stand, which is the default. */
  private isAsItStands(rest: unknown, ends: readonly number[]): boolean {
    if (!Array.isArray(rest)) return false;
    const [a, b] = ends.map((node) => this.orientationOf(node));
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
