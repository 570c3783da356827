import type { Keys } from "../document";
import type { Fields } from "./fields";
import type { Translation } from "./translation";

const DEFAULT_DT = 1 / 60;

/** The scene's `world`, from the systems that move things. Undefined without `integrate`. */
export function translateWorld(translation: Translation, worlds: readonly Fields[]): Keys | undefined {
  const [integrate, gravity, damping, ground] = ["integrate", "gravity", "damping", "ground_contact"].map(
    (name) => translation.only(name),
  );
  const stated = worlds.map((world) => world.read("gravity", "vector")).findLast(Boolean);
  const gravityY = gravity?.read("gravity_y", "number");
  const [dt, gravityDt] = [integrate?.read("dt", "number"), gravity?.read("dt", "number")];
  const factor = damping?.require("factor", "number");
  const restitution = ground?.read("restitution", "number");
  if (!integrate) {
    for (const { block } of [gravity, damping, ground].filter((system) => system !== undefined)) {
      const message = `nothing moves without integrate { dt = 0.016 }, so ${block.name} is ignored and this is a still solve`;
      translation.diagnostics.addSyntax("warning", block.head, message);
    }
    return undefined;
  }

  if (!gravity && stated?.some((part) => part !== 0)) {
    const message = `only a system applies gravity; add gravity { gravity_y = ${stated[1]} } to systems`;
    worlds.findLast((world) => world.find("gravity"))?.remark("warning", "gravity", message);
  }
  if (dt !== undefined && gravityDt !== undefined && dt !== gravityDt) {
    gravity?.remark("warning", "dt", `Tautline has one time step, and takes the ${dt} of integrate`);
  }
  const slows = factor !== undefined && factor > 0 && factor <= 1;
  if (factor !== undefined && !slows)
    damping?.remark(
      "error",
      "factor",
      "factor is the share of the velocity that a step keeps; write a number above 0 and at most 1",
    );
  const step = dt ?? gravityDt;
  return translation.from(dt === undefined && gravity ? gravity : integrate, {
    gravity: gravity && gravityY === undefined ? stated : [0, gravityY ?? 0, 0],
    dt: step,
    // The engine multiplies velocities by factor, and we divide them by 1 + drag dt.
    drag: slows && step !== 0 ? (1 / factor - 1) / Math.abs(step ?? DEFAULT_DT) : undefined,
    ground: ground && translation.from(ground, { y: 0, restitution }),
  });
}
