import loadJolt from "jolt-physics";
import { BOX, DT, GRAVITY, PASSES } from "../lib/scenes.mjs";
import { substepsOf } from "./free-fall.mjs";

const Jolt = await loadJolt();

/** One layer, which collides with nothing. */
function emptyWorld() {
  const settings = new Jolt.JoltSettings();
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const world = new Jolt.JoltInterface(settings);
  world.GetPhysicsSystem().SetGravity(new Jolt.Vec3(0, GRAVITY, 0));
  return world;
}

function softBody({ particles, rods }) {
  const shared = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  shared.mVertices.reserve(particles.length);
  for (const { x, y, z = 0, w } of particles) {
    Object.assign(vertex.mPosition, { x, y, z });
    vertex.mInvMass = w;
    shared.mVertices.push_back(vertex);
  }
  shared.mEdgeConstraints.reserve(rods.length);
  for (const { a, b, length } of rods) {
    const edge = new Jolt.SoftBodySharedSettingsEdge(a, b, 0);
    edge.mRestLength = length;
    shared.mEdgeConstraints.push_back(edge);
    Jolt.destroy(edge);
  }
  // Lets it put the edges in the order that it likes best.
  shared.Optimize();
  const settings = new Jolt.SoftBodyCreationSettings(
    shared,
    new Jolt.RVec3(0, 0, 0),
    Jolt.Quat.prototype.sIdentity(),
    0,
  );
  settings.mNumIterations = PASSES;
  settings.mLinearDamping = 0;
  settings.mUpdatePosition = false;
  settings.mAllowSleeping = false;
  return settings;
}

/** Each of its iterations is a substep with one pass. */
export const jolt = {
  name: "jolt-physics, soft body, 32-bit",
  build(scene) {
    const world = emptyWorld();
    const bodies = world.GetPhysicsSystem().GetBodyInterface();
    const settings = softBody(scene);
    const body = bodies.CreateSoftBody(settings);
    Jolt.destroy(settings);
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    const motion = Jolt.castObject(body.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
    const frame = () => world.Step(DT, 1);
    return {
      frame,
      countProjections() {
        frame();
        return motion.GetSettings().mEdgeConstraints.size() * SUBSTEPS;
      },
      position(node) {
        const { mPosition } = motion.GetVertex(node);
        return [mPosition.GetX(), mPosition.GetY(), mPosition.GetZ()];
      },
      free: () => Jolt.destroy(world),
    };
  },
};

/** The scene of `boxChain`, as rigid bodies on point constraints. */
export function joltBoxes({ bodies: boxes }) {
  const world = emptyWorld();
  const system = world.GetPhysicsSystem();
  const steps = system.GetPhysicsSettings();
  Object.assign(steps, { mNumVelocitySteps: 8, mNumPositionSteps: 2 });
  system.SetPhysicsSettings(steps);
  const shape = new Jolt.BoxShape(new Jolt.Vec3(...BOX.map((edge) => edge / 2)));
  const add = (position, motion, spin) => {
    const settings = new Jolt.BodyCreationSettings(
      shape,
      new Jolt.RVec3(...position),
      Jolt.Quat.prototype.sIdentity(),
      motion,
      0,
    );
    Object.assign(settings, { mLinearDamping: 0, mAngularDamping: 0, mAllowSleeping: false });
    if (spin) settings.mAngularVelocity = new Jolt.Vec3(...spin);
    const body = system.GetBodyInterface().CreateBody(settings);
    system.GetBodyInterface().AddBody(body.GetID(), Jolt.EActivation_Activate);
    return body;
  };
  const nodes = [add([0, 0, 0], Jolt.EMotionType_Static)];
  for (const { position, angularVelocity } of boxes) {
    nodes.push(add(position, Jolt.EMotionType_Dynamic, angularVelocity));
    const joint = new Jolt.PointConstraintSettings();
    joint.mPoint1 = joint.mPoint2 = new Jolt.RVec3(position[0] - BOX[0] / 2, 0, 0);
    system.AddConstraint(joint.Create(nodes.at(-2), nodes.at(-1)));
  }
  system.OptimizeBroadPhase();
  return {
    frame: () => world.Step(DT, 1),
    position(node) {
      const centre = nodes[node].GetPosition();
      return [centre.GetX(), centre.GetY(), centre.GetZ()];
    },
    free: () => Jolt.destroy(world),
  };
}

const SUBSTEPS = substepsOf(jolt);
