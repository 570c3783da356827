/**
 * matter-js. One `Engine.update` moves the bodies by Verlet, and then solves the constraints twice over: before the
 * collisions, and after them. Each round starts from a share of the last one's corrections, and takes the constraints
 * that have a fixed end first. Lengths are pixels, y points down, and a velocity is a length per 1/60 s.
 */
import { listOf } from "../base/words";
import type { Keys } from "../formats/document";
import { DisjointSets } from "../math/disjoint-sets";
import { formatCount } from "../math/format";
import { ZERO, type Vec3 } from "../math/vec3";
import type { Outline } from "../model/model";
import { Role } from "../solver/cursor";
import {
  ContractError,
  FLAT,
  JOINT,
  Task,
  afterEach,
  stiffnessAt,
  type Driver,
  type JointSpec,
  type NodeSpec,
  type Observer,
  type Settings,
  type Surface,
  type WorldInfo,
} from "./engine";
import {
  effort,
  evenerMasses,
  moreInertia,
  repeated,
  rope,
  secondsCode,
  type TunedEngine,
  type Tuning,
} from "./tuning";

interface Point {
  x: number;
  y: number;
}

export interface MatterBody {
  readonly label: string;
  readonly position: Point;
  readonly positionPrev: Point;
  readonly velocity: Point;
  readonly angle: number;
  readonly anglePrev: number;
  readonly angularVelocity: number;
  readonly force: Point;
  readonly torque: number;
  /** From 0.19 on. */
  readonly deltaTime: number;
  readonly mass: number;
  readonly inverseMass: number;
  readonly inertia: number;
  readonly frictionAir: number;
  readonly friction: number;
  readonly restitution: number;
  readonly collisionFilter: { readonly group: number; readonly category: number; readonly mask: number };
  readonly isSensor: boolean;
  readonly isStatic: boolean;
  readonly circleRadius?: number | null;
  readonly vertices: readonly Point[];
  /** Itself, and then the parts of a compound. */
  readonly parts: readonly MatterBody[];
}

export interface MatterConstraint {
  readonly label: string;
  readonly bodyA?: MatterBody | null;
  readonly bodyB?: MatterBody | null;
  /** From a body's centre, turned as the body was at `angleA`. With no body, a point of the world. */
  readonly pointA?: Point;
  readonly pointB?: Point;
  readonly angleA?: number;
  readonly angleB?: number;
  readonly length: number;
  readonly stiffness: number;
  readonly damping: number;
  readonly angularStiffness: number;
}

interface Composite {
  readonly bodies: readonly MatterBody[];
  readonly constraints: readonly MatterConstraint[];
  readonly composites: readonly Composite[];
}

export interface MatterEngine {
  readonly world: Composite;
  readonly gravity?: Point & { readonly scale?: number };
  readonly constraintIterations: number;
}

interface Matter {
  readonly version: string;
  readonly Engine: { update(engine: MatterEngine, milliseconds: number): void };
  readonly Body: { create(): MatterBody };
  readonly Constraint: {
    readonly _warming?: number;
    create(): MatterConstraint;
    preSolveAll(bodies: readonly MatterBody[]): void;
    solveAll(): void;
    solve(constraint: MatterConstraint): void;
  };
}

type Side = "A" | "B";

/** An end of a constraint that is on no body. */
class WorldPoint {
  constructor(
    readonly constraint: MatterConstraint,
    readonly side: Side,
  ) {}
}

type Node = MatterBody | WorldPoint;

/** A constraint for as long as it stays of one type between the same ends. A slingshot's changes both. */
interface Link {
  readonly constraint: MatterConstraint;
  readonly type: "rod" | "ball" | "spring";
  readonly ends: readonly [Node, Node];
}

const KNOWN_VERSION = /^0\.20\./;
const BASE_RATE = 60;
/** The stiffness that matter's manual calls a soft spring. */
const SPRING = 0.2;
/** So many moving bodies on soft constraints of one stiffness are a rope or a cloth. A car has three. */
const FEWEST_IN_ROPE = 4;
/** Measured on boxes: a sliding one loses about this many times its `friction`, in pixels per second squared. */
const SLOWING = 12_000;
/** With more, a box would tumble where matter's slides. */
const MOST_FRICTION = 2;
const DEFAULT_LABEL = /^((Rectangle|Trapezoid|Circle|Polygon) )?Body$|^Constraint$/;

