/**
 * Any other engine: the game steps its own world, and describes it as a scene. The description is compiled only when
 * it has something new, and otherwise just its positions are read.
 */
import { peekKey } from "../compile/overrides";
import { readScene } from "../compile/read-scene";
import { KINDS } from "../constraints/registry";
import { endsOf } from "../constraints/system";
import { isKeys, type Keys } from "../formats/document";
import { toRadians } from "../math/trig";
import { ZERO, scaled, vectorAt, type Vec3 } from "../math/vec3";
import { startingSystem, type Model } from "../model/model";
import {
  ContractError,
  FLAT,
  JOINT,
  SPATIAL,
  limitAt,
  type Driver,
  type GameModule,
  type JointSpec,
  type NodeSpec,
  type Settings,
  type WorldInfo,
} from "./engine";
import type { Lever, TunedEngine, Tuning } from "./tuning";

/** An entry of the description, from frame to frame. */
interface Thing {
  entry: Keys;
  /** Its index in the description's model. */
  index: number;
  /** Where it was last seen, in which frame, and where in the frame before that. */
  now?: Vec3;
  frame?: number;
  before?: Vec3;
  /** A constraint's two limits, and the keys that they were compiled from. */
  limits?: { readonly written: string; readonly values: Float64Array };
}

/** Only a knob's name says what it does. */
const KNOB_NAMES = { effort: /iter|pass|sub_?step|sweep|relax/i, stiffness: /stiff/i };

const tuning: Tuning = {
  variable: "world",
  levers(_, { settings }, { knobs = {} }) {
    if (!isKeys(knobs) || !Object.values(knobs).every(Array.isArray))
      throw new ContractError(
        "knobs",
        "knobs must list values for keys of settings, such as { iterations: [8, 16] }",
      );
    return Object.entries(knobs).map(([key, values]) => leverOf(key, values, settings[key]));
  },
};

function leverOf(key: string, written: readonly unknown[], now: unknown): Lever {
  const values = [...new Set(written.map(toJson))].filter((text) => text && text !== toJson(now));
  const isCount = [now, ...written].every((value) => Number.isInteger(value) && Number(value) > 0);
  const family =
    isCount && KNOB_NAMES.effort.test(key) ? "effort" : KNOB_NAMES.stiffness.test(key) ? "stiffness" : "knob";
  if (family === "effort") values.sort((a, b) => Number(a) - Number(b));
  const steps = values.map((text) => ({
    title: `settings.${key} = ${text}`,
    detail: "It is one of the game's own knobs.",
    fact: now === undefined ? undefined : `The game sets ${key} to ${toJson(now)}.`,
    cost: family === "effort" ? Number(text) / Number(now) : null,
    settings: { [key]: JSON.parse(text) as unknown },
  }));
  return { family, steps };
}

export const custom: TunedEngine = {
  name: "your own engine",
  tuning,
  isLibrary: () => false,
  drive(world, game, settings) {
    const { describe, step } = game;
    if (typeof describe === "function" && typeof step === "function")
      return new CustomDriver(world, game as Required<GameModule>, settings);
    return null;
  },
};

class CustomDriver implements Driver<Thing, Thing> {
  readonly about: WorldInfo;
  private scene: Keys = {};
  private compiled: Model | null = null;
  private isCurrent = false;
  private frame = 0;
  private readonly particles = new Section((_, place) => place);
  private readonly bodies = new Section((_, place) => place);
  private readonly constraints = new Section(endsKey);
  private listed = { nodes: [] as Thing[], joints: [] as Thing[] };
  /** The time that the description gives to a frame. */
  private readonly dt: number;

  constructor(
    private readonly world: unknown,
    private readonly game: Required<GameModule>,
    private readonly settings: Settings,
  ) {
    this.list();
    const { world: described, dimension, yDown } = this.model;
    this.dt = isKeys(this.scene.world) && "dt" in this.scene.world ? (described?.dt ?? 1) : settings.dt;
    const speedScale = this.dt / settings.dt;
    const gravity = isKeys(this.scene.world) ? (described?.gravity ?? ZERO) : ZERO;
    const wholeFrames = "Your engine's step cannot be seen into, so it is stepped by whole frames.";
    const passes = Number(peekKey(settings, "passes"));
    this.about = {
      engine: { title: "Your engine", speedScale, hasForces: false, wholeFrames },
      dimension,
      layout: dimension === 2 ? "flat" : "spatial",
      jointLength: this.listed.joints.some(({ entry }) => limitsIn(entry))
        ? JOINT.most
        : JOINT.restLength + 1,
      yDown: "yDown" in this.scene ? yDown : gravity[1] > 0,
      gravity: scaled(gravity, speedScale * speedScale),
      substeps: 1,
      nearest: {
        solver: {
          passes: Number.isInteger(passes) && passes > 0 ? passes : undefined,
          ...Object(this.scene.solver),
        },
        world: {
          drag: (described?.drag ?? 0) * speedScale || undefined,
          ground: described?.ground ?? undefined,
          collisions: described?.collisions || undefined,
        },
      },
      stages: [],
    };
  }

