import { endsOf } from "../../constraints/system";
import { formatCount } from "../../math/format";
import { findItem } from "../../model/model";
import type { Facts } from "../facts";
import { isLink, pathsToPins, traitsOf } from "../structure";
import { rounded } from "./changes";
import { firstOf, type Alternatives } from "./remedy";

/** More would bury the scene's own text. */
const MOST_TETHERS = 1000;

/**
 * Long-range attachments (Kim, Chentanez and Müller 2012): a rope from the nearest pin to each particle, as
 * long as the way along the links. It forbids nothing that rigid links allow, and needs one projection to act.
 */
export function tethers({ scene: { model }, judged: { system }, hanging, trouble }: Facts): Alternatives[] {
  // A tether would outlast the links that it stands for.
  const mayPart =
    model.constraints.breakForce.some(Number.isFinite) ||
    model.events.some(({ type }) => type !== "move" && type !== "impulse");
  if (mayPart || trouble) return [];
  const rigid = hanging.constraints.filter((c) => {
    const { length, compliance = 0 } = traitsOf(system, c);
    const betweenParticles = endsOf(system, c).every((node) => node < system.particleCount);
    return isLink(system, c) && betweenParticles && length !== undefined && compliance === 0;
  });
  const { pin, length, towards } = pathsToPins(system, rigid, model.nodes.pose);
  const far = [...pin.keys()].filter((node) => towards[node] >= 0 && towards[node] !== pin[node]);
  const stride = Math.ceil(far.length / MOST_TETHERS);
  const chosen = far.filter((_, place) => (far.length - 1 - place) % stride === 0);
  if (chosen.length === 0) return [];
  const { names } = model.nodes;
  let serial = 0;
  const freshId = (): string => (findItem(model, `tether${++serial}`) ? freshId() : `tether${serial}`);
  const insert = chosen.map((node) => ({
    id: freshId(),
    type: "rope",
    a: names.at(pin[node]),
    b: names.at(node),
    length: rounded(length[node], 12),
  }));
  return [
    firstOf("tethers", {
      title: `${formatCount(insert.length, "tether")} from the pin`,
      detail: "Ropes that cap each particle's distance from its pin.",
      changes: [{ path: ["constraints"], insert }],
    }),
  ];
}