const MOVE = new Task(
  "move",
  "matter-js adds gravity and moves each body by Verlet. Then it repeats a share of the last corrections, as a warm start.",
);
const COLLIDE = new Task(
  "collisions",
  "matter-js finds the collisions and pushes the bodies apart. Then it warm starts the constraints for their second round.",
);

const IN_EACH_SUBSTEP =
  "Collisions and the engine's events run in each substep, and a force lasts for only one.";
const EACH_CONSTRAINT = "for (const constraint of Matter.Composite.allConstraints(engine.world))";
const eachJointed = (statement: string): string =>
  `for (const body of new Set(Matter.Composite.allConstraints(engine.world).flatMap((c) => [c.bodyA, c.bodyB])))\n  ${statement}`;

/** Whether it is 0.19 or later. Before that a stiffness, a velocity and `frictionAir` were for an update of any length. */
function scalesWithStep(engine: MatterEngine): boolean {
  return allIn(engine.world, "bodies").some((body) => "deltaTime" in body);
}

/** Matter scales a stiffness by the step's share of 1/60 s, so a shorter step needs this one to be rigid. */
function rigidStiffness(engine: MatterEngine, dt: number, substeps: number): number {
  if (!scalesWithStep(engine)) return 1;
  return Math.max(1, Number((substeps / (BASE_RATE * dt)).toPrecision(6)));
}

const ropeStiffnesses = new WeakMap<MatterEngine, number[]>();

/** Those of the world's soft ropes and cloths, as it was first seen. Their constraints are links, and not springs. */
function softLinksOf(engine: MatterEngine): number[] {
  const known = ropeStiffnesses.get(engine);
  if (known) return known;
  const soft = new Map<number, [MatterBody, MatterBody][]>();
  for (const { stiffness, bodyA, bodyB } of allIn(engine.world, "constraints")) {
    if (stiffness > 0 && stiffness <= SPRING && bodyA?.isStatic === false && bodyB?.isStatic === false)
      soft
        .set(stiffness, soft.get(stiffness) ?? [])
        .get(stiffness)
        ?.push([bodyA, bodyB]);
  }
  const found = [...soft].flatMap(([stiffness, pairs]) =>
    mostJoined(pairs) >= FEWEST_IN_ROPE ? stiffness : [],
  );
  ropeStiffnesses.set(engine, found);
  return found;
}

function mostJoined(pairs: readonly [MatterBody, MatterBody][]): number {
  const places = new Map([...new Set(pairs.flat())].map((body, place) => [body, place]));
  const [parts, sizes] = [new DisjointSets(places.size), new Int32Array(places.size)];
  for (const [a, b] of pairs) parts.union(places.get(a) ?? 0, places.get(b) ?? 0);
  for (const place of places.values()) sizes[parts.find(place)]++;
  return sizes.reduce((most, size) => Math.max(most, size));
}

function isSpring(engine: MatterEngine, { stiffness }: MatterConstraint): boolean {
  return stiffness <= SPRING && !softLinksOf(engine).includes(stiffness);
}

