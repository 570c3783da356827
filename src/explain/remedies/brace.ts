import { endsOf } from "../../constraints/system";
import { formatCount } from "../../math/format";
import { distanceBetween } from "../../math/vec3";
import { gaugesOf } from "../../solver/strain";
import type { Facts } from "../facts";
import { isLink } from "../structure";
import { builderOf, nodeChanges } from "./changes";
import { firstOf, type Alternatives } from "./remedy";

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
