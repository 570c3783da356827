import { endsOf } from "../../constraints/system";
import { formatCount } from "../../math/format";
import { distanceBetween } from "../../math/vec3";
import { gaugesOf } from "../../solver/strain";
import type { Facts } from "../facts";
import { isLink, traitsOf } from "../structure";
import { builderOf, nodeChanges } from "./changes";
import { passing, stepping } from "./effort";
import { combined, firstOf, type Alternatives, type Remedy } from "./remedy";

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

/** Angle constraints: along a beam, at each particle that a link skips; or round a ring that collapses. */
export function bending(facts: Facts): Alternatives[] {
  const { beam, collapse, lead, hanging, judged } = facts;
  const { system, model } = judged;
  const { pose, names, particleCount } = model.nodes;
  const folds = lead?.sort === "collapse";
  if (!beam && !folds) return [];
  const links = [...hanging.constraints]
    .filter((c) => traitsOf(system, c).length && Math.max(...endsOf(system, c)) < particleCount)
    .map((c) => [...endsOf(system, c)]);
  const near = Array.from({ length: particleCount }, (): number[] => []);
  for (const [a, b] of links) [near[a], near[b]].forEach((own, end) => own.push(end === 0 ? b : a));
  const isBetween = (a: number, middle: number, b: number): boolean =>
    middle !== a &&
    middle !== b &&
    distanceBetween(pose, a, middle) + distanceBetween(pose, middle, b) < 1.001 * distanceBetween(pose, a, b);
  const triples = folds
    ? (collapse?.nodes ?? []).flatMap((node) =>
        near[node].length === 2 ? [[near[node][0], node, near[node][1]]] : [],
      )
    : links.flatMap(([a, b]) => {
        const middle = [...near[a], ...near[b]].find((node) => isBetween(a, node, b));
        return middle === undefined ? [] : [[a, middle, b]];
      });
  if (triples.length === 0 || triples.length > MOST_BRACES) return [];
  const insert = triples.map((triple) => ({
    type: "angle",
    particles: triple.map((node) => names.at(node)),
  }));
  const angles: Remedy = {
    title: `Add ${formatCount(insert.length, "angle constraint")}`,
    detail:
      'Each keeps the angle that it starts with, and is as stiff when straight as when bent. On a chain, "bend" adds them.',
    code: "// In each pass, for each three in a row:\nsolveAngle(a, b, c, restAngle); // by atan2: acos has no gradient on a straight line",
    changes: [{ path: ["constraints"], insert }],
    changesStatics: true,
  };
  const { passes, substeps } = model.solver;
  const finer = stepping(
    model,
    8 * passes * substeps,
    1,
    "Angles converge slowly, and shorter steps make up for that.",
  );
  const more = passing(model, 8 * passes, "Angles converge slowly, and more passes make up for that.");
  const helped = [finer, more].map((effort) => combined([angles, effort]));
  return folds
    ? [firstOf("brace", angles, ...helped)]
    : [firstOf("brace", angles), firstOf("brace", ...helped)];
}
