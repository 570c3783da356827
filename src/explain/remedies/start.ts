import { pathOf } from "../../compile/source-map";
import { endsOf, orientationAt } from "../../constraints/system";
import { setKeys, type Keys } from "../../formats/document";
import { degreesAboutZ } from "../../math/trig";
import { vectorAt } from "../../math/vec3";
import type { Model } from "../../model/model";
import { gaugesOf } from "../../solver/strain";
import type { Facts } from "../facts";
import type { Misfit } from "../misfits";
import { traitsOf } from "../structure";
import { builderOf, draftOf, entryOf, nodeChanges, rounded, roundedTo } from "./changes";
import { firstOf, type Alternatives, type Remedy } from "./remedy";

/** Writes the nearest pose in which the constraints hold. Of what builders make, only a chain's ends can be moved. */
export function solvedStart({ scene, start, judged: { system }, lead }: Facts): Alternatives[] {
  if (!start || !lead) return [];
  const { nodes, constraints } = scene.model;
  const draft = draftOf(scene);
  const link = gaugesOf(scene.model).meanLink;
  const placeIn = (pose: Float64Array, node: number): number[] =>
    draft.vector(vectorAt(pose, node).map((part) => roundedTo(part, link)));
  const turnIn = (pose: Float64Array, node: number): number[] =>
    node < nodes.particleCount
      ? []
      : system.dimension === 2
        ? [roundedTo(degreesAboutZ(pose, orientationAt(system, node)), 100)]
        : [0, 1, 2, 3].map((part) => roundedTo(pose[orientationAt(system, node) + part], 1));
  const differs = (read: typeof placeIn, node: number): boolean =>
    read(start.pose, node).join() !== read(nodes.pose, node).join();
  const moved = new Set(
    [...nodes.mass.keys()].filter((node) => differs(placeIn, node) || differs(turnIn, node)),
  );

  const keysOf = (node: number): Keys => {
    const built = builderOf(scene, node);
    const position = placeIn(start.pose, node);
    if (!built) {
      if (!differs(turnIn, node)) return { position };
      const turn = turnIn(start.pose, node);
      return {
        position,
        ...(turn.length === 1 ? { angle: turn[0], orientation: undefined } : { orientation: turn }),
      };
    }
    const links = built.builder.name === "chain" ? Number(built.keys.links) : NaN;
    const end = { 0: "from", [links]: "to" }[node - built.firstNode];
    if (!end || !links) return {};
    const length = rounded(links * (traitsOf(system, built.firstConstraint).length ?? 0), 12);
    const hasLength = built.keys.length !== undefined || built.links.get("link")?.keys.length !== undefined;
    return hasLength ? { [end]: position } : { [end]: position, length };
  };
  // What a rigid constraint takes from the starting positions is the same in the solved pose. The rest is kept.
  const kept = [...constraints.kind.keys()].flatMap((c) => {
    const entry = entryOf(scene, { sort: "constraint", index: c });
    const { oneSided, compliance, size } = traitsOf(system, c);
    const follows = (oneSided || compliance || size) && endsOf(system, c).some((node) => moved.has(node));
    return follows && entry.sort === "constraint"
      ? setKeys(pathOf(entry), draft.startingKeys(c, draft.keysOf(entry)))
      : [];
  });
  return [
    firstOf(
      "start",
      {
        title: "Start it solved",
        detail: "Moves things to the nearest places at which their constraints hold.",
        code: `// Once, before the first frame:
while (largestError() > tolerance) solveConstraints();
for (const p of particles) p.previous = p.position; // so that this is no speed`,
        changes: [...nodeChanges(scene, moved, keysOf), ...kept],
      },
      ...lowerGround(scene.model, start.misfit),
    ),
  ];
}

function lowerGround({ world, yDown }: Model, { sort, nodes, amount }: Misfit): Remedy[] {
  if (!world?.ground || sort !== "overlap" || nodes.length > 1) return [];
  const y = roundedTo(world.ground.y + (yDown ? amount : -amount), amount);
  const changes = setKeys(["world", "ground"], { y });
  const detail = "Nothing then starts inside it.";
  return [
    { title: `The ground at y = ${y}`, detail, code: `groundY = ${y};`, changes, changesStatics: true },
  ];
}