  list(): { nodes: Thing[]; joints: Thing[] } {
    if (this.isCurrent) return this.listed;
    const scene = this.game.describe(this.world);
    if (!isKeys(scene))
      throw new ContractError(
        "describe",
        "describe must return a scene object, such as { particles, constraints }",
      );
    [this.scene, this.compiled, this.isCurrent] = [scene, null, true];
    const particles = this.particles.follow(scene.particles, 0);
    const bodies = this.bodies.follow(scene.bodies, particles.length);
    const joints = this.constraints.follow(scene.constraints, 0);
    return (this.listed = { nodes: bodies.length > 0 ? [...particles, ...bodies] : particles, joints });
  }

  describeNode({ index, entry }: Thing): NodeSpec {
    const { nodes, world } = this.model;
    const [friction, restitution, group] = [nodes.friction, nodes.restitution, nodes.group].map(
      (column) => column[index] || undefined,
    );
    const described = { friction, restitution, group, collides: nodes.ghosts.has(index) ? false : undefined };
    const spec = { label: idOf(entry), mass: nodes.mass[index], color: nodes.colors.get(index), described };
    const body = nodes.bodies[index - nodes.particleCount];
    if (!body) return { ...spec, radius: nodes.radius[index] };
    const [x, y, z] = vectorAt(nodes.inverseInertia, index - nodes.particleCount);
    const { motion, angularDrag, outlines = [] } = body;
    const shape = body.outlines ? undefined : body.shape;
    const inertia = [1 / x, 1 / y, 1 / z] as const;
    return {
      ...spec,
      body: { motion, centre: ZERO, inertia, outlines, shape, drag: world?.drag ?? 0, angularDrag },
    };
  }

  describeJoint({ index, entry }: Thing): JointSpec<Thing> {
    const { constraints } = this.model;
    const { id, a, b, particles, ...keys } = JSON.parse(toJson(entry)) as Keys;
    const [kind, { params, paramStart }] = [constraints.kind[index], constraints];
    return {
      label: idOf(entry),
      type: KINDS[kind].name,
      ends: [...endsOf(constraints, index)].map((node) => this.listed.nodes[node]),
      keys: { type: KINDS[kind].name, ...keys },
      compiled: { kind, params: [...params.subarray(paramStart[index], paramStart[index + 1])] },
      ...(KINDS[kind].motor && { leftOut: ["a motor"], motor: this.motorOf(index) }),
    };
  }

  readNode(thing: Thing, out: Float64Array, at: number): void {
    const { entry } = thing;
    const position = positionOf(entry);
    if (thing.frame !== this.frame) thing.before = thing.frame === this.frame - 1 ? thing.now : undefined;
    thing.now = position;
    thing.frame = this.frame;
    const { before = position } = thing;
    const velocity = entry.velocity === undefined ? null : vectorOf(entry.velocity);
    const { dimension } = this.about;
    const layout = dimension === 2 ? FLAT : SPATIAL;
    for (let axis = 0; axis < dimension; axis++) {
      out[at + layout.position + axis] = position[axis];
      out[at + layout.velocity + axis] = velocity
        ? velocity[axis]
        : (position[axis] - before[axis]) / this.dt;
    }
    out[at + layout.inverseMass] = inverseMassOf(entry);
    if (dimension === 2) {
      out[at + FLAT.angle] = toRadians(Number(entry.angle ?? 0));
      out[at + FLAT.spin] = Number(entry.angularVelocity ?? 0);
    } else {
      out.set(rotationOf(entry), at + SPATIAL.rotation);
      out.set(vectorOf(entry.angularVelocity), at + SPATIAL.spin);
    }
  }

  readJoint(thing: Thing, out: Float64Array, at: number): void {
    const { entry, index } = thing;
    const written = limitsIn(entry);
    if (!written && typeof entry.length === "number") out[at + JOINT.restLength] = entry.length;
    if (!written || this.about.jointLength < JOINT.most) return;
    if (thing.limits?.written !== written) {
      const { kind, params, paramStart } = this.model.constraints;
      const own = KINDS[kind[index]];
      const from = paramStart[index] + limitAt(own);
      // A key that its kind ignores leaves it with no limits.
      const to = own.refines || own.measureJoint ? Math.min(from + 2, paramStart[index + 1]) : from;
      thing.limits = { written, values: params.slice(from, to) };
    }
    out.set(thing.limits.values, at + JOINT.limit);
  }

