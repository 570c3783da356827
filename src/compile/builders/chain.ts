import * as z from "zod";
import { key, toVec3, vector } from "../../constraints/keys";
import { choice, count } from "../definitions/values";
import { peekKey } from "../overrides";
import { builderKeys, linkKey, mass, radius, type Builder } from "./builder";
import { gridPairs } from "./grid";
import { hangingCurve, spanOf } from "./hanging-curve";
import { tethers } from "./tethers";

const pin = choice(["start", "end", "both", "none"], {
  start: "The particle at `from`.",
  end: "The particle at `to`.",
  both: "Both ends.",
  none: "Nothing: it falls.",
});

const keys = z.object({
  ...builderKeys,
  from: key(vector, "Where `id[0]` starts.", "start"),
  to: key(vector, "Where `id[links]` starts.", "end"),
  links: key(count(1), "How many links it has. It has one particle more.", "segments"),
  length: key(
    z.number().min(0).optional(),
    "Its whole length. Defaults to the span; a longer chain starts on its hanging curve.",
  ),
  pin: key(pin.default("start"), "What is pinned."),
  mass,
  endMass: key(z.number().min(0).optional(), "The mass of the last particle: a load."),
  radius,
  link: linkKey,
  tethers,
});

export const chain: Builder<typeof keys> = {
  name: "chain",
  aliases: ["rope"],
  help: "A row of particles, `id[0]` to `id[links]`, joined by `id.link[0]` on.",
  keys,
  *build(spec, site) {
    const { links, pin, mass, radius, color } = spec;
    if (!site.admit(["links"], links + 1, links)) return null;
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
      ],
    };
  },
};
