// A slider that holds its body far from the body's centre does so by a long lever, which the passes leave bent.
import { Attachment } from "../../constraints/attachment";
import { pathOf } from "../../compile/source-map";
import { ANCHORS } from "../../constraints/joints/joint";
import { KINDS } from "../../constraints/registry";
import { endsOf } from "../../constraints/system";
import { setKeys } from "../../formats/document";
import { magnitude, vectorAt, ZERO, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { shapesOf } from "../../solver/contacts/shapes";
import type { Facts } from "../facts";
import { sizeOf } from "../structure";
import { figure, listed } from "../words";
import { entryOf, roundedTo } from "./changes";
import { firstOf, type Alternatives } from "./remedy";

/** An anchor is far if it is this many times further out than any part of its body. */
const FAR = 2;

export function nearerAnchors({ scene, judged: { system }, residual }: Facts): Alternatives[] {
  const { model } = scene;
  const { nodes, dimension } = model;
  const anchorOf = (c: number, end: number): Vec3 =>
    vectorAt(system.params.subarray(system.paramStart[c] + ANCHORS), end);
  const far = [...system.kind.keys()].filter((c) => {
    if (!residual || KINDS[system.kind[c]].name !== "slider") return false;
    const [, b] = endsOf(system, c);
    if (b < nodes.particleCount || nodes.inverseMass[b] === 0) return false;
    const { corners, radius } = shapesOf(nodes)(b);
    return magnitude(anchorOf(c, 1)) > FAR * (Math.max(...corners.map(magnitude)) + radius);
  });
  if (far.length === 0) return [];
  const written = (anchor: Vec3): number[] =>
    anchor.slice(0, dimension).map((part) => roundedTo(part, sizeOf(model)));
  // Both anchors move alike, so the line that the body follows and its limits stay as they are.
  const changes = far.flatMap((c) => {
    const [a, b] = [0, 1].map((end) =>
      new Attachment().load(system, endsOf(system, c)[end], nodes.pose).attach(anchorOf(c, end)),
    );
    const anchorA = new Vector().copy(a.arm).subtract(b.arm).unrotate(a.orientation).toVec3();
    return setKeys(pathOf(entryOf(scene, { sort: "constraint", index: c })), {
      anchorA: written(anchorA),
      anchorB: written(ZERO),
    });
  });
  const body = nodes.names.at(endsOf(system, far[0])[1]);
  return [
    firstOf("anchor", {
      title: `Anchor ${listed(model.constraints.names, far)} at the centre of ${far.length > 1 ? "each body" : body}`,
      detail: `Its "anchorB" is ${figure(magnitude(anchorOf(far[0], 1)))} from ${body}, and on so long a lever a small tilt takes the body far off its line.`,
      code: "slider.anchorA = toLocal(slider.a, slider.b.position);\nslider.anchorB = zero;",
      changes,
      changesStatics: true,
    }),
  ];
}
