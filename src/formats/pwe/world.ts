import type { Keys } from "../document";
import type { Fields } from "./fields";
import type { Translation } from "./translation";

const DEFAULT_DT = 1 / 60;
/** A drag divides, so it cannot keep nothing. */
const LEAST_FACTOR = 0.000001;

/** The systems that move things. The engine runs each that is written: this is what stands for several. */
const REPEATED = {
  integrate: "a frame lasts the sum of their dt",
  gravity: "their gravity_y are added, and shared among the integrate systems",
  damping: "their factors are multiplied",
  ground_contact: "only the first counts",
};

const sum = (parts: readonly number[]): number => parts.reduce((total, part) => total + part);

/** The scene's `world`, from the systems that move things. Undefined without `integrate`. */
export function translateWorld(translation: Translation, worlds: readonly Fields[]): Keys | undefined {
  const warn = ({ block }: Fields, message: string): void =>
    translation.diagnostics.addSyntax("warning", block.head, message);
  const [integrates, gravities, dampings, grounds] = Object.entries(REPEATED).map(([name, outcome]) => {
    const systems = translation.opened("systems", name);
    for (const system of systems.slice(1)) warn(system, `Tautline runs ${name} once a frame, so ${outcome}`);
    return systems;
  });
  const stated = worlds.map((world) => world.read("gravity", "vector")).findLast(Boolean);
  const pulls = gravities.map((system) => system.read("gravity_y", "number"));
  const [dts, gravityDts] = [integrates, gravities].map((systems) =>
    systems.map((system) => system.read("dt", "number")),
  );
  const factors = dampings.map(readFactor);
  const [restitution] = grounds.map((system) => system.readShare("restitution"));
  if (integrates.length === 0) {
    for (const system of [...gravities, ...dampings, ...grounds]) {
      const { name } = system.block;
      warn(
        system,
        `nothing moves without integrate { dt = 0.016 }, so ${name} is ignored and this is a still solve`,
      );
    }
    return undefined;
  }

  const steps = dts.map((dt) => dt ?? gravityDts[0] ?? DEFAULT_DT);
  const dt = sum(steps);
  if (gravities.length === 0 && stated?.some((part) => part !== 0)) {
    const message = `only a system applies gravity; add gravity { gravity_y = ${stated[1]}; dt = ${steps[0]} } to systems`;
    worlds.findLast((world) => world.find("gravity"))?.remark("warning", "gravity", message);
  }
  gravities.forEach((system, place) => {
    if (!steps.includes(gravityDts[place] ?? steps[0]))
      system.remark("warning", "dt", `Tautline has one time step, and takes the ${dt} of integrate`);
  });
  const given = pulls.filter((y) => y !== undefined);
  const pull = given.length > 0 ? sum(given) / steps.length : 0;
  const factor = factors.reduce((product, one) => product * one, 1);
  return translation.from(dts[0] === undefined ? (gravities[0] ?? integrates[0]) : integrates[0], {
    gravity: gravities.length > 0 && given.length === 0 ? stated : [0, pull, 0],
    dt,
    // The engine multiplies velocities by factor, and we divide them by 1 + drag dt.
    drag: dampings.length > 0 && dt !== 0 ? (1 / factor - 1) / Math.abs(dt) : undefined,
    ground: grounds[0] && translation.from(grounds[0], { y: 0, restitution }),
  });
}

function readFactor(damping: Fields): number {
  const written = damping.require("factor", "number") ?? 1;
  const factor = written > 0 ? Math.min(written, 1) : LEAST_FACTOR;
  if (factor !== written)
    damping.remark(
      "warning",
      "factor",
      `Tautline takes a factor above 0 and at most 1, so this is read as ${factor}`,
    );
  return factor;
}
