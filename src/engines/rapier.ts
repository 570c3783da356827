/**
 * Rapier, in 2D and 3D. It is WebAssembly, so a step cannot be seen into. Each of its `numSolverIterations` is a
 * substep. A joint cannot be asked for its length or axis, so those are noted when it is made.
 */
import type * as Rapier from "@dimforge/rapier3d-compat";
import type { Keys } from "../formats/document";
import { formatCount, formatNumber } from "../math/format";
import { Quaternion } from "../math/quaternion";
import { toDegrees } from "../math/trig";
import { ZERO, rotated, subtract, type Vec3 } from "../math/vec3";
import {
  FLAT,
  SPATIAL,
  afterEach,
  labelIn,
  type Driver,
  type JointSpec,
  type NodeSpec,
  type Settings,
  type WorldInfo,
} from "./engine";
import { motorOf, noteMotors } from "./rapier-motors";
import { notePlace, partsOf, quaternionOf, vectorOf } from "./rapier-shapes";
import {
  effort,
  evenerMasses,
  moreInertia,
  repeated,
  rope,
  secondsCode,
  type Lever,
  type Rigging,
  type TunedEngine,
  type Tuning,
} from "./tuning";

type Library = typeof Rapier;
/** A collider with no body is a fixed thing of its own. */
type Node = Rapier.RigidBody | Rapier.Collider;
type Joint = Rapier.ImpulseJoint | Rapier.MultibodyJoint;

/** In 2D a rotation is an angle, and `axis` has no z. */
export interface MadeJoint {
  readonly data: Rapier.JointData;
  readonly ends: readonly [Rapier.RigidBody, Rapier.RigidBody];
}

const madeJoints = new WeakMap<Joint, MadeJoint>();
const OUR_TYPES: Readonly<Partial<Record<string, string>>> = {
  revolute: "hinge",
  fixed: "weld",
  prismatic: "slider",
  rope: "rope",
  spring: "spring",
  spherical: "ball",
};

const EACH_JOINTED =
  "for (const body of new Set(world.impulseJoints.getAll().flatMap((j) => [j.body1(), j.body2()])))";

const tuning: Tuning<Rapier.World> = {
  variable: "world",
  library: { name: "RAPIER", clause: "RAPIER" },
  levers(world, rigging) {
    const isFlat = !("z" in world.gravity);
    // To set a body's additional mass properties drops those that it has.
    const hasAdditional = world.bodies.getAll().some((body) => {
      const colliders = Array.from({ length: body.numColliders() }, (_, place) =>
        body.collider(place).mass(),
      );
      return body.isDynamic() && body.mass() > 1.001 * colliders.reduce((sum, mass) => sum + mass, 0);
    });
    const iterations = velocityIterationsOf(world);
    return [
      evenerMasses(
        rigging,
        (mass) => `${EACH_JOINTED}
  if (body.isDynamic() && body.mass() < ${mass} && body.numColliders() > 0)
    body.collider(0).setMass(body.collider(0).mass() + ${mass} - body.mass());`,
      ),
      {
        ...moreInertia((factor) => {
          const added = (part: string): string => `${factor - 1} * inertia${part}`;
          const turning = isFlat
            ? added("")
            : `{ x: ${added(".x")}, y: ${added(".y")}, z: ${added(".z")} },\n    body.principalInertiaLocalFrame()`;
          return `${EACH_JOINTED} {
  const inertia = body.principalInertia();
  body.setAdditionalMassProperties(0, body.localCom(), ${turning}, true);
}`;
        }),
        ...(hasAdditional && { refusal: "would replace the additional mass that the game gives its bodies" }),
      },
      ...(iterations === undefined ? solverLevers(world, rigging) : oldSolverLevers(iterations, rigging)),
    ];
  },
  loop: ({ dt, substeps }) =>
    `world.timestep = ${secondsCode(dt)} / ${substeps};\n${repeated(substeps, "world.step();")}`,
  halt(world) {
    for (const body of world.bodies.getAll().filter((each) => each.isDynamic())) {
      body.setLinvel(STILL, false);
      body.setAngvel(("z" in world.gravity ? STILL : 0) as Rapier.Vector, false);
    }
  },
  free: (world) => world.free(),
};

