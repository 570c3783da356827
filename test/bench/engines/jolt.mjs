import loadJolt from "jolt-physics";
import { DT, GRAVITY, PASSES } from "../lib/scenes.mjs";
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
  for (const { x, y, w } of particles) {
    Object.assign(vertex.mPosition, { x, y, z: 0 });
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
        return [mPosition.GetX(), mPosition.GetY()];
      },
      free: () => Jolt.destroy(world),
    };
  },
};

const SUBSTEPS = substepsOf(jolt);
