import type { Model } from "../model";
import { clip } from "../words";
import type { Reporter } from "./reporter";

/** Warnings about a scene that is sound, but unlikely to be what was meant. */
export function adviseOn(model: Model, report: Reporter): void {
  const { world, nodes, constraints, events } = model;
  if (!world && events.length > 0) {
    const message = 'a scene without "world" has no frames, so its events never act; add "world": {}';
    report.add(
      "warning",
      ["events"],
      () => ({ message, fixes: [{ title: 'Add "world"', changes: [{ path: ["world"], set: {} }] }] }),
      "key",
    );
  }

  const falls = world && !world.ground && world.gravity.some((part) => part !== 0);
  const jointed =
    falls && nodes.bodies.length > 0
      ? constraints.ends.find((node) => node >= nodes.particleCount)
      : undefined;
  if (
    jointed !== undefined &&
    !nodes.inverseMass.includes(0) &&
    !events.some(({ type }) => type === "move")
  ) {
    const path = ["bodies", jointed - nodes.particleCount];
    report.warning(
      path,
      'nothing is static, so everything falls; give a body "motion": "static", or add a ground',
      {
        title: `Make ${clip(nodes.names.at(jointed))} static`,
        changes: [{ path: [...path, "motion"], set: "static" }],
      },
    );
  }
}
