// Remedies that change what the scene is made of: what holds it up, and what braces it.
import { endsOf } from "../../constraints/system";
import { setKeys, type Keys } from "../../formats/document";
import { formatCount } from "../../math/format";
import { distanceBetween, dot, vectorAt, ZERO } from "../../math/vec3";
import { Solver } from "../../solver/solver";
import { gaugesOf } from "../../solver/strain";
import type { Fall } from "../assessment";
import type { Facts } from "../facts";
import { Hanging } from "../hanging";
import { isLink, sizeOf } from "../structure";
import { builderOf, nodeChanges, rounded, roundedTo } from "./changes";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

/** The first of these that stops a fall is offered, so they go from the most particular to a floor under it all. */
export function holding(facts: Facts): Alternatives[] {
  const { fall } = facts;
  if (!fall || fall.way === "slides") return [];
  const remedies = [welding, threading, pinning, flooring].map((propose) => propose(facts, fall));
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

/** Links touch nothing, so their beads must leave no gap. */
function threading({ scene }: Facts, { nodes, crossing }: Fall): Remedy | null {
  const { pose, radius, particleCount } = scene.model.nodes;
  if (!crossing || crossing.nodes.length < 2 || crossing.obstacle >= particleCount) return null;
  const least = rounded(0.6 * distanceBetween(pose, crossing.nodes[0], crossing.nodes[1]), 2);
  const thin = nodes.filter((node) => node < particleCount && radius[node] < least);
  return {
    title: `Radius ${least}`,
    detail: "Neighbours then overlap, and leave no gap to slip through.",
    code: `for (const p of rope) p.radius = Math.max(p.radius, ${least});`,
    changes: nodeChanges(scene, thin, () => ({ radius: least })),
  };
}

/** For what nothing ever held. */
function pinning({ scene, run, hanging }: Facts, { nodes, crossing }: Fall): Remedy | null {
  const { model } = scene;
  const wasHeld = (node: number): boolean => run?.touches.lastFrame[node] !== 0;
  if (crossing || nodes.some(wasHeld) || hanging.nodes.length < new Hanging(new Solver(model)).nodes.length)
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
    detail: "The rest then hangs from it.",
    code: "top.inverseMass = 0; // and leave it out of gravity",
    changes: nodeChanges(scene, [top], () => keys),
  };
}

/** On top of the body that it went through, or else under everything. */
function flooring({ scene: { model } }: Facts, { crossing }: Fall): Remedy | null {
  const { point } = new Solver({ ...model, world: model.world && { ...model.world, ground: null } }).contacts;
  const { pose, particleCount } = model.nodes;
  // With the ground at 0, a depth is a height with the other sign.
  const bottomOf = (node: number): number => -point.up * point.groundDepth(node);
  const body = crossing && crossing.obstacle >= particleCount ? crossing.obstacle : null;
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

/** More would bury the scene's own text. */
const MOST_BRACES = 200;

/** Rods between the particles that are two links apart: those that the collapse moved, or else all. */
export function bracing({ scene, collapse, lead, hanging, judged: { system } }: Facts): Alternatives[] {
  if (!collapse || lead?.sort !== "collapse") return [];
  const remedy = {
    detail: "A triangle cannot change its shape without changing a length.",
    code: "// For each square a, b, c, d:\naddLink(a, c);\naddLink(b, d);",
    changesStatics: true,
  };
  const built = builderOf(scene, collapse.nodes[0]);
  if (built && "shear" in built.builder.keys.shape) {
    const changes = built.keys.shear ? [] : nodeChanges(scene, [collapse.nodes[0]], () => ({ shear: true }));
    return [firstOf("brace", { ...remedy, title: 'Add diagonals: "shear"', changes })];
  }
  const neighbours = new Map(collapse.nodes.map((node) => [node, new Set<number>()]));
  for (const c of hanging.constraints) {
    const [a, b] = endsOf(system, c);
    if (!isLink(system, c) || !neighbours.has(a) || !neighbours.has(b)) continue;
    neighbours.get(a)?.add(b);
    neighbours.get(b)?.add(a);
  }
  const { pose, names } = scene.model.nodes;
  const slack = gaugesOf(scene.model).meanLink / 10;
  const pairs = [...neighbours].flatMap(([a, near]) =>
    [...new Set([...near].flatMap((middle) => [...(neighbours.get(middle) ?? [])]))]
      .filter((b) => b > a && !near.has(b))
      .map((b) => [a, b]),
  );
  const changed = pairs.filter(
    ([a, b]) => Math.abs(distanceBetween(pose, a, b) - distanceBetween(system.pose, a, b)) > slack,
  );
  const remedies = [changed, pairs]
    .filter(({ length }) => length > 0 && length <= MOST_BRACES)
    .map((braced) => ({
      ...remedy,
      title: `Add ${formatCount(braced.length, "diagonal")}`,
      changes: [
        {
          path: ["constraints"],
          insert: braced.map(([a, b]) => ({ type: "rod", a: names.at(a), b: names.at(b) })),
        },
      ],
    }));
  return [firstOf("brace", ...remedies)];
}
