// The remedies that Explain tries on a planck game.
import type * as Planck from "planck";
import { effort, evenerMasses, moreInertia, repeated, rope, secondsCode, type Tuning } from "./tuning";

// What planck keeps to itself.
interface Pushed {
  readonly m_force?: Planck.Vec2Value;
  readonly m_torque?: number;
}

const eachJointed = (condition: string, mass: string, factor: string): string =>
  `for (let body = world.getBodyList(); body; body = body.getNext())
  if (body.isDynamic() && body.getJointList()${condition})
    body.setMassData({ mass: ${mass}, center: body.getLocalCenter(), I: ${factor} * body.getInertia() });`;

export const tuning: Tuning<Planck.World> = {
  variable: "world",
  library: { name: "planck", clause: "* as planck" },
  limitSlop: 2,
  levers(_, rigging) {
    const { substeps } = rigging.settings;
    const [velocity, position] = [
      rigging.settings.velocityIterations,
      rigging.settings.positionIterations,
    ].map(Number);
    const fact = `planck has ${velocity} velocity and ${position} position iterations in each step, and stops whether the joints are met or not.`;
    const keepForces = (
      count: number,
    ): string => `// A force that is applied once a frame must last through its substeps.
world.setAutoClearForces(false);
let substepsDone = 0;
world.on("post-step", () => ++substepsDone % ${count} === 0 && world.clearForces());`;
    return [
      evenerMasses(rigging, (mass) =>
        eachJointed(` && body.getMass() < ${mass}`, `${mass}`, `(${mass} / body.getMass())`),
      ),
      moreInertia((factor) => eachJointed("", "body.getMass()", `${factor}`)),
      rope(rigging, ({ pin, load, length }) => {
        const [from, to] = [pin, load].map(({ end }) => "AB"[end]);
        return `const joints = [];
for (let joint = world.getJointList(); joint; joint = joint.getNext()) joints.unshift(joint);
const [first, last] = [joints[${pin.joint}], joints[${load.joint}]];
world.createJoint(new planck.RopeJoint({
  bodyA: first.getBody${from}(), localAnchorA: first.getLocalAnchor${from}(),
  bodyB: last.getBody${to}(), localAnchorB: last.getLocalAnchor${to}(),
  maxLength: ${length}, collideConnected: true,
}));`;
      }),
      // Neither kind of iteration does much without the other.
      effort((factor) => ({
        title: `${factor * velocity} velocity and ${factor * position} position iterations`,
        detail: "Joints and contacts take longer, and nothing else changes.",
        fact,
        settings: { velocityIterations: factor * velocity, positionIterations: factor * position },
      })),
      {
        ...(rigging.isPushed &&
          substeps > 1 && {
            refusal: "would change the forces that beforeFrame applies, which last for one substep",
          }),
        ...effort((factor) => ({
          title: `${factor * substeps} substeps`,
          detail: `Collisions and the world's listeners run in each substep.${rigging.isPushed ? "" : " A force lasts for only one, so apply any inside the loop."}`,
          fact,
          settings: { substeps: factor * substeps },
          ...(rigging.isPushed && { lines: keepForces(factor * substeps) }),
        })),
      },
    ];
  },
  loop: ({ dt, substeps, velocityIterations, positionIterations }) =>
    repeated(
      substeps,
      `world.step(${secondsCode(dt)}${substeps > 1 ? ` / ${substeps}` : ""}, ${Number(velocityIterations)}, ${Number(positionIterations)});`,
    ),
  halt(world) {
    for (const body of dynamicBodiesOf(world)) {
      body.setLinearVelocity({ x: 0, y: 0 });
      body.setAngularVelocity(0);
    }
  },
  isPushed: (world) =>
    dynamicBodiesOf(world).some((body) => {
      const { m_force, m_torque } = body as unknown as Pushed;
      return m_force?.x || m_force?.y || m_torque;
    }),
};

function dynamicBodiesOf(world: Planck.World): Planck.Body[] {
  const bodies: Planck.Body[] = [];
  for (let body = world.getBodyList(); body; body = body.getNext()) if (body.isDynamic()) bodies.push(body);
  return bodies;
}
