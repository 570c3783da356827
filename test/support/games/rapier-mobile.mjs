// A mobile in 3D: an arm on a tilted hinge, with a ball, a rope and a weld.
import RAPIER from "@dimforge/rapier3d-compat";

export async function createWorld() {
  await RAPIER.init();
  const { ColliderDesc, JointData, RigidBodyDesc } = RAPIER;
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const at = (x, y = 0, z = 0) => ({ x, y, z });
  const add = (name, x, collider, desc = RigidBodyDesc.dynamic()) => {
    const body = world.createRigidBody(desc.setTranslation(x, 0, 0).setUserData(name));
    world.createCollider(collider.setCollisionGroups(0), body);
    return body;
  };
  const hook = add("hook", 0, ColliderDesc.cone(0.1, 0.1), RigidBodyDesc.fixed());
  const arm = add("arm", 1, ColliderDesc.cuboid(1, 0.1, 0.1).setTranslation(0.25, 0, 0));
  const drum = add(
    "drum",
    2.5,
    ColliderDesc.cylinder(0.3, 0.3),
    RigidBodyDesc.dynamic().setAdditionalMass(1),
  );
  const bead = add("bead", 4, ColliderDesc.ball(0.2));
  const peg = add("peg", 4.5, ColliderDesc.capsule(0.2, 0.1));
  const turned = { x: 0, y: 0, z: 0, w: 1 };
  world.createImpulseJoint(JointData.revolute(at(0), at(-1), at(0, 0.6, 0.8)), hook, arm, true);
  world.createImpulseJoint(JointData.spherical(at(1), at(-0.5)), arm, drum, true);
  world.createImpulseJoint(JointData.rope(2, at(0), at(0)), drum, bead, true);
  world.createImpulseJoint(JointData.fixed(at(0.25), turned, at(-0.25), turned), bead, peg, true);
  world.createCollider(ColliderDesc.cuboid(8, 0.1, 8).setTranslation(0, -9, 0));
  return world;
}
