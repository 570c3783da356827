// Remedies for what falls or breaks.
import { setKeys, type Keys } from "../../formats/document";
import { distanceBetween, dot, vectorAt, ZERO } from "../../math/vec3";
import { Solver } from "../../solver/solver";
import type { Fall } from "../assessment";
import type { Facts } from "../facts";
import { Hanging } from "../hanging";
import { sizeOf } from "../structure";
import { builderOf, constraintChanges, nodeChanges, rounded, roundedTo } from "./changes";
import { passing } from "./effort";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

export function unbreaking({ snap, scene }: Facts): Alternatives[] {
  if (!snap) return [];
  const { breakForce } = scene.model.constraints;
  const breakable = [...breakForce.keys()].filter((c) => breakForce[c] < Infinity);
  const least = "force" in snap ? snap.force / breakForce[snap.constraint] : 1;
  const stronger = [1.5, 3, 6]
    .map((margin) => rounded(least * margin, 2))
    .map((factor) => ({
      title: `Links ${factor} times as strong`,
      detail: "Each breakForce is multiplied by that.",
      code: `for (const link of links) link.breakForce *= ${factor};`,
      changes: constraintChanges(scene, breakable, (c) => ({ breakForce: rounded(factor * breakForce[c]) })),
      changesStatics: true,
    }));
  const more =
    "passes" in snap
      ? [
          {
            ...passing(scene.model, snap.passes, "The links then stretch too little to jerk."),
            changesStatics: true,
          },
        ]
      : [];
  return [firstOf("passes", ...more), firstOf("hold", ...stronger)];
}

/** The first of these that stops a fall is offered, so they go from the most particular to a floor under it all. */
export function holding(facts: Facts): Alternatives[] {
  const { fall } = facts;
  if (!fall || facts.snap || fall.way === "slides") return [];
  const remedies = [welding, colliding, threading, pinning, flooring].map((propose) => propose(facts, fall));
  const proposed = remedies.flatMap((remedy) => (remedy ? { ...remedy, changesStatics: true } : []));
  return [firstOf("hold", ...proposed)];
}

function welding({ scene }: Facts, { nodes }: Fall): Remedy | null {
  const built = builderOf(scene, nodes[0]);
  if (!built || !("weld" in built.builder.keys.shape) || built.keys.weld) return null;
  return {
    title: "Weld the mesh",
    detail: "Joins vertices that are at the same position, which renumbers its particles.",
    code: "// One particle for each position, not for each vertex:\nparticleOf[vertex] = particleAt.get(vertex.position) ?? addParticle(vertex);",
    changes: nodeChanges(scene, [nodes[0]], () => ({ weld: true })),
  };
}

function colliding({ scene: { model } }: Facts, { crossing }: Fall): Remedy | null {
  if (!crossing || model.world?.collisions || crossing.solid >= model.nodes.particleCount) return null;
  return {
    title: "Turn collisions on",
    detail: "Particles with a radius then keep apart.",
    code: "// Last in each pass, for each two that are closer than their radii allow:\nsolveDistance(a, b, a.radius + b.radius);",
    changes: setKeys(["world"], { collisions: true }),
  };
}

/** Links touch nothing, so their beads must leave no gap. */
function threading({ scene, hanging }: Facts, { crossing }: Fall): Remedy | null {
  const { pose, radius, particleCount, inverseMass } = scene.model.nodes;
  if (!crossing || crossing.nodes.length < 2 || crossing.solid >= particleCount) return null;
  const least = rounded(0.6 * distanceBetween(pose, crossing.nodes[0], crossing.nodes[1]), 2);
  const part = hanging.partOf(crossing.nodes.find((node) => inverseMass[node] > 0) ?? crossing.nodes[0]);
  const thin = part.filter((node) => node < particleCount && radius[node] < least);
  return {
    title: `Radius ${least}`,
    detail: "Neighbours then overlap, and leave no gap to slip through.",
    code: `for (const p of rope) p.radius = Math.max(p.radius, ${least});`,
    changes: nodeChanges(scene, thin, () => ({ radius: least })),
  };
}

/** For what nothing ever held, but not for a lone ball that was meant to land on something. */
function pinning({ scene, run, hanging }: Facts, { nodes, crossing }: Fall): Remedy | null {
  const { model } = scene;
  const wasHeld = (node: number): boolean => run?.touches.lastFrame[node] !== 0;
  const isAlone = nodes.length === 1 && model.nodes.count > 1;
  if (
    crossing ||
    isAlone ||
    nodes.some(wasHeld) ||
    hanging.nodes.length < new Hanging(new Solver(model)).nodes.length
  )
    return null;
  const level = (node: number): number => dot(vectorAt(model.nodes.pose, node), model.world?.gravity ?? ZERO);
  const top = nodes.reduce((highest, node) => (level(node) < level(highest) ? node : highest));
  const built = builderOf(scene, top);
  const isStart = !built || top - built.firstNode < built.product.positions.length / 6;
  const pin = { chain: isStart ? "start" : "end", cloth: "corners", mesh: "top" }[built?.builder.name ?? ""];
  if (built && !pin) return null;
  const keys: Keys = built
    ? { pin }
    : top < model.nodes.particleCount
      ? { pinned: true }
      : { motion: "static" };
  return {
    title: built ? `Pin the ${pin} of ${built.id}` : `Pin ${model.nodes.names.at(top)}`,
    detail: nodes.length > 1 ? "The rest then hangs from it." : "It then stays where it is.",
    code: "pinned.inverseMass = 0; // and leave it out of gravity",
    changes: nodeChanges(scene, [top], () => keys),
  };
}

/** On top of the body that it went through, or else under everything. */
function flooring({ scene: { model } }: Facts, { crossing }: Fall): Remedy | null {
  const { point } = new Solver({ ...model, world: model.world && { ...model.world, ground: null } }).contacts;
  const { pose, particleCount, inverseMass } = model.nodes;
  // With the ground at 0, a depth is a height with the other sign.
  const bottomOf = (node: number): number => -point.up * point.groundDepth(node);
  const body =
    crossing && crossing.solid >= particleCount && inverseMass[crossing.solid] === 0 ? crossing.solid : null;
  if (model.world?.ground && body === null) return null;
  const lowest = [...model.nodes.mass.keys()].reduce(
    (low, node) => Math.max(low, point.groundDepth(node)),
    -Infinity,
  );
  const y =
    body === null ? -point.up * (lowest + sizeOf(model) / 2) : 2 * pose[3 * body + 1] - bottomOf(body);
  const level = roundedTo(y, (body === null ? 1e5 : 1) * sizeOf(model));
  return {
    title: `A ground at y = ${level}`,
    detail:
      body === null
        ? "It then lands there."
        : `That is the top of ${model.nodes.names.at(body)}. Unlike that, it has no edge.`,
    code: `// Last in each pass:\nfor (const p of particles) p.y = Math.${point.up > 0 ? `max(p.y, ${level} +` : `min(p.y, ${level} -`} p.radius);`,
    changes: setKeys(["world", "ground"], { y: level }),
  };
}
