/**
 * matter-js. One `Engine.update` moves the bodies by Verlet, and then solves the constraints twice over: before the
 * collisions, and after them. Each round starts from a share of the last one's corrections, and takes the constraints
 * that have a fixed end first. Lengths are pixels, y points down, and a velocity is a length per 1/60 s.
 */
import type { Keys } from "../formats/document";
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
import { tuning } from "./matter-tuning";
import {
  BASE_RATE,
  softLinksOf,
  isSpring,
  type Point,
  type MatterBody,
  type MatterConstraint,
  type Composite,
  type MatterEngine,
} from "./matter-world";
import type { TunedEngine } from "./tuning";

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