const tuning: Tuning<MatterEngine> = {
  variable: "engine",
  library: { name: "Matter", clause: "Matter" },
  notes(engine) {
    const soft = softLinksOf(engine);
    const springs = allIn(engine.world, "constraints").filter((each) => isSpring(engine, each));
    return [
      soft.length > 0 &&
        `The constraints with a stiffness of ${listOf(soft.map(String), "or")} make a rope or a cloth, so they are judged as links. If it is meant to be stretchy, as a jelly is, their strain is no fault.`,
      springs.length > 0 &&
        `${soft.length > 0 ? "Any other" : "A"} constraint with a stiffness of ${SPRING} or less counts as a spring, which is meant to stretch. If yours are meant to keep their lengths, give them a stiffness of 1, and explain again.`,
    ].filter((note) => note !== false);
  },
  levers(engine, rigging) {
    const { dt, substeps } = rigging.settings;
    const rigid = rigidStiffness(engine, dt, substeps);
    const iterations = engine.constraintIterations;
    const soft = allIn(engine.world, "constraints").filter(
      (each) => !isSpring(engine, each) && each.stiffness < rigid,
    );
    const tests = [`> ${SPRING}`, ...softLinksOf(engine).map((stiffness) => `=== ${stiffness}`)];
    const eachLink = `${EACH_CONSTRAINT}\n  if (${tests.map((test) => `constraint.stiffness ${test}`).join(" || ")})`;
    const stiffest = {
      title: `A stiffness of ${rigid}`,
      detail: "Links no longer give on purpose. Springs stay as they are.",
      fact: `A constraint with a stiffness under ${rigid} takes out only a share of its error in each iteration, and the game has ${soft.length}.`,
      cost: 1,
      lines: `${eachLink} constraint.stiffness = ${rigid};`,
    };
    const reversed = {
      title: "The constraints in the opposite order",
      detail: "Code that finds a constraint by its place in a list will find another.",
      fact: "With so few iterations it matters which constraint goes last.",
      cost: 1,
      lines: `for (const part of [engine.world, ...Matter.Composite.allComposites(engine.world)]) {
  part.constraints.reverse();
  Matter.Composite.setModified(part, true);
}`,
    };
    const fact = `matter-js has ${formatCount(iterations, "iteration")} for its constraints, twice in each update, and stops whether they are met or not.`;
    return [
      { family: "stiffness", steps: soft.length > 0 ? [stiffest] : [] },
      evenerMasses(rigging, (mass) =>
        eachJointed(`if (body && !body.isStatic && body.mass < ${mass}) Matter.Body.setMass(body, ${mass});`),
      ),
      moreInertia((factor) =>
        eachJointed(`if (body && !body.isStatic) Matter.Body.setInertia(body, ${factor} * body.inertia);`),
      ),
      rope(rigging, ({ pin, load, length }) => {
        const [from, to] = [pin, load].map(({ end }) => "AB"[end]);
        return `const constraints = Matter.Composite.allConstraints(engine.world);
const [first, last] = [constraints[${pin.joint}], constraints[${load.joint}]];
const rope = Matter.Constraint.create({
  bodyA: first.body${from}, pointA: first.body${from} ? { ...first.point${from} } : first.point${from},
  bodyB: last.body${to}, pointB: { ...last.point${to} },
  length: ${length}, render: { visible: false },
});
Matter.Composite.add(engine.world, rope);
// A constraint also pushes, so it is switched off while it is slack.
Matter.Events.on(engine, "beforeSolve", () => {
  rope.stiffness = Matter.Constraint.currentLength(rope) > rope.length ? first.stiffness : 0;
});`;
      }),
      { family: "order", steps: [reversed] },
      effort((factor) => ({
        title: `${factor * iterations} constraint iterations`,
        detail:
          "Only the constraints take longer. Each iteration also pulls on springs, so those get stiffer.",
        fact,
        lines: `engine.constraintIterations = ${factor * iterations};`,
      })),
      {
        ...effort((factor) => {
          const scale = Number((rigidStiffness(engine, dt, factor * substeps) / rigid).toPrecision(6));
          const settings = { substeps: factor * substeps };
          if (scale === 1)
            return {
              title: `${factor * substeps} substeps`,
              detail:
                IN_EACH_SUBSTEP +
                (scalesWithStep(engine)
                  ? ""
                  : ` In this version a velocity and frictionAir are per update, so divide those that you set by ${factor}. The figures are without that.`),
              fact,
              settings,
            };
          return {
            title: `${factor * substeps} substeps and a stiffness to match`,
            detail: `matter-js weakens a constraint as the step gets shorter, so substeps alone gain nothing. A stiffness over 1 makes up for that, and is safe only at this step: give a Runner { delta: ${secondsCode(dt, 1000)} / ${factor * substeps} }. ${IN_EACH_SUBSTEP}`,
            fact,
            lines: `${eachLink} constraint.stiffness *= ${scale};`,
            settings,
          };
        }),
        ...(rigging.isPushed && {
          refusal:
            "would weaken the forces that beforeFrame applies, as matter-js clears them after one substep",
        }),
      },
    ];
  },
  loop: ({ dt, substeps }) =>
    repeated(substeps, `Matter.Engine.update(engine, ${secondsCode(dt, 1000)} / ${substeps});`),
  halt(engine) {
    for (const body of allIn(engine.world, "bodies").filter(({ isStatic }) => !isStatic)) {
      Object.assign(body.positionPrev, body.position);
      Object.assign(body, { anglePrev: body.angle });
    }
  },
  isPushed: (engine) =>
    allIn(engine.world, "bodies").some(({ force, torque }) => force.x || force.y || torque),
  reset(library) {
    const { Common, Body } = library as Record<"Common" | "Body", object>;
    Object.assign(Common, { _nextId: 0, _seed: 0 });
    Object.assign(Body, { _nextCollidingGroupId: 1, _nextNonCollidingGroupId: -1, _nextCategory: 1 });
  },
};