  /** In seconds, though the game may count time in frames. */
  private motorOf(index: number): JointSpec<Thing>["motor"] {
    const { model, about } = this;
    const { speed = 0, maxForce = Infinity } =
      KINDS[model.constraints.kind[index]].motor?.read(startingSystem(model), index) ?? {};
    return { speed: speed * about.engine.speedScale, maxForce: maxForce * about.engine.speedScale ** 2 };
  }

  step(): void {
    this.frame++;
    this.isCurrent = false;
    this.game.step(this.world, this.settings);
  }

  /** Of the latest description. What is read quickly must be what a scene's reader makes of it. */
  private get model(): Model {
    if (this.compiled) return this.compiled;
    const { scene, diagnostics } = readScene(toJson(this.scene));
    const refuse = (why: string): Error =>
      new ContractError("describe", `in the scene that describe returned, ${why}`);
    if (!scene) throw refuse(diagnostics.find(({ severity }) => severity === "error")?.message ?? "");
    const [{ nodes, constraints }, listed] = [scene.model, this.listed];
    if (
      nodes.count !== listed.nodes.length ||
      constraints.count !== listed.joints.length ||
      nodes.count === 0
    )
      throw refuse(
        'everything must be listed, under "particles", "bodies" and "constraints", with no builders',
      );
    for (const { entry, index } of listed.nodes) {
      const name = nodes.names.at(index);
      if (vectorAt(nodes.pose, index).some((value, axis) => value !== positionOf(entry)[axis]))
        throw refuse(`${name} needs a "position", as [x, y] or [x, y, z]`);
      if (Math.abs(inverseMassOf(entry) - nodes.inverseMass[index]) > 1e-9 * nodes.inverseMass[index])
        throw refuse(`${name} must give its mass as "mass", "inverseMass", "pinned" or "motion"`);
    }
    return (this.compiled = scene.model);
  }
}

/** One list of the description. An entry is known by its id, or without one by `keyOf`. */
class Section {
  private things: Thing[] = [];
  private keys: unknown[] = [];

  constructor(private readonly keyOf: (entry: Keys, place: number) => unknown) {}

  follow(written: unknown, firstIndex: number): Thing[] {
    const entries = (Array.isArray(written) ? written : []) as (Keys | null)[];
    const keyAt = (entry: Keys | null, place: number): unknown => entry?.id ?? this.keyOf(entry ?? {}, place);
    if (
      entries.length !== this.keys.length ||
      entries.some((entry, place) => keyAt(entry, place) !== this.keys[place])
    ) {
      const known = new Map(this.keys.map((key, place) => [key, this.things[place]]));
      this.keys = entries.map(keyAt);
      this.things = this.keys.map((key) => {
        const thing = known.get(key) ?? { entry: {}, index: 0 };
        known.delete(key);
        return thing;
      });
    }
    const { things } = this;
    for (let place = 0; place < things.length; place++) {
      things[place].entry = entries[place] ?? {};
      things[place].index = firstIndex + place;
    }
    return things;
  }
}

function endsKey({ a, b, particles }: Keys, place: number): unknown {
  if (typeof a === "number" && typeof b === "number") return 2 ** 26 * (a + 1) + b;
  return a === undefined && particles === undefined ? place : `${String(a ?? particles)} ${String(b)}`;
}

/** The keys that bound a constraint, as a text. A winch or a muscle changes them from frame to frame. */
function limitsIn({ limit, angle, minLength, maxLength }: Keys): string | null {
  return (limit ?? angle ?? minLength ?? maxLength) === undefined
    ? null
    : toJson([limit, angle, minLength, maxLength]);
}

function idOf({ id, name, label }: Keys): string | undefined {
  return (id ?? name ?? label) as string | undefined;
}

function toJson(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) =>
    ArrayBuffer.isView(each) ? [...(each as Float64Array)] : each,
  );
}

function vectorOf(value: unknown): Vec3 {
  if (value === undefined || value === null) return ZERO;
  const vector = value as Partial<Record<"x" | "y" | "z" | 0 | 1 | 2, number>>;
  return [vector[0] ?? vector.x ?? NaN, vector[1] ?? vector.y ?? NaN, vector[2] ?? vector.z ?? 0];
}

function positionOf(entry: Keys): Vec3 {
  return vectorOf(entry.position ?? entry.pos ?? entry);
}

const UNTURNED = [0, 0, 0, 1];

function inverseMassOf({ pinned, motion = "dynamic", mass = 1, inverseMass }: Keys): number {
  return pinned || motion !== "dynamic" || mass === 0 ? 0 : Number(inverseMass ?? 1 / Number(mass));
}

function rotationOf({ orientation }: Keys): readonly number[] {
  if (orientation === undefined) return UNTURNED;
  return [...vectorOf(orientation), (orientation as number[])[3] ?? (orientation as { w: number }).w];
}