function solverLevers(world: Rapier.World, rigging: Rigging): Lever[] {
  const { numSolverIterations: substeps, numInternalPgsIterations: inner } = world;
  const fact = `Rapier has ${formatCount(substeps, "solver iteration")} in each step, and stops whether the joints are met or not.`;
  const innerSteps = effort((factor) => ({
    title: `${factor * inner} internal iterations`,
    detail: "They cost less than solver iterations. Many more of them can make a chain blow up.",
    fact,
    lines: `world.numInternalPgsIterations = ${factor * inner};`,
  })).steps.slice(0, 2);
  return [
    rope(
      rigging,
      ({ pin, load, length }) => `const joints = world.impulseJoints.getAll();
const [first, last] = [joints[${pin.joint}], joints[${load.joint}]];
const rope = RAPIER.JointData.rope(${length}, first.anchor${pin.end + 1}(), last.anchor${load.end + 1}());
world.createImpulseJoint(rope, first.body${pin.end + 1}(), last.body${load.end + 1}(), true);`,
    ),
    { family: "effort", steps: innerSteps },
    effort((factor) => ({
      title: `${factor * substeps} solver iterations`,
      detail:
        "Each is a substep of the solver. Collisions are still found once a step, and forces and kinematic bodies act as before.",
      fact,
      lines: `world.numSolverIterations = ${factor * substeps};`,
    })),
  ];
}

/** Only before 0.12, when Rapier had no substeps of its own, and no rope joint. */
function velocityIterationsOf(world: Rapier.World): number | undefined {
  return (world as { maxVelocityIterations?: number }).maxVelocityIterations;
}

function oldSolverLevers(iterations: number, { settings: { substeps } }: Rigging): Lever[] {
  const fact = `Rapier has ${formatCount(iterations, "velocity iteration")} in each step, and stops whether the joints are met or not.`;
  return [
    effort((factor) => ({
      title: `${factor * iterations} velocity iterations`,
      detail: "Joints and contacts take longer, and nothing else changes.",
      fact,
      lines: `world.maxVelocityIterations = ${factor * iterations};`,
    })),
    effort((factor) => ({
      title: `${factor * substeps} substeps`,
      detail:
        "Collisions are found in each substep. A kinematic body reaches its next position in the first.",
      fact,
      settings: { substeps: factor * substeps },
    })),
  ];
}

export const rapier: TunedEngine = {
  name: "Rapier",
  tuning,
  isLibrary: (exports) =>
    typeof (exports as Library | undefined)?.World?.prototype?.createImpulseJoint === "function",
  traceCreation(library, made) {
    const { prototype } = (library as Library).World;
    afterEach(prototype, "createRigidBody", made);
    afterEach(prototype, "createCollider", (collider, [description]) => {
      notePlace(collider, description);
      made(collider);
    });
    for (const name of ["createImpulseJoint", "createMultibodyJoint"] as const)
      afterEach(prototype, name, (joint: Joint, [data, a, b]: Parameters<Rapier.World[typeof name]>) => {
        madeJoints.set(joint, { data: JSON.parse(JSON.stringify(data)) as Rapier.JointData, ends: [a, b] });
        made(joint);
      });
    noteMotors(library as Library);
  },
  drive(world, _game, settings, libraries) {
    const library = (libraries as Library[]).find(({ World }) => world instanceof World);
    return library ? new RapierDriver(library, world as Rapier.World, settings) : null;
  },
};

class RapierDriver implements Driver<Node, Joint> {
  readonly about: WorldInfo;
  private readonly isFlat: boolean;
  /** Until the first step. */
  private masses: Map<Node, MassProperties> | null;
  private loose = { stamp: "", colliders: [] as Rapier.Collider[] };

