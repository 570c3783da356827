/**
 * planck, a port of Box2D 2.3. A step solves one island of joined or touching bodies after another, on copies of their
 * poses and velocities: velocity iterations, a move, and then position iterations until the island is within the slop.
 */
import type * as Planck from "planck";
import type { Keys } from "../formats/document";
import { toDegrees } from "../math/trig";
import type { Vec3 } from "../math/vec3";
import type { Outline } from "../model/model";
import { Role } from "../solver/cursor";
import {
  ContractError,
  FLAT,
  JOINT,
  Task,
  afterEach,
  labelIn,
  stiffnessAt,
  type Driver,
  type JointSpec,
  type NodeSpec,
  type Observer,
  type Settings,
  type Surface,
  type WorldInfo,
} from "./engine";
import { tuning } from "./planck-tuning";
import type { TunedEngine } from "./tuning";

type Body = Planck.Body;
type Joint = Planck.Joint;
/** The members of all the types of joint that are measured. */
type AnyJoint = Planck.RevoluteJoint & Planck.DistanceJoint & Planck.RopeJoint & Planck.PrismaticJoint;
type Members<Type> = Pick<Type, keyof Type>;

// What planck keeps to itself.
interface BodyInside {
  readonly c_position: { readonly c: Planck.Vec2Value; readonly a: number };
  readonly c_velocity: { readonly v: Planck.Vec2Value; readonly w: number };
  readonly m_sweep: { readonly c0: Planck.Vec2Value; readonly a0: number };
}
interface Solver {
  readonly m_bodies: readonly Body[];
  readonly m_joints: readonly Joint[];
  readonly m_contacts: readonly Planck.Contact[];
  solveIsland(step: unknown): void;
}
type Solved = Record<string, (step: unknown) => unknown>;

const PREPARE = new Task(
  "warm start",
  "planck finds the contacts, adds gravity and forces to the velocities, and applies the last step's impulses again.",
);
const MOVE = new Task(
  "move",
  "planck moves each body by its velocity. The position iterations leave velocities alone.",
);

export const planck: TunedEngine = {
  name: "planck",
  defaults: { velocityIterations: 8, positionIterations: 3 },
  tuning,
  isLibrary: (exports) =>
    typeof (exports as typeof Planck | undefined)?.World?.prototype?.getJointList === "function",
  traceCreation(library, made) {
    const { prototype } = (library as typeof Planck).World;
    afterEach(prototype, "createBody", (body) => body && made(body));
    afterEach(prototype, "createJoint", (joint) => joint && made(joint));
  },
  drive: (world, _game, settings) =>
    typeof (world as Planck.World).getJointList === "function"
      ? new PlanckDriver(world as Planck.World, settings)
      : null,
};

class PlanckDriver implements Driver<Body, Joint> {
  readonly about: WorldInfo;
  readonly watchStep?: (observer: Observer<Body, Joint>) => void;
  private readonly h: number;
  private readonly iterations: readonly [velocity: number, position: number];

  constructor(
    private readonly world: Planck.World,
    settings: Settings,
  ) {
    this.h = settings.dt / settings.substeps;
    this.iterations = [
      iterationsIn(settings, "velocityIterations"),
      iterationsIn(settings, "positionIterations"),
    ];
    const { solver } = this;
    const isKnown =
      typeof solver?.solveIsland === "function" &&
      [solver.m_bodies, solver.m_joints, solver.m_contacts].every(Array.isArray) &&
      this.list().nodes.every((body) => "c_position" in body && "c_velocity" in body && "m_sweep" in body);
    const wholeFrames =
      "Tautline knows the insides of planck 1.4, and this version's differ, so it steps by whole frames.";
    if (isKnown) this.watchStep = this.watch;
    const { x, y } = world.getGravity();
    this.about = {
      engine: { title: "planck", speedScale: 1, hasForces: isKnown, ...(!isKnown && { wholeFrames }) },
      dimension: 2,
      layout: "flat",
      jointLength: JOINT.most,
      yDown: y > 0,
      gravity: [x, y, 0],
      substeps: settings.substeps,
      solvesVelocities: true,
      nearest: {
        solver: {
          method: "impulses",
          passes: this.iterations[0] || 1,
          positionPasses: this.iterations[1],
          substeps: settings.substeps > 1 ? settings.substeps : undefined,
          warmStart: world.getWarmStarting() ? undefined : 0,
        },
      },
      caveats: isKnown ? [] : [wholeFrames],
      stages: isKnown
        ? [
            { role: Role.prepare, name: PREPARE.name },
            { role: Role.solve, name: "velocity iteration", passes: this.iterations[0] },
            { role: Role.integrate, name: MOVE.name },
            { role: Role.stabilise, name: "position iteration", passes: this.iterations[1] },
            { role: Role.finish, name: "time of impact" },
          ]
        : [],
    };
  }

