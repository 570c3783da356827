/**
 * Long-range attachments (Kim, Chentanez and Müller 2012): a rope from a pin, as long as the way along the links.
 * It forbids nothing that rigid links allow, and needs one projection to act.
 */
import { Attachment } from "../../constraints/attachment";
import { KINDS } from "../../constraints/registry";
import type { System } from "../../constraints/system";
import type { Keys } from "../../formats/document";
import { formatCount, formatNumber } from "../../math/format";
import { magnitude, type Vec3 } from "../../math/vec3";
import { Vector } from "../../math/vector";
import { findItem, startingSystem } from "../../model/model";
import { blowsUp } from "../assessment";
import type { Facts } from "../facts";
import { wayAlong } from "../span";
import { isLink, pathDownTo, pathsToPins, traitsOf, type Paths } from "../structure";
import { builderOf, nodeChanges, rounded, roundedTo } from "./changes";
import { massSpread } from "./masses";
import { firstOf, type Alternatives } from "./remedy";

/** More would bury the scene's own text. */
const MOST_WRITTEN = 200;
const ANCHORS = "// On a body, measure from the anchor of its joint, not from its centre.";

export function tethers(facts: Facts): Alternatives[] {
  const { scene, hanging } = facts;
  const { model } = scene;
  // A tether would outlast the links that it stands for.
  const mayPart =
    model.constraints.breakForce.some(Number.isFinite) ||
    model.events.some(({ type }) => type === "remove" || type === "detach" || type === "enable");
  if (mayPart || blowsUp(facts)) return [];
  const system = startingSystem(model);
  const keepsDistance = (c: number): boolean =>
    isLink(system, c) && !traitsOf(system, c).compliance && KINDS[system.kind[c]].name !== "slider";
  const paths = pathsToPins(system, hanging.constraints.filter(keepsDistance), system.pose);
  const { pin, towards } = paths;
  const far = [...pin.keys()].filter((node) => towards[node] >= 0 && towards[node] !== pin[node]);

  const { names } = model.nodes;
  const ropesTo = (nodes: readonly number[]): Keys[] => {
    let serial = 0;
    const freshId = (): string => (findItem(model, `tether${++serial}`) ? freshId() : `tether${serial}`);
    return nodes.map((node) => ({
      id: freshId(),
      type: "rope",
      a: names.at(pin[node]),
      b: names.at(node),
      ...ropeAlong(system, paths, node),
      ...(model.world?.collisions === "all" && { collides: false }),
    }));
  };
  const found: Alternatives[] = [];
  const load = massSpread(facts)?.heaviest ?? -1;
  if (far.includes(load)) {
    const [rope] = ropesTo([load]);
    const length = Number(rope.length);
    found.push(
      firstOf("rope", {
        title: `One rope from ${names.at(pin[load])} to ${names.at(load)}`,
        detail: `The rope carries the load, so the links need not. It is as long as they are, ${formatNumber(length)}: if you change them, change it too.`,
        code: `// Last in each pass. It only pulls.${rope.anchorA || rope.anchorB ? `\n${ANCHORS}` : ""}\nif (distance(pin, load) > ${rounded(length, 6)}) solveDistance(pin, load, ${rounded(length, 6)});`,
        changes: [{ path: ["constraints"], insert: [rope] }],
      }),
    );
  }

  const hasKey = (node: number): boolean => {
    const built = builderOf(scene, node);
    return (
      built !== undefined && "tethers" in built.builder.keys.shape && built === builderOf(scene, pin[node])
    );
  };
  const others = far.filter((node) => !hasKey(node));
  const stride = Math.ceil(others.length / MOST_WRITTEN);
  const insert = ropesTo(others.filter((_, place) => (others.length - 1 - place) % stride === 0));
  if (far.length <= found.length) return found;
  const changes = nodeChanges(scene, far.filter(hasKey), () => ({ tethers: true }));
  return [
    ...found,
    firstOf("tethers", {
      title:
        changes.length > 0
          ? "Add tethers from the pin"
          : `${formatCount(insert.length, "tether")} from the pin`,
      detail: `Ropes that cap how far each part gets from its nearest pin.${insert.length > 0 ? " If you change the links, change the lengths of these too." : ""}`,
      code: `// Last in each pass. reach: the length of the links from the pin to p.${model.nodes.bodies.length > 0 ? `\n${ANCHORS}` : ""}
for (const p of parts)
  if (distance(p.pin, p) > p.reach) solveDistance(p.pin, p, p.reach);`,
      changes: insert.length > 0 ? [...changes, { path: ["constraints"], insert }] : changes,
    }),
  ];
}

/** The keys of a rope that goes from anchor to anchor. */
function ropeAlong(system: System, paths: Paths, load: number): Keys {
  const { length, from, to } = wayAlong(system, paths.pin[load], pathDownTo(paths, load));
  const anchorOn = (end: number, point: Vec3): number[] | undefined => {
    const { centre, orientation } = new Attachment().load(system, end, system.pose);
    const anchor = new Vector().read(point).subtract(centre).unrotate(orientation).toVec3();
    return magnitude(anchor) > 1e-9 * length ? anchor.map((part) => roundedTo(part, length)) : undefined;
  };
  const [anchorA, anchorB] = [anchorOn(paths.pin[load], from), anchorOn(load, to)];
  return { length: rounded(length, 12), ...(anchorA && { anchorA }), ...(anchorB && { anchorB }) };
}
