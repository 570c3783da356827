// One list of bodies and joints, as a game in each engine. Lengths are metres, and y is up.
// A body: { id, at, box | ball | capsule, angle, fixed, velocity, friction, restitution }. A capsule lies along x.
// A joint is a hinge { a, b, at }, or with `axis` a slider, and may have `motor`: [speed, maxForce].
const BUILDS = {
  planck: `import * as planck from "planck";
    export function createWorld() {
      const [world, made, xy] = [new planck.World({ x: 0, y: -10 }), {}, ([x, y]) => ({ x, y })];
      for (const { id, at, box, ball, angle = 0, fixed, velocity = [0, 0], friction = 0.5, restitution = 0 } of bodies) {
        made[id] = world.createBody({ type: fixed ? "static" : "dynamic", position: xy(at), angle, linearVelocity: xy(velocity), userData: id });
        if (ball || box) made[id].createFixture(ball ? new planck.Circle(ball) : new planck.Box(box[0] / 2, box[1] / 2), { density: 1, friction, restitution });
      }
      for (const { a, b, at, axis, motor } of joints) {
        const keys = motor ? { enableMotor: true, motorSpeed: motor[0], maxMotorTorque: motor[1], maxMotorForce: motor[1] } : {};
        world.createJoint(new planck[axis ? "PrismaticJoint" : "RevoluteJoint"](keys, made[a], made[b], xy(at), axis && xy(axis)));
      }
      return world;
    }`,
  // 50 pixels to a metre, and a friction that slows a box as much.
  matter: `import Matter from "matter-js";
    const { Bodies, Body, Composite, Constraint, Engine, Vector } = Matter;
    export function createWorld() {
      const [engine, made, xy] = [Engine.create({ gravity: { y: 0.5 } }), {}, ([x, y]) => ({ x: 50 * x, y: -50 * y })];
      for (const { id, at, box, ball, angle = 0, fixed, velocity = [0, 0], friction = 0.5, restitution = 0 } of bodies) {
        const group = joints.some(({ a, b }) => a === id || b === id) ? -1 : 0;
        const keys = { label: id, angle: -angle, isStatic: !!fixed, friction: friction / 24, restitution, frictionAir: 0, collisionFilter: { group } };
        const { x, y } = xy(at);
        made[id] = ball ? Bodies.circle(x, y, 50 * ball, keys) : Bodies.rectangle(x, y, 50 * box[0], 50 * box[1], keys);
        Body.setVelocity(made[id], Vector.div(xy(velocity), 60));
        Composite.add(engine.world, made[id]);
      }
      for (const { a, b, at } of joints) {
        const [pointA, pointB] = [a, b].map((id) => Vector.sub(xy(at), made[id].position));
        Composite.add(engine.world, Constraint.create({ bodyA: made[a], bodyB: made[b], pointA, pointB, length: 0, stiffness: 1 }));
      }
      return engine;
    }`,
  rapier2d: rapier(2),
  rapier3d: rapier(3),
};

function rapier(dimension) {
  return `import R from "@dimforge/rapier${dimension}d-compat";
    export async function createWorld() {
      await R.init();
      const [made, xyz] = [{}, ([x, y]) => ({ x, y, z: 0 })];
      const turn = (angle) => ${dimension === 2 ? "angle" : "({ x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) })"};
      const world = new R.World(xyz([0, -10]));
      for (const { id, at, box, ball, capsule, angle = 0, fixed, velocity = [0, 0], friction = 0.5, restitution = 0 } of bodies) {
        made[id] = world.createRigidBody(R.RigidBodyDesc[fixed ? "fixed" : "dynamic"]().setTranslation(...at, 0).setLinvel(...velocity, 0).setUserData(id));
        if (!(ball || box || capsule)) continue;
        const shape = ball ? R.ColliderDesc.ball(ball) : capsule ? R.ColliderDesc.capsule(capsule[1] / 2, capsule[0]) : R.ColliderDesc.cuboid(box[0] / 2, box[1] / 2, fixed ? 2 : 0.5);
        world.createCollider(shape.setRotation(turn(angle + (capsule ? Math.PI / 2 : 0))).setFriction(friction).setRestitution(restitution), made[id]);
      }
      for (const { a, b, at, axis, motor } of joints) {
        const anchors = [a, b].map((id) => xyz([at[0] - made[id].translation().x, at[1] - made[id].translation().y]));
        const data = axis ? R.JointData.prismatic(...anchors, xyz(axis)) : R.JointData.revolute(...anchors, { x: 0, y: 0, z: 1 });
        const joint = world.createImpulseJoint(data, made[a], made[b], true);
        joint.setContactsEnabled(false);
        if (motor) joint.configureMotorVelocity(motor[0], 1e5), joint.setMotorMaxForce(motor[1]);
      }
      return world;
    }`;
}