  private get solver(): Solver {
    return (this.world as unknown as { m_solver: Solver }).m_solver;
  }

  /** Its lists run from the newest to the oldest. An inactive body takes no part, nor do its joints. */
  list(): { nodes: Body[]; joints: Joint[] } {
    const [nodes, joints] = [[] as Body[], [] as Joint[]];
    for (let body = this.world.getBodyList(); body; body = body.getNext())
      if (body.isActive()) nodes.push(body);
    for (let joint = this.world.getJointList(); joint; joint = joint.getNext())
      if (joint.isActive()) joints.push(joint);
    return { nodes: nodes.reverse(), joints: joints.reverse() };
  }

  describeNode(body: Body): NodeSpec {
    const [centre, mass] = [body.getLocalCenter(), body.getMass()];
    const [outlines, surfaces] = [[] as Outline[], [] as (Surface | null)[]];
    let label = labelIn(body.getUserData());
    for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext()) {
      outlines.unshift(outlineOf(fixture.getShape(), (point) => fromCentre(body, point)));
      surfaces.unshift(fixture.isSensor() ? null : surfaceOf(fixture));
      label ??= labelIn(fixture.getUserData());
    }
    // Planck gives it about the origin.
    const inertia = body.getInertia() - mass * (centre.x * centre.x + centre.y * centre.y);
    return {
      label,
      mass,
      body: {
        motion: body.getType(),
        centre: [centre.x, centre.y, 0],
        inertia: [Infinity, Infinity, inertia > 0 && !body.isFixedRotation() ? inertia : Infinity],
        outlines,
        surfaces,
        drag: body.getLinearDamping(),
        angularDrag: body.getAngularDamping(),
        leftOut: [
          ...(body.getGravityScale() === 1 ? [] : ["a gravity scale"]),
          ...(body.isBullet() ? ["continuous collisions"] : []),
        ],
      },
    };
  }

  describeJoint(joint: Joint): JointSpec<Body> {
    const [type, ends] = [joint.getType(), [joint.getBodyA(), joint.getBodyB()]];
    const [own, leftOut] = keysOf(joint as AnyJoint);
    const anchors = (any: Members<AnyJoint>): Keys => ({
      anchorA: fromCentre(ends[0], any.getLocalAnchorA()).slice(0, 2),
      anchorB: fromCentre(ends[1], any.getLocalAnchorB()).slice(0, 2),
    });
    return {
      label: labelIn(joint.getUserData()),
      type,
      ends,
      keys: own && { ...own, ...anchors(joint as AnyJoint) },
      leftOut,
      motor: leftOut?.includes("a motor") ? motorOf(joint as AnyJoint) : undefined,
      endsCollide: joint.getCollideConnected(),
    };
  }

  readNode(body: Body, out: Float64Array, at: number): void {
    const { x, y } = body.getPosition();
    const velocity = body.getLinearVelocity();
    out[at + FLAT.position] = x;
    out[at + FLAT.position + 1] = y;
    out[at + FLAT.angle] = body.getAngle();
    out[at + FLAT.velocity] = velocity.x;
    out[at + FLAT.velocity + 1] = velocity.y;
    out[at + FLAT.spin] = body.getAngularVelocity();
    out[at + FLAT.inverseMass] = inverseMassOf(body);
  }

  readJoint(joint: Joint, out: Float64Array, at: number): void {
    const [type, any] = [joint.getType(), joint as Members<AnyJoint>];
    const isLink = type === "distance-joint" || type === "rope-joint";
    if (isLink) out[at + JOINT.restLength] = type === "rope-joint" ? any.getMaxLength() : any.getLength();
    else if (type === "revolute-joint" || type === "prismatic-joint") out.set(limitOf(any), at + JOINT.limit);
    else if (type !== "weld-joint") return;
    if (!this.watchStep) return;
    // A link's reaction force has no sign, and throws until it has been solved.
    out[at + JOINT.force] = isLink
      ? 0 - (joint as unknown as { m_impulse: number }).m_impulse / this.h
      : joint.getReactionForce(1 / this.h).length();
  }

  step(): void {
    this.world.step(this.h, ...this.iterations);
  }

  private watch(observer: Observer<Body, Joint>): void {
    const { solver } = this;
    const { solveIsland } = solver;
    solver.solveIsland = (step): void => watchIsland(solver, observer, () => solveIsland.call(solver, step));
    try {
      this.step();
    } finally {
      solver.solveIsland = solveIsland;
    }
  }
}

