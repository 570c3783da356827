// A wrecking ball on a chain, in Rapier. The chain stretches: choose Explain above createWorld to see why.
import RAPIER from "@dimforge/rapier2d-compat";

const { ColliderDesc, JointData, RigidBodyDesc, World } = RAPIER;

export async function createWorld() {
  await RAPIER.init();
  const world = new World({ x: 0, y: -10 });

  let last = world.createRigidBody(RigidBodyDesc.fixed().setUserData("hook"));
  let end = { x: 0, y: 0 };
  const hang = (name, x, reach, collider) => {
    const desc = RigidBodyDesc.dynamic().setTranslation(x, 0).setLinearDamping(0.3).setUserData(name);
    const body = world.createRigidBody(desc);
    world.createCollider(collider.setCollisionGroups(0), body);
    world.createImpulseJoint(JointData.revolute(end, { x: -reach, y: 0 }), last, body, true);
    [last, end] = [body, { x: reach, y: 0 }];
  };

  for (let i = 0; i < 10; i++) hang("link", 0.4 * i + 0.2, 0.2, ColliderDesc.cuboid(0.2, 0.05).setMass(0.4));
  hang("ball", 4.5, 0.5, ColliderDesc.ball(0.5).setMass(100));
  return world;
}
