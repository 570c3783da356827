// A load on a chain of 16 links, 500 times as heavy as each.
import RAPIER from "@dimforge/rapier2d-compat";

export async function createWorld() {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -9.81 });
  let prev = world.createRigidBody(RAPIER.RigidBodyDesc.fixed());
  for (let i = 0; i <= 16; i++) {
    const body = world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(0.4 * i + 0.2, 0)
        .setLinearDamping(0.5),
    );
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(0.2, i === 16 ? 0.2 : 0.04)
        .setMass(i === 16 ? 100 : 0.2)
        .setCollisionGroups(0),
      body,
    );
    world.createImpulseJoint(
      RAPIER.JointData.revolute({ x: i ? 0.2 : 0, y: 0 }, { x: -0.2, y: 0 }),
      prev,
      body,
      true,
    );
    prev = body;
  }
  return world;
}