function watchIsland(solver: Solver, observer: Observer<Body, Joint>, solve: () => void): void {
  const moving = (bodies: readonly Body[]): Body[] => bodies.filter((body) => !body.isStatic());
  const turns = new Map<object, number>();
  let reached: Role = Role.events;
  /** Reports the stages that have no passes, once they are over. */
  const reach = (role: Role): void => {
    if (reached < Role.solve) observer.did(Role.prepare, 0, PREPARE, moving(solver.m_bodies), readUnmoved);
    if (role > Role.solve && reached <= Role.solve)
      observer.did(Role.integrate, 0, MOVE, moving(solver.m_bodies), readCopy);
    if (role !== reached) turns.clear();
    reached = role;
  };
  const undo: (() => void)[] = [];
  const hook = <Item extends object>(
    items: readonly Item[],
    name: string,
    role: Role,
    report: (item: Item) => [Joint | Task, Body[]],
  ): void => {
    for (const prototype of new Set(items.map((item) => Object.getPrototypeOf(item) as Solved))) {
      const method = prototype[name];
      prototype[name] = function (this: Item, step): unknown {
        reach(role);
        const [result, pass, [work, bodies]] = [method.call(this, step), turns.get(this) ?? 0, report(this)];
        turns.set(this, pass + 1);
        observer.did(role, pass, work, moving(bodies), readCopy);
        return result;
      };
      undo.push(() => (prototype[name] = method));
    }
  };
  // A gear moves the bodies that its two joints are mounted on as well.
  const onJoint = (joint: Joint): [Joint, Body[]] => [
    joint,
    joint.getType() === "gear-joint" ? [...solver.m_bodies] : [joint.getBodyA(), joint.getBodyB()],
  ];
  const onContact =
    (note: string) =>
    (contact: Planck.Contact): [Task, Body[]] => [
      new Task("contact", note),
      [contact.getFixtureA().getBody(), contact.getFixtureB().getBody()],
    ];
  hook(solver.m_joints, "solveVelocityConstraints", Role.solve, onJoint);
  hook(solver.m_joints, "solvePositionConstraints", Role.stabilise, onJoint);
  hook(
    solver.m_contacts,
    "solveVelocityConstraint",
    Role.solve,
    onContact("planck stops two bodies from closing in, and applies friction."),
  );
  hook(
    solver.m_contacts,
    "solvePositionConstraint",
    Role.stabilise,
    onContact("planck pushes two bodies apart, if they overlap by more than the slop."),
  );
  try {
    solve();
    reach(Role.finish);
  } finally {
    for (const each of undo) each();
  }
}

function readCopy(body: Body, out: Float64Array, at: number): void {
  const { c, a } = (body as unknown as BodyInside).c_position;
  readAt(body, c, a, out, at);
}

function readUnmoved(body: Body, out: Float64Array, at: number): void {
  const { c0, a0 } = (body as unknown as BodyInside).m_sweep;
  readAt(body, c0, a0, out, at);
}

/** The solver's copies are of the centre of mass. */
function readAt(body: Body, centre: Planck.Vec2Value, angle: number, out: Float64Array, at: number): void {
  const { v, w } = (body as unknown as BodyInside).c_velocity;
  const [{ x, y }, cos, sin] = [body.getLocalCenter(), Math.cos(angle), Math.sin(angle)];
  out.set(
    [centre.x - (cos * x - sin * y), centre.y - (sin * x + cos * y), angle, v.x, v.y, w, inverseMassOf(body)],
    at,
  );
}

