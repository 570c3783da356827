import { KINDS } from "../../constraints/registry";
import { formatNumber } from "../../math/format";
import { startingSystem, type Model } from "../model";
import { clip } from "../words";
import { writeFix, type Reporter } from "./reporter";

/** Warnings about a scene that is sound, but unlikely to be what was meant. */
export function adviseOn(model: Model, report: Reporter): void {
  const { world, nodes, constraints, events } = model;
  warnOfOvershoot(model, report);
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

/** One warning for all that omega makes overshoot. A stiffness above 1 has its own. */
function warnOfOvershoot(model: Model, report: Reporter): void {
  const { omega, method } = model.solver;
  if (omega <= 1) return;
  const system = startingSystem(model);
  let stiffest = 0;
  for (let c = 0; c < system.count && stiffest < 1; c++) {
    const kind = KINDS[system.kind[c]];
    const stiffness = kind.project ? (kind.traits(system, c).stiffness ?? 1) : 0;
    if (stiffness <= 1) stiffest = Math.max(stiffest, stiffness);
  }
  if (stiffest * omega <= 1) return;
  const danger =
    method === "jacobi"
      ? "under Jacobi that can already fail"
      : model.world
        ? "a moving scene can fail from 4/3 on"
        : "a still solve fails from 2 on";
  const message = `each projection removes ${formatNumber(stiffest * omega)} times the error, so it overshoots; ${danger}`;
  report.warning(["solver", "omega"], message, writeFix(["solver", "omega"], 1));
}