function allIn<Key extends "bodies" | "constraints">(
  composite: Composite,
  key: Key,
): Composite[Key][number][] {
  return [...composite[key], ...composite.composites.flatMap((each) => allIn(each, key))];
}

export const matter: TunedEngine = {
  name: "matter-js",
  tuning,
  isLibrary: (exports) =>
    typeof (exports as Matter | undefined)?.Engine?.update === "function" &&
    "Constraint" in (exports as Matter),
  traceCreation(library, made) {
    afterEach((library as Matter).Body, "create", made);
    afterEach((library as Matter).Constraint, "create", made);
  },
  drive(world, _game, settings, [library]) {
    const engine = world as MatterEngine & Composite;
    if (Array.isArray(engine.composites))
      throw new ContractError(
        "createWorld",
        "createWorld returned a Composite; return the Engine that holds it",
      );
    if (!Array.isArray(engine.world?.composites) || !("constraintIterations" in engine)) return null;
    if (!library)
      throw new ContractError(
        "createWorld",
        'the game\'s copy of matter-js was not found; import "matter-js" in this file',
      );
    return new MatterDriver(library as Matter, engine, settings);
  },
};

class MatterDriver implements Driver<Node, Link> {
  readonly about: WorldInfo;
  readonly watchStep?: (observer: Observer<Node, Link>) => void;
  private readonly links = new WeakMap<MatterConstraint, Link>();
  private readonly h: number;

  constructor(
    private readonly library: Matter,
    private readonly engine: MatterEngine,
    { dt, substeps }: Settings,
  ) {
    const isKnown = KNOWN_VERSION.test(library.version);
    const { x = 0, y = 0, scale = 0.001 } = engine.gravity ?? {};
    const passes = engine.constraintIterations;
    const title = `matter-js ${library.version}`;
    const wholeFrames = `Tautline knows the insides of matter-js 0.20 and not those of ${library.version}, so it steps by whole frames.`;
    this.h = dt / substeps;
    softLinksOf(engine);
    if (isKnown) this.watchStep = this.watch;
    this.about = {
      engine: { title, speedScale: BASE_RATE, hasForces: false, ...(!isKnown && { wholeFrames }) },
      dimension: 2,
      layout: "flat",
      jointLength: JOINT.most,
      yDown: true,
      // Matter's is per millisecond squared.
      gravity: [1e6 * scale * x, 1e6 * scale * y, 0],
      substeps,
      nearest: {
        solver: {
          passes: 2 * passes || 1,
          substeps: substeps > 1 ? substeps : undefined,
          warmStart: library.Constraint._warming,
        },
        contactsLack: [
          "matter-js's grip on a body at rest (each friction now matches how a sliding body slows)",
        ],
      },
      caveats: isKnown ? [] : [wholeFrames],
      stages: isKnown
        ? [
            { role: Role.prepare, name: MOVE.name },
            { role: Role.solve, name: "iteration", passes },
            { role: Role.integrate, name: COLLIDE.name },
            { role: Role.stabilise, name: "second-round iteration", passes },
            { role: Role.finish, name: "velocities" },
          ]
        : [],
    };
  }