export function gameOf(engine, { bodies, joints = [] }) {
  return `const [bodies, joints] = ${JSON.stringify([bodies, joints])};\n${BUILDS[engine]}`;
}

const floor = { id: "floor", at: [0, -0.5], box: [20, 1], fixed: true };
const post = (id, at) => ({ id, at, box: [0.2, 0.2], fixed: true });
const PLANKS = [0, 1, 2, 3, 4, 5, 6, 7];
const sag = (x) => 0.05 * (x * x - 16);
const slope = (angle, friction) => ({
  bodies: [
    { id: "slope", at: [0, 0], box: [30, 1], angle, fixed: true, friction: 0.4 },
    { id: "block", at: [-0.76 * Math.sin(angle), 0.76 * Math.cos(angle)], box: [1, 0.5], angle, friction },
  ],
});

export const WORLDS = {
  linkage: {
    bodies: [
      { id: "frame", at: [0, 0], fixed: true },
      { id: "crank", at: [0, 0.5], box: [0.1, 1] },
      { id: "coupler", at: [1.5, 1.5], box: [Math.hypot(3, 1), 0.1], angle: Math.atan2(1, 3) },
      { id: "rocker", at: [3, 1], box: [0.1, 2] },
    ],
    joints: [
      { a: "frame", b: "crank", at: [0, 0], motor: [2, 1000] },
      { a: "crank", b: "coupler", at: [0, 1] },
      { a: "coupler", b: "rocker", at: [3, 2] },
      { a: "frame", b: "rocker", at: [3, 0] },
    ],
  },
  // The motor is too weak for its speed at first.
  pusher: {
    bodies: [
      floor,
      post("rail", [-3, 0.6]),
      { id: "ram", at: [-2, 0.6], box: [1, 0.4] },
      { id: "crate", at: [0, 0.5], box: [1, 1], friction: 0.2 },
    ],
    joints: [{ a: "rail", b: "ram", at: [-2, 0.6], axis: [1, 0], motor: [1, 5] }],
  },
  bridge: {
    bodies: [
      post("p-1", [-4, 0]),
      post("p8", [4, 0]),
      ...PLANKS.map((i) => {
        const [from, to] = [sag(i - 4), sag(i - 3)];
        return { id: `p${i}`, at: [i - 3.5, (from + to) / 2], box: [1, 0.25], angle: Math.atan(to - from) };
      }),
      { id: "crate", at: [0.3, 0.5], box: [0.8, 0.8] },
    ],
    joints: [...PLANKS, 8].map((i) => ({ a: `p${i - 1}`, b: `p${i}`, at: [i - 4, sag(i - 4)] })),
  },
  slides: slope(0.5, 0.1),
  ice: slope(0.3, 0),
  holds: slope(0.25, 0.6),
  stack: {
    bodies: [
      floor,
      ...[0, 1, 2, 3].map((i) => ({ id: `box${i}`, at: [0.05 * i, 0.5 + 1.02 * i], box: [1, 1] })),
    ],
  },
  skids: { bodies: [floor, { id: "box", at: [-3, 0.25], box: [1, 0.5], velocity: [5, 0], friction: 0.3 }] },
  bounces: { bodies: [floor, { id: "ball", at: [0, 3], ball: 0.5, restitution: 0.7 }] },
  capsules: {
    bodies: [
      floor,
      post("hook", [0, 1.5]),
      ...[0, 1].map((i) => ({ id: `arm${i}`, at: [i + 0.5, 1.5], capsule: [0.1, 0.8] })),
    ],
    joints: [
      { a: "hook", b: "arm0", at: [0, 1.5] },
      { a: "arm0", b: "arm1", at: [1, 1.5] },
    ],
  },
};
