// Remedies for sizes that cannot all hold.
import { KINDS } from "../../constraints/registry";
import { formatNumber } from "../../math/format";
import { assembliesOf, findCrowding } from "../crowding";
import type { Facts } from "../facts";
import { traitsOf } from "../structure";
import { listed, percent } from "../words";
import { constraintChanges, nodeChanges, rounded } from "./changes";
import { firstOf, type Alternatives } from "./remedy";

/** With some slack if the scene bears it, and else just long enough. */
export function longerLinks({ scene, solution, judged: { system } }: Facts): Alternatives[] {
  const lengthOf = (c: number): number => traitsOf(system, c).length ?? 0;
  if (solution?.verdict !== "impossible") return [];
  const { culprits, errors } = solution;
  if (
    culprits.length === 0 ||
    !culprits.every((c) => errors[c] > 0 && lengthOf(c) > 0 && (traitsOf(system, c).stiffness ?? 1) >= 1)
  )
    return [];
  const sum = (valueOf: (c: number) => number): number =>
    culprits.reduce((total, c) => total + valueOf(c), 0);
  const reaching = 1 + sum((c) => errors[c]) / sum(lengthOf);
  const remedies = [1.02 * reaching, reaching].map((factor) => {
    const changes = constraintChanges(scene, culprits, (c) => ({
      [KINDS[system.kind[c]].gauge ? "maxLength" : "length"]: rounded(factor * lengthOf(c), 6),
    }));
    // A chain's own length would contradict that of its links.
    const chains = changes.filter(({ path }) => path[0] === "builders");
    return {
      title: `Links ${percent(factor - 1)} longer`,
      detail:
        factor > reaching ? "They then reach, with 2% to spare, and sag by that." : "They then just reach.",
      code: `for (const link of tooShort) link.length *= ${rounded(factor, 6)};`,
      changes: [
        ...changes,
        ...chains.map(({ path }) => ({ path: [...path.slice(0, 2), "length"], set: undefined })),
      ],
      changesStatics: true,
    };
  });
  return [firstOf("lengths", ...remedies)];
}

/** A tenth less than the links allow, where they say how much that is. */
export function smallerRadii(facts: Facts): Alternatives[] {
  const { scene, run, residual } = facts;
  const { radius, inverseMass, particleCount } = scene.model.nodes;
  const crowding = findCrowding(facts);
  const touching = run?.touches.pairs.flat() ?? [];
  const nodes =
    crowding?.nodes ??
    [...new Set(touching)].filter(
      (node) => inverseMass[node] > 0 && radius[node] > 0 && node < particleCount,
    );
  if (nodes.length === 0 || (!crowding && residual?.when !== "rest")) return [];
  const sizes = new Set(nodes.map((node) => radius[node]));
  const remedies = (crowding ? [(0.9 * crowding.reach) / crowding.need] : [0.9, 0.7, 0.5]).map((factor) => ({
    title:
      sizes.size > 1
        ? `Radii ${formatNumber(factor, 2)} times as large`
        : `Radius ${rounded(factor * radius[nodes[0]])}`,
    detail: "The spheres then no longer push against what the links hold together.",
    code: `for (const p of beads) p.radius *= ${rounded(factor)};`,
    changes: nodeChanges(scene, nodes, (node) => ({ radius: rounded(factor * radius[node]) })),
    changesStatics: true,
  }));
  return [{ family: "radii", remedies, choose: "best" }];
}

/** For things of one assembly that touch each other, as the limbs of a ragdoll do. */
export function grouping(facts: Facts): Alternatives[] {
  const { scene, run } = facts;
  const { group, names } = scene.model.nodes;
  const assembly = assembliesOf(facts);
  const pairs = run?.touches.pairs.filter(([a, b]) => assembly[a] === assembly[b]) ?? [];
  const nodes = [...new Set(pairs.flat())];
  if (nodes.length === 0 || nodes.some((node) => group[node] !== 0)) return [];
  const fresh = 1 + group.reduce((most, one) => Math.max(most, one), 0);
  return [
    firstOf("radii", {
      title: `One "group" for ${listed(names, nodes)}`,
      detail: "They then pass through each other, and still hit everything else.",
      code: "// When looking for contacts:\nif (a.group !== 0 && a.group === b.group) continue;",
      changes: nodeChanges(scene, nodes, () => ({ group: fresh })),
      changesStatics: true,
    }),
  ];
}