  list(): { nodes: Node[]; joints: Link[] } {
    const [nodes, joints] = [new Set<Node>(), [] as Link[]];
    // Matter's own lists are cached, and to fill a cache early could change the run.
    const visit = ({ bodies, constraints, composites }: Composite): void => {
      for (const body of bodies) nodes.add(body);
      for (const constraint of constraints) {
        const link = this.linkOf(constraint);
        if (link) joints.push(link);
      }
      composites.forEach(visit);
    };
    visit(this.engine.world);
    for (const { ends } of joints) nodes.add(ends[0]).add(ends[1]);
    return { nodes: [...nodes], joints };
  }

  describeNode(node: Node): NodeSpec {
    if (node instanceof WorldPoint) return { mass: 0 };
    const inFrame = ({ x, y }: Point): Vec3 => unturned(x - node.position.x, y - node.position.y, node.angle);
    const parts = node.parts.slice(node.parts.length > 1 ? 1 : 0);
    const surface = surfaceOf(node, Math.hypot(...this.about.gravity));
    const outlines = parts.map(({ circleRadius, position, vertices }): Outline =>
      circleRadius ? { ball: circleRadius, at: inFrame(position) } : { polygon: vertices.map(inFrame) },
    );
    // A static body's mass is set aside until it is let go.
    const { mass, inertia } = (node as { _original?: MatterBody })._original ?? node;
    // A step keeps 1 - frictionAir of the speed.
    const drag = (BASE_RATE * node.frictionAir) / (1 - node.frictionAir);
    return {
      label: labelOf(node),
      mass: Number.isFinite(mass) ? mass : 0,
      body: {
        motion: node.isStatic ? "static" : "dynamic",
        centre: ZERO,
        inertia: [Infinity, Infinity, inertia],
        outlines,
        surfaces: parts.map(({ isSensor }) => (isSensor ? null : surface)),
        drag,
        angularDrag: drag,
      },
    };
  }

  describeJoint({ constraint, type, ends }: Link): JointSpec<Node> {
    const { length, stiffness, damping, angularStiffness } = constraint;
    const [anchorA, anchorB] = (["A", "B"] as const).map((side) => anchorOf(constraint, side).slice(0, 2));
    const keys: Keys = { type, anchorA, anchorB, stiffness, ...(type !== "ball" && { length }) };
    if (type === "spring") {
      // Each of an update's iterations takes `stiffness` of the error out, as a force of k h² / m would.
      const omega = BASE_RATE * Math.sqrt(2 * this.engine.constraintIterations * stiffness);
      keys.stiffness = stiffnessAt(
        omega,
        constraint.bodyA?.inverseMass ?? 0,
        constraint.bodyB?.inverseMass ?? 0,
      );
    }
    const leftOut = [...(damping ? ["damping"] : []), ...(angularStiffness ? ["angularStiffness"] : [])];
    return { label: labelOf(constraint), type: "constraint", ends, keys, leftOut, endsCollide: true };
  }

  readNode(node: Node, out: Float64Array, at: number): void {
    if (node instanceof WorldPoint) {
      const { x, y } = node.constraint[`point${node.side}`] as Point;
      out.fill(0, at, at + FLAT.length);
      out[at + FLAT.position] = x;
      out[at + FLAT.position + 1] = y;
      return;
    }
    out[at + FLAT.position] = node.position.x;
    out[at + FLAT.position + 1] = node.position.y;
    out[at + FLAT.angle] = node.angle;
    out[at + FLAT.velocity] = node.velocity.x;
    out[at + FLAT.velocity + 1] = node.velocity.y;
    out[at + FLAT.spin] = node.angularVelocity;
    out[at + FLAT.inverseMass] = node.isStatic ? 0 : node.inverseMass;
  }

  readJoint({ constraint }: Link, out: Float64Array, at: number): void {
    const [a, b] = [anchorOf(constraint, "A"), anchorOf(constraint, "B")];
    out[at + JOINT.restLength] = constraint.length;
    out[at + JOINT.anchorA] = a[0];
    out[at + JOINT.anchorA + 1] = a[1];
    out[at + JOINT.anchorB] = b[0];
    out[at + JOINT.anchorB + 1] = b[1];
  }