function iterationsIn(settings: Settings, key: string): number {
  const count = settings[key];
  if (Number.isSafeInteger(count) && Number(count) > 0) return Number(count);
  throw new ContractError("settings", `settings.${key} is ${String(count)}; write a whole number from 1`);
}

function inverseMassOf(body: Body): number {
  return body.isDynamic() ? 1 / body.getMass() : 0;
}

function fromCentre(body: Body, { x, y }: Planck.Vec2Value): Vec3 {
  const centre = body.getLocalCenter();
  return [x - centre.x, y - centre.y, 0];
}

function outlineOf(shape: Planck.Shape, place: (point: Planck.Vec2Value) => Vec3): Outline {
  const { m_p, m_vertex1, m_vertex2, m_vertices, m_count } = shape as unknown as Record<
    "m_p" | "m_vertex1" | "m_vertex2",
    Planck.Vec2Value
  > & { m_vertices: Planck.Vec2Value[]; m_count: number };
  const type = shape.getType();
  if (type === "circle") return { ball: shape.getRadius(), at: place(m_p) };
  const points = (type === "edge" ? [m_vertex1, m_vertex2] : m_vertices.slice(0, m_count)).map(place);
  return type === "polygon" ? { polygon: points } : { line: points, radius: 0 };
}

function surfaceOf(fixture: Planck.Fixture): Surface {
  return {
    friction: { value: fixture.getFriction(), mix: "geometric" },
    restitution: { value: fixture.getRestitution(), mix: "max" },
    group: fixture.getFilterGroupIndex(),
    layers: [[fixture.getFilterCategoryBits(), fixture.getFilterMaskBits()]],
  };
}

function motorOf(joint: Members<AnyJoint>): JointSpec<Body>["motor"] {
  return joint.getType() === "revolute-joint"
    ? { speed: toDegrees(joint.getMotorSpeed()), maxForce: joint.getMaxMotorTorque() }
    : { speed: joint.getMotorSpeed(), maxForce: joint.getMaxMotorForce() };
}

function limitOf(joint: Members<AnyJoint>): [number, number] {
  const [low, high] = [joint.getLowerLimit(), joint.getUpperLimit()];
  // A hinge of ours counts no whole turns.
  const acts = joint.isLimitEnabled() && (joint.getType() !== "revolute-joint" || high - low < 2 * Math.PI);
  return acts ? [low, high] : [-Infinity, Infinity];
}

/** A joint's keys but for its anchors, and what they leave out. */
function keysOf(joint: Members<AnyJoint>): [keys: Keys | null, leftOut?: string[]] {
  const rest = (): Keys => {
    const half = joint.getReferenceAngle() / 2;
    return { restOrientation: [0, 0, Math.sin(half), Math.cos(half)] };
  };
  const limited = (convert: (value: number) => number): Keys =>
    Number.isFinite(limitOf(joint)[0]) ? { limit: limitOf(joint).map(convert) } : {};
  const motor = (): string[] => (joint.isMotorEnabled() ? ["a motor"] : []);
  switch (joint.getType()) {
    case "revolute-joint":
      return [{ type: "hinge", ...rest(), ...limited(toDegrees) }, motor()];
    case "prismatic-joint": {
      const { x, y } = joint.getLocalAxisA();
      return [{ type: "slider", axis: [x, y], ...rest(), ...limited(Number) }, motor()];
    }
    case "weld-joint":
      return joint.getFrequency() > 0
        ? [{ type: "ball" }, ["a spring on its angle"]]
        : [{ type: "weld", ...rest() }];
    case "rope-joint":
      return [{ type: "rope", length: joint.getMaxLength() }];
    case "distance-joint": {
      const omega = 2 * Math.PI * joint.getFrequency();
      if (!(omega > 0)) return [{ type: "rod", length: joint.getLength() }];
      const stiffness = stiffnessAt(omega, inverseMassOf(joint.getBodyA()), inverseMassOf(joint.getBodyB()));
      const damping = (2 * joint.getDampingRatio() * stiffness) / omega;
      return [{ type: "spring", length: joint.getLength(), stiffness, damping }];
    }
    default:
      return [null];
  }
}
