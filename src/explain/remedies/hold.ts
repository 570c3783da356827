// Remedies for what falls or breaks.
import { setKeys, type Keys } from "../../formats/document";
import { distanceBetween, dot, normalised, vectorAt, ZERO } from "../../math/vec3";
import { nodesOfSide } from "../../solver/contacts/contacts";
import { Solver } from "../../solver/solver";
import { gaugesOf } from "../../solver/strain";
import type { Fall } from "../assessment";
import { thicknessOf } from "../colliding";
import type { Facts } from "../facts";
import { Hanging } from "../hanging";
import { sizeOf } from "../structure";
import { listed } from "../words";
import { builderOf, constraintChanges, nodeChanges, rounded, roundedTo } from "./changes";
import { passing, stepping } from "./effort";
import { strongerMotors } from "./motors";
import { combined, firstOf, type Alternatives, type Remedy } from "./remedy";

/** More would be no game's frame. */
const MOST_SUBSTEPS = 256;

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
  if (!fall || facts.snap) return [];
  const proposed = (...proposers: ((facts: Facts, fall: Fall) => Remedy | Remedy[] | null)[]): Remedy[] =>
    proposers.flatMap((propose) => propose(facts, fall) ?? []);
  const stops = proposed(ungrouping, colliding, thickening);
  // What no longer goes through may slide off instead.
  const floor = flooring(facts, { ...fall, crossing: null });
  const floored = floor ? stops.map((stop) => combined([stop, floor])) : [];
  const remedies =
    fall.way === "slides"
      ? proposed(strongerMotors, roughening)
      : [
          ...proposed(welding),
          ...stops,
          ...proposed(shorterSteps, threading, roughening, pinning, flooring),
          ...floored,
        ];
  return [firstOf("hold", ...remedies.map((remedy) => ({ ...remedy, changesStatics: true })))];
}

/** A pair has the larger friction of its two, so it is enough to give it to what slips. */
function roughening({ scene, run }: Facts, { nodes, crossing }: Fall): Remedy[] {
  if (crossing || !nodes.some((node) => run?.touches.lastFrame[node])) return [];
  const { friction, names } = scene.model.nodes;
  const creeps = scene.model.world?.collisions !== "all";
  return [0.5, 1]
    .filter((value) => nodes.some((node) => friction[node] < value))
    .map((value) => ({
      title: `A "friction" of ${value} on ${listed(names, nodes)}${creeps ? ', with "collisions": "all"' : ""}`,
      detail: `A contact has the larger friction of its two sides.${creeps ? ' Only under "all" does friction hold with no creep.' : ""}`,
      code: `// At each contact, after its push along the normal:\nundoSlide(contact, ${value} * contact.push); // by at most that much`,
      changes: [
        ...nodeChanges(scene, nodes, () => ({ friction: value })),
        ...(creeps ? setKeys(["world"], { collisions: "all" }) : []),
      ],
    }));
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

function ungrouping(facts: Facts, { crossing, nodes }: Fall): Remedy | null {
  if (crossing?.exemption !== "group") return null;
  const { scene } = facts;
  return {
    title: `No "group" on ${listed(scene.model.nodes.names, nodes)}`,
    detail: "Things in one group pass through each other.",
    code: "for (const p of parts) p.group = 0;",
    changes: nodeChanges(scene, nodes, () => ({ group: undefined })),
  };
}

/** The cheaper setting first, where it could do. */
function colliding({ scene: { model } }: Facts, { crossing }: Fall): Remedy[] {
  if (!crossing?.exemption || model.world?.collisions === "all") return [];
  const spheres = {
    title: "Turn collisions on",
    detail: "Particles with a radius then keep apart.",
    code: "// Last in each pass, for each two that are closer than their radii allow:\nsolveDistance(a, b, a.radius + b.radius);",
    changes: setKeys(["world"], { collisions: true }),
  };
  const all = {
    title: 'Set "collisions" to "all"',
    detail:
      "Bodies and links then collide too. The cost leaves out the work of finding and solving their contacts.",
    code: "// Last in each pass. A link is a capsule between its two ends.\nfor (const contact of contacts) pushApart(contact);",
    changes: setKeys(["world"], { collisions: "all" }),
  };
  return crossing.solid < model.nodes.particleCount ? [spheres, all] : [all];
}

function thickening({ scene }: Facts, { crossing, nodes }: Fall): Remedy | null {
  if (crossing?.exemption !== "thin") return null;
  const { radius, names } = scene.model.nodes;
  const least = rounded(Math.max(gaugesOf(scene.model).meanLink / 5, crossing.travel), 1);
  const thin = nodes.filter((node) => radius[node] === 0);
  return {
    title: `Radius ${least} for ${listed(names, thin.length > 0 ? thin : nodes)}`,
    detail: "A link is as thick as the particles at its ends.",
    code: `for (const p of parts) p.radius = ${least};`,
    changes: nodeChanges(scene, thin, () => ({ radius: least })),
  };
}

/** Enough substeps that the two cannot get half way through each other in one. */
function shorterSteps({ judged }: Facts, { crossing }: Fall): Remedy[] {
  if (crossing?.exemption !== null) return [];
  const { passes, substeps } = judged.model.solver;
  const halfway = thicknessOf(judged, crossing.side) + thicknessOf(judged, crossing.solid);
  const enough = Math.ceil((substeps * crossing.travel) / halfway);
  const detail = "No step then carries it half way through.";
  return [enough, 2 * enough]
    .filter((count) => enough > substeps && count <= MOST_SUBSTEPS)
    .map((count) => stepping(judged.model, count, Math.ceil((passes * substeps) / count), detail));
}

/** Where links touch nothing, their beads must leave no gap. */
function threading({ scene, hanging, judged }: Facts, { crossing }: Fall): Remedy | null {
  const { pose, radius, particleCount, inverseMass } = scene.model.nodes;
  const ends = crossing ? nodesOfSide(judged.system, crossing.side) : [];
  if (crossing?.exemption !== "spheres-only" || ends.length < 2 || crossing.solid >= particleCount)
    return null;
  const least = rounded(0.6 * distanceBetween(pose, ends[0], ends[1]), 2);
  const part = hanging.partOf(ends.find((node) => inverseMass[node] > 0) ?? ends[0]);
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
  if (crossing && dot(crossing.direction, normalised(model.world?.gravity ?? ZERO)) < 0.99) return null;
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
        : `That is the top of ${model.nodes.names.at(body)}. A ground has no edge to fall off.`,
    code: `// Last in each pass:\nfor (const p of particles) p.y = Math.${point.up > 0 ? `max(p.y, ${level} +` : `min(p.y, ${level} -`} p.radius);`,
    changes: setKeys(["world", "ground"], { y: level }),
  };
}