  step(): void {
    this.library.Engine.update(this.engine, 1000 * this.h);
  }

  private watch(observer: Observer<Node, Link>): void {
    const { Constraint } = this.library;
    let [rounds, pass] = [0, 0];
    /** Until the update ends, a body's velocity is only the way from its last position. */
    const read = (node: Node, out: Float64Array, at: number): void => {
      this.readNode(node, out, at);
      if (node instanceof WorldPoint || node.isStatic) return;
      const scale = 1000 / BASE_RATE / node.deltaTime;
      out[at + FLAT.velocity] = scale * (node.position.x - node.positionPrev.x);
      out[at + FLAT.velocity + 1] = scale * (node.position.y - node.positionPrev.y);
      out[at + FLAT.spin] = scale * (node.angle - node.anglePrev);
    };
    const undo = [
      afterEach(Constraint, "preSolveAll", () => {
        const isFirst = rounds++ === 0;
        pass = 0;
        observer.did(isFirst ? Role.prepare : Role.integrate, 0, isFirst ? MOVE : COLLIDE, "all", read);
      }),
      afterEach(Constraint, "solveAll", () => pass++),
      afterEach(Constraint, "solve", (_, [constraint]) => {
        const link = this.linkOf(constraint);
        if (link) observer.did(rounds === 1 ? Role.solve : Role.stabilise, pass, link, link.ends, read);
      }),
    ];
    try {
      this.step();
    } finally {
      for (const each of undo) each();
    }
  }

  /** Undefined for one that matter passes over, such as a mouse's while it holds nothing. */
  private linkOf(constraint: MatterConstraint): Link | undefined {
    const { bodyA, bodyB, pointA, pointB, length } = constraint;
    if (!(bodyA || bodyB) || !pointA || !pointB) return undefined;
    const type = isSpring(this.engine, constraint) ? "spring" : length === 0 ? "ball" : "rod";
    const known = this.links.get(constraint);
    if (known?.type === type && isEnd(known.ends[0], bodyA) && isEnd(known.ends[1], bodyB)) return known;
    const endOf = (side: Side, before?: Node): Node =>
      constraint[`body${side}`] ?? (before instanceof WorldPoint ? before : new WorldPoint(constraint, side));
    const link: Link = { constraint, type, ends: [endOf("A", known?.ends[0]), endOf("B", known?.ends[1])] };
    this.links.set(constraint, link);
    return link;
  }

  madeAs(thing: object): object {
    return (thing as Partial<Link>).constraint ?? thing;
  }
}

/** Matter's friction slows a body by a set amount whatever presses on it, so Coulomb's to match depends on the gravity. */
function surfaceOf({ friction, restitution, collisionFilter }: MatterBody, gravity: number): Surface {
  const { group = 0, category = 0, mask = 0 } = collisionFilter as Partial<typeof collisionFilter>;
  const coulomb = Math.min((SLOWING * friction) / (gravity || 1000), MOST_FRICTION);
  return {
    friction: { value: coulomb, mix: "min" },
    restitution: { value: restitution, mix: "max" },
    group,
    layers: [[category, mask]],
  };
}

function isEnd(node: Node, body?: MatterBody | null): boolean {
  return body ? node === body : node instanceof WorldPoint;
}

function labelOf({ label }: { label: unknown }): string | undefined {
  return typeof label === "string" && label && !DEFAULT_LABEL.test(label) ? label : undefined;
}

/** In its body's frame. Matter turns the point only when it solves, and never with a static body. */
function anchorOf(constraint: MatterConstraint, side: Side): Vec3 {
  const isA = side === "A";
  const [body, point] = isA ? [constraint.bodyA, constraint.pointA] : [constraint.bodyB, constraint.pointB];
  if (!body || !point) return ZERO;
  return unturned(
    point.x,
    point.y,
    body.isStatic ? body.angle : ((isA ? constraint.angleA : constraint.angleB) ?? 0),
  );
}

function unturned(x: number, y: number, angle: number): Vec3 {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [cos * x + sin * y, cos * y - sin * x, 0];
}