  constructor(
    private readonly library: Library,
    private readonly world: Rapier.World,
    { dt, substeps }: Settings,
  ) {
    this.isFlat = !("Quaternion" in library);
    const h = dt / substeps;
    const own = world.timestep;
    const softBodies = (world as Partial<Rapier.World>).softBodies?.len() ?? 0;
    const caveats = [
      ...([h, dt, 1 / 60].some((step) => Math.fround(step) === own)
        ? []
        : [
            `The world's timestep of ${formatNumber(own, 3)} s gives way to settings.dt / settings.substeps, which is ${formatNumber(h, 3)} s.`,
          ]),
      ...(softBodies > 0
        ? [
            `Its ${formatCount(softBodies, "soft body", "soft bodies")} will run, but not be drawn or measured.`,
          ]
        : []),
    ];
    this.masses = this.settledMasses();
    world.timestep = h;
    const iterations = velocityIterationsOf(world);
    const title = `Rapier ${this.isFlat ? 2 : 3}D ${library.version()}`;
    const wholeFrames =
      "Rapier's solver is WebAssembly, which cannot be seen into, so it is stepped by whole frames.";
    this.about = {
      engine: { title, speedScale: 1, hasForces: false, wholeFrames },
      dimension: this.isFlat ? 2 : 3,
      layout: this.isFlat ? "flat" : "spatial",
      jointLength: 0,
      yDown: this.isFlat && world.gravity.y > 0,
      gravity: vectorOf(world.gravity),
      substeps,
      caveats,
      // On chains, substeps of projections follow it better than "soft-step" or "impulses" does.
      nearest: {
        solver: {
          passes: iterations ?? world.numInternalPgsIterations,
          substeps: substeps * (iterations ? 1 : world.numSolverIterations),
        },
      },
      stages: [],
    };
  }

  list(): { nodes: Node[]; joints: Joint[] } {
    const { bodies, colliders, impulseJoints, multibodyJoints } = this.world;
    const all = colliders.getAll();
    if (this.loose.stamp !== `${all.length} ${all.at(-1)?.handle}`)
      this.loose = {
        stamp: `${all.length} ${all.at(-1)?.handle}`,
        colliders: all.filter((each) => !each.parent()),
      };
    const enabled = bodies.getAll().filter((body) => body.isEnabled());
    const joints = [
      ...impulseJoints.getAll(),
      ...multibodyJoints.getAll().filter((joint) => joint.isValid()),
    ];
    const isWhole = enabled.length === bodies.len();
    return {
      nodes: [...enabled, ...this.loose.colliders],
      joints: isWhole ? joints : joints.filter((joint) => endsOf(joint).every((body) => body.isEnabled())),
    };
  }

  describeNode(node: Node): NodeSpec {
    if (!isBody(node)) {
      const parts = partsOf(this.library, [node], null, this.isFlat);
      const inertia = [Infinity, Infinity, Infinity] as const;
      return {
        mass: 0,
        body: { motion: "static", centre: ZERO, inertia, ...parts, drag: 0, angularDrag: 0 },
      };
    }
    const { mass, centre, inertia } = this.massOf(node);
    const colliders = Array.from({ length: node.numColliders() }, (_, place) => node.collider(place));
    const { leftOut, ...parts } = partsOf(this.library, colliders, centre, this.isFlat);
    return {
      label: labelIn(node.userData),
      mass,
      body: {
        motion: node.isDynamic() ? "dynamic" : node.isFixed() ? "static" : "kinematic",
        centre,
        inertia,
        ...parts,
        drag: node.linearDamping(),
        angularDrag: node.angularDamping(),
        leftOut: [
          ...leftOut,
          ...(node.gravityScale() === 1 ? [] : ["a gravity scale"]),
          ...(node.isCcdEnabled() ? ["continuous collisions"] : []),
        ],
      },
    };
  }

