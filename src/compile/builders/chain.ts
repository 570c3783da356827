import * as z from "zod";
import { bendKeys } from "../../constraints/angle";
import { key, toVec3, vector } from "../../constraints/keys";
import { choice, count } from "../definitions/values";
import { peekKey } from "../overrides";
import { builderKeys, linkKey, mass, radius, type Builder, type Links } from "./builder";
import { gridPairs } from "./grid";
import { hangingCurve, spanOf } from "./hanging-curve";
import { tethers } from "./tethers";

const pin = choice(["start", "end", "both", "none"], {
  start: "The particle at `from`.",
  end: "The particle at `to`.",
  both: "Both ends.",
  none: "Nothing: it falls.",
});

const bend = z.object(bendKeys).meta({ chiefKey: "stiffness" });

const keys = z.object({
  ...builderKeys,
  from: key(vector, "Where `id[0]` starts.", "start"),
  to: key(vector, "Where `id[links]` starts.", "end"),
  links: key(count(1), "The number of links. It has one more particle.", "segments"),
  length: key(
    z.number().min(0).optional(),
    "Its whole length. Defaults to the distance between its ends. A longer chain starts already sagging.",
  ),
  pin: key(pin.default("start"), "What is pinned."),
  mass,
  endMass: key(z.number().min(0).optional(), "The mass of the last particle: a load."),
  radius,
  link: linkKey,
  bend: key(
    z.union([z.boolean(), bend]).optional().meta({ added: true }),
    'Resists bending, with an `angle` at each inner particle: `id.bend[0]` and so on. Write true, or their keys, such as `{ "compliance": 0.001 }`.',
  ),
  tethers,
});

/** Version 1 ignored "bend", so what would be an error in an angle is only a warning here. */
function objectionTo(
  { angle, limit, stiffness, compliance }: z.output<typeof bend>,
  length: number,
): string | null {
  if (limit && limit[0] > limit[1]) return `the lower limit comes first; write [${limit[1]}, ${limit[0]}]`;
  if (limit && angle !== undefined) return 'write only one of "angle" and "limit"';
  if (stiffness !== undefined && compliance !== undefined)
    return 'write only one of "stiffness" and "compliance"';
  return length === 0 ? "the chain has no length" : null;
}

function bends(links: number): Links {
  const pairs = Int32Array.from({ length: 3 * (links - 1) }, (_, at) => Math.floor(at / 3) + (at % 3));
  return { name: "bend", key: "bend", pairs, areAngles: true };
}

export const chain: Builder<typeof keys> = {
  name: "chain",
  aliases: ["rope"],
  help: "A row of particles, `id[0]` to `id[links]`, joined by `id.link[0]` and so on.",
  keys,
  *build(spec, site) {
    const { links, pin, mass, radius, color } = spec;
    if (!site.admit(["links"], links + 1, spec.bend ? 2 * links - 1 : links)) return null;
    const [from, to] = [toVec3(spec.from), toVec3(spec.to)];
    const each = Number(peekKey(spec.link, "length"));
    if (each >= 0 && spec.length !== undefined) {
      site.report(
        "error",
        ["link", "length"],
        'the chain\'s own "length" sets that of its links; write only one of them',
      );
    }
    const length = spec.length ?? (each >= 0 ? each * links : spanOf(from, to));
    const objection = spec.bend && objectionTo(spec.bend === true ? {} : spec.bend, length);
    if (objection) site.report("warning", ["bend"], `"bend" is ignored: ${objection}`);
    return {
      positions: yield* hangingCurve(from, to, links, length, site.down),
      pinned: { start: [0], end: [links], both: [0, links], none: [] }[pin],
      mass,
      lastMass: spec.endMass,
      radius,
      color,
      constraints: [
        {
          name: "link",
          key: "link",
          pairs: yield* gridPairs([links + 1, 1, 1], [[1, 0, 0]]),
          length: length / links,
        },
        ...(spec.bend && !objection && links > 1 ? [bends(links)] : []),
      ],
    };
  },
};
