import type { Sliced } from "../base/slices";
import { quote } from "../base/words";
import { angle } from "../constraints/angle";
import { KINDS } from "../constraints/registry";
import { isKeys, setKeys, type Keys, type Path } from "../formats/document";
import { LIMITS } from "../model/limits";
import { countLinks, isLinks, type Builder, type Product, type Site } from "./builders/builder";
import { BUILDERS } from "./builders/registry";
import { TETHERS, withTethers } from "./builders/tethers";
import { checkLink, type Checked } from "./constraint-keys";
import type { CompileContext } from "./context";
import { shapeOf } from "./definitions/shape";
import { describeValue, grouped } from "./describe";
import { overridden, peekKey } from "./overrides";
import { removeFix } from "./reporter";
import { TypeNames } from "./types";

/** A builder that has run. */
export interface Built {
  readonly id: string;
  readonly place: number;
  readonly builder: Builder;
  readonly keys: Keys;
  readonly product: Product;
  readonly dimension: 2 | 3;
  readonly firstNode: number;
  readonly firstConstraint: number;
  readonly constraintCount: number;
  /** The checked keys of its links, by the key that holds them. Null after an error. */
  readonly links: ReadonlyMap<string, Checked | null>;
}

const TYPES = new TypeNames(
  "builder",
  new Set(BUILDERS.map(({ name }) => name)),
  BUILDERS.flatMap(({ name, aliases = [] }) => aliases.map((alias) => [alias, name] as const)),
);

/** Runs the builders, and names what they make. `removed` holds the ids that events remove. */
export function* readBuilders(
  context: CompileContext,
  list: readonly unknown[],
  down: 1 | -1,
  removed: readonly string[],
  linksCollide: boolean,
): Sliced<Built[]> {
  const { checker, ids, report } = context;
  const builders: Built[] = [];
  const typesSeen = new Set<string | undefined>();
  // Only a definition that is in use has its aliases known.
  if (list.length > 0) shapeOf(BUILDERS[0].keys);
  for (const [place, entry] of list.entries()) {
    const path = ["builders", place];
    if (!isKeys(entry)) {
      report.error(path, `a builder cannot be ${describeValue(entry)}; write an object with a "type"`);
      continue;
    }
    const type = TYPES.resolve(peekKey(entry, "type"), path, report);
    const id = String(peekKey(entry, "id") ?? (typesSeen.has(type) ? `${type}${place}` : type));
    typesSeen.add(type);
    const taken = ids.builders.has(id);
    if (taken) ids.reportTaken(id, [...path, "id"]);
    else ids.builders.set(id, false);
    const builder = BUILDERS.find(({ name }) => name === type);
    if (!builder) continue;

    const errors = report.errorCount;
    const overrides = context.overrides.byId.get(id);
    const sawThirdAxis = checker.sawThirdAxis;
    checker.sawThirdAxis = false;
    const keys =
      checker.keys(builder.keys, overrides ? overridden(entry, overrides) : entry, [...path]) ?? {};
    const flat = !checker.sawThirdAxis;
    checker.sawThirdAxis ||= sawThirdAxis;
    const sound = report.errorCount === errors && !taken;
    const links = checkLinks(context, builder, keys, path);
    for (const key of ["mass", "endMass"].filter((name) => keys[name] === 0)) {
      const message = `a mass of 0 pins ${key === "mass" ? "every particle that this builds" : "the last particle"}; write a positive one`;
      report.warning([...path, key], message, removeFix([...path, key]));
    }
    const site = siteOf(context, path, down);
    let product = sound ? yield* builder.build(keys, site) : null;
    if (!product) continue;
    if (!(yield* isWithinReach(product.positions))) {
      report.error(
        path,
        `this builds particles too far out; stay within ±${LIMITS.coordinate.toExponential()}`,
      );
      continue;
    }
    for (const { key, areAngles } of product.constraints.filter(isLinks)) {
      const written = { type: angle.name, ...(isKeys(keys[key]) && keys[key]) };
      if (areAngles) links.set(key, { kind: KINDS.indexOf(angle), keys: written, sound: true });
    }
    if (keys[TETHERS] === true) {
      // They run straight across the scene, and stand for no matter.
      const rope = { type: "rope", ...(linksCollide && { collides: false }) };
      links.set(TETHERS, checkLink(context, rope, [...path, TETHERS]));
      product = yield* withTethers(id, product, links, removed, site);
    }

    const { node: firstNode, constraint: firstConstraint } = ids.counts;
    ids.builders.set(id, true);
    ids.addNumbered("node", id, product.positions.length / 3, [...path, "id"]);
    for (const made of product.constraints) {
      if (isLinks(made))
        ids.addNumbered("constraint", `${id}.${made.name}`, countLinks(made), [...path, "id"]);
      else ids.addSingle("constraint", `${id}.${made.name}`);
    }
    const constraintCount = ids.counts.constraint - firstConstraint;
    const dimension = flat && !product.solid ? 2 : 3;
    builders.push({
      id,
      place,
      builder,
      keys,
      product,
      dimension,
      firstNode,
      firstConstraint,
      constraintCount,
      links,
    });
  }
  return builders;
}

/** The keys of a builder that may hold keys of its links. */
export function linkKeysOf(builder: Builder): string[] {
  return [...shapeOf(builder.keys).keys]
    .filter(([, shape]) => [shape, ...shape.options].some(({ role }) => role === "link"))
    .map(([key]) => key);
}

function checkLinks(
  context: CompileContext,
  builder: Builder,
  keys: Keys,
  path: Path,
): Map<string, Checked | null> {
  return new Map(
    linkKeysOf(builder).map((key) => [
      key,
      checkLink(context, isKeys(keys[key]) ? keys[key] : {}, [...path, key]),
    ]),
  );
}

const NUMBERS_PER_SLICE = 1 << 18;

function* isWithinReach(positions: Float64Array): Sliced<boolean> {
  for (let start = 0; start < positions.length; start += NUMBERS_PER_SLICE) {
    if (
      !positions
        .subarray(start, start + NUMBERS_PER_SLICE)
        .every((value) => Math.abs(value) <= LIMITS.coordinate)
    )
      return false;
    yield;
  }
  return true;
}

function siteOf(context: CompileContext, base: Path, down: 1 | -1): Site {
  const report: Site["report"] = (severity, path, message, fix) => {
    const fixes = fix ? [{ title: fix.title, changes: setKeys(base, fix.set) }] : [];
    context.report[severity]([...base, ...path], message, ...fixes);
  };
  return {
    down,
    report,
    admit: (path, particles, constraints) => admit(context, [...base, ...path], particles, constraints),
    readFile(name, path) {
      if (!context.fileNames.includes(name)) context.fileNames.push(name);
      const file = context.files.get(name) ?? { problem: "it has not been loaded" };
      if (typeof file === "string") return file;
      report("error", path, `cannot read ${quote(name)}: ${file.problem}`);
      return null;
    },
  };
}

/** False, after an error, if so many more would take the scene past its limits. */
export function admit(
  { ids, report }: CompileContext,
  path: Path,
  particles: number,
  constraints: number,
): boolean {
  const totals = { particles: ids.counts.node + particles, constraints: ids.counts.constraint + constraints };
  const excess = (["particles", "constraints"] as const).find((what) => totals[what] > LIMITS[what]);
  if (excess)
    report.error(
      path,
      `this makes ${grouped(totals[excess])} ${excess}; a scene may have ${grouped(LIMITS[excess])}`,
    );
  return !excess;
}