  describeJoint(joint: Joint): JointSpec<Node> {
    const ends = endsOf(joint);
    const data = madeJoints.get(joint)?.data;
    const live = joint as Partial<Rapier.UnitImpulseJoint>;
    // The types' numbers differ from one version to the next.
    const type = (this.library.JointType[data?.jointType ?? live.type?.() ?? -1] ?? "generic").toLowerCase();
    const isAsked = type === "revolute" || (!this.isFlat && (type === "fixed" || type === "prismatic"));
    if (!OUR_TYPES[type] || ends.length < 2 || !(data || isAsked)) return { type, ends, keys: null };

    const [anchorA, anchorB] = [live.anchor1?.() ?? data?.anchor1, live.anchor2?.() ?? data?.anchor2].map(
      (anchor, end) =>
        subtract(vectorOf(anchor), this.massOf(ends[end]).centre).slice(0, this.about.dimension),
    );
    const keys: Keys = { type: OUR_TYPES[type], anchorA, anchorB };
    if (type === "rope" || type === "spring") keys.length = data?.length;
    if (type === "spring") Object.assign(keys, { stiffness: data?.stiffness, damping: data?.damping });
    if (type === "revolute" || type === "fixed" || type === "prismatic") {
      // The joint is at zero where its two frames agree. In 3D its axis is their x.
      const [frameA, frameB] = [live.frameX1?.() ?? data?.frame1, live.frameX2?.() ?? data?.frame2].map(
        quaternionOf,
      );
      keys.restOrientation = new Quaternion()
        .read(frameA)
        .multiply(new Quaternion().read(frameB).invert())
        .toArray();
      const axis = live.frameX1 ? rotated([1, 0, 0], frameA, 0) : data?.axis && vectorOf(data.axis);
      if (axis && type !== "fixed") keys.axis = axis.slice(0, this.about.dimension);
      const limit = live.limitsEnabled?.()
        ? [live.limitsMin?.() ?? 0, live.limitsMax?.() ?? 0]
        : data?.limitsEnabled && data.limits;
      if (limit && (type === "prismatic" || limit[1] - limit[0] < 2 * Math.PI))
        keys.limit = type === "revolute" ? limit.map(toDegrees) : limit;
    }
    return { type, ends, keys, ...motorOf(joint, type), endsCollide: live.contactsEnabled?.() ?? true };
  }

  readNode(node: Node, out: Float64Array, at: number): void {
    const body = isBody(node) ? node : null;
    const [position, rotation] = [node.translation(), node.rotation()];
    const [velocity, spin] = [body?.linvel() ?? STILL, body?.angvel() ?? (this.isFlat ? 0 : STILL)];
    const mass = body?.isDynamic() ? (this.masses?.get(body)?.mass ?? body.mass()) : 0;
    const layout = this.isFlat ? FLAT : SPATIAL;
    write(position, out, at + layout.position);
    write(velocity, out, at + layout.velocity);
    write(rotation, out, at + (this.isFlat ? FLAT.angle : SPATIAL.rotation));
    write(spin, out, at + layout.spin);
    out[at + layout.inverseMass] = mass > 0 ? 1 / mass : 0;
  }

  step(): void {
    this.masses = null;
    this.world.step();
  }

  private massOf(body: Rapier.RigidBody): MassProperties {
    return this.masses?.get(body) ?? massPropertiesOf(body);
  }

  /** Rapier works out some masses only in its next step. To ask for them sooner could change the run, so a copy is asked. */
  private settledMasses(): Map<Node, MassProperties> {
    const copy = this.library.World.restoreSnapshot(this.world.takeSnapshot());
    const masses = new Map<Node, MassProperties>();
    for (const body of this.world.bodies.getAll()) {
      const twin = copy.getRigidBody(body.handle);
      (twin as Partial<Rapier.RigidBody>).recomputeMassPropertiesFromColliders?.();
      masses.set(body, massPropertiesOf(twin));
    }
    copy.free();
    return masses;
  }
}

const STILL = { x: 0, y: 0, z: 0 };

interface MassProperties {
  readonly mass: number;
  readonly centre: Vec3;
  readonly inertia: Vec3;
}

function massPropertiesOf(body: Rapier.RigidBody): MassProperties {
  const principal = body.principalInertia() as Rapier.Vector | number;
  const [x, y, z] = typeof principal === "number" ? [0, 0, principal] : vectorOf(principal);
  const inertia = [x || Infinity, y || Infinity, z || Infinity] as const;
  return { mass: body.mass(), centre: body.isFixed() ? ZERO : vectorOf(body.localCom()), inertia };
}

function isBody(node: Node): node is Rapier.RigidBody {
  return "linvel" in node;
}

function endsOf(joint: Joint): readonly Rapier.RigidBody[] {
  return madeJoints.get(joint)?.ends ?? ("body1" in joint ? [joint.body1(), joint.body2()] : []);
}

/** An angle, a vector or a quaternion. In 2D a stray z lands on a place that is written later. */
function write(
  value: number | { x: number; y: number; z?: number; w?: number },
  out: Float64Array,
  at: number,
): void {
  if (typeof value === "number") return void (out[at] = value);
  out[at] = value.x;
  out[at + 1] = value.y;
  if (value.z !== undefined) out[at + 2] = value.z;
  if (value.w !== undefined) out[at + 3] = value.w;
}
