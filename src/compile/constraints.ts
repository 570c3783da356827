import { forEachSliced, isSliceEnd, type Sliced } from "../base/slices";
import { KINDS } from "../constraints/registry";
import type { Keys } from "../formats/document";
import type { Constraints } from "../model/model";
import { Names } from "../model/names";
import { countLinks, endsEach, isLinks, type Links } from "./builders/builder";
import { Compiler, type Scenery } from "./compiler";
import { ConstraintColumns } from "./constraint-columns";
import { checkConstraint, keysOf, type Checked, type IsBody } from "./constraint-keys";
import type { CompileContext } from "./context";
import type { NodeColumns } from "./node-columns";
import { overridden, peekKey } from "./overrides";
import type { Built } from "./run-builders";

/** Checks and names the written constraints. They are compiled once all of the scene has been checked. */
export function* checkConstraints(
  context: CompileContext,
  list: unknown[],
  nodes: NodeColumns,
): Sliced<(Checked | null)[]> {
  const { ids, overrides } = context;
  const isBody: IsBody = (reference) => {
    const node = ids.findNode(reference);
    return node < 0 ? undefined : node >= nodes.particleCount;
  };
  const checked: (Checked | null)[] = [];
  const writtenIds: (string | undefined)[] = [];
  yield* forEachSliced(list, (_, place) => {
    const written = overrides.applyTo(list, "constraints", place);
    const one = checkConstraint(
      context,
      written,
      ["constraints", place],
      nodes.count > nodes.particleCount ? isBody : null,
    );
    const id = one ? one.keys.id : peekKey(written, "id");
    checked.push(one);
    writtenIds.push(typeof id === "string" ? id : undefined);
  });
  yield* ids.addSection("constraints", writtenIds);
  return checked;
}

/** The builders' constraints, then the written ones. */
export function* compileConstraints(
  context: CompileContext,
  scenery: Scenery,
  builders: readonly Built[],
  written: readonly (Checked | null)[],
): Sliced<Constraints> {
  const { ids, report } = context;
  const columns = new ConstraintColumns(ids.counts.constraint);
  const compiler = new Compiler(scenery, report, ids, context.unsoundNodes);
  const overrides = new Map<number, Readonly<Keys>>();
  for (const [id, keys] of context.overrides.byId) {
    const item = ids.find(id);
    if (item?.sort === "constraint") overrides.set(item.index, keys);
  }

  for (const built of builders) {
    const path = ["builders", built.place];
    const addFromKeys = (keys: Keys, c: number): void => {
      const override = overrides.get(c);
      const checked = checkConstraint(context, override ? overridden(keys, override) : keys, [...path], null);
      if (!checked?.sound) return columns.skip();
      const params = compiler.built(checked);
      columns.add(checked, compiler.ends, params);
    };
    let c = built.firstConstraint;
    for (const made of built.product.constraints) {
      if (!isLinks(made)) {
        compiler.startOnBuilt(path, false);
        addFromKeys(
          made.keys((particle) => `${built.id}[${particle}]`),
          c++,
        );
        yield;
        continue;
      }
      compiler.startOnBuilt([...path, made.key], true);
      const shared = sharedKeys(built, made);
      const ends = new Array<number>(endsEach(made)).fill(0);
      for (let link = 0; link < countLinks(made); link++, c++) {
        if (!shared) columns.skip();
        else if (overrides.size > 0 && overrides.has(c)) addFromKeys(keysOfLink(built, made, link), c);
        else {
          for (let end = 0; end < ends.length; end++)
            ends[end] = built.firstNode + made.pairs[ends.length * link + end];
          const own = made.lengths ? withLength(shared, made.lengths[link]) : shared;
          columns.add(own, ends, compiler.built(own, ends));
        }
        if (isSliceEnd(link)) yield;
      }
    }
  }

  yield* forEachSliced(written, (checked, place) => {
    const params = checked && compiler.written(checked, ["constraints", place]);
    if (checked && params) columns.add(checked, compiler.ends, params);
    else columns.skip();
  });
  return columns.named(new Names(ids.groups.constraint));
}

/** What all of these links have in common. Null if their keys have an error. */
function sharedKeys(built: Built, links: Links): Checked | null {
  const checked = built.links.get(links.key);
  if (!checked?.sound) return null;
  const takesLength =
    links.length !== undefined &&
    !KINDS[checked.kind].refines &&
    keysOf(KINDS[checked.kind]).keys.has("length");
  return takesLength ? withLength(checked, checked.keys.length ?? links.length) : checked;
}

function withLength(checked: Checked, length: unknown): Checked {
  return { ...checked, keys: { ...checked.keys, length } };
}

/** One of a builder's links, as it would be written. */
export function keysOfLink(built: Built, links: Links, link: number): Keys {
  const { type, ...rest } = sharedKeys(built, links)?.keys ?? {};
  const each = endsEach(links);
  const ids = Array.from(
    links.pairs.subarray(each * link, each * (link + 1)),
    (end) => `${built.id}[${end}]`,
  );
  return {
    ...(type !== undefined && { type }),
    ...(links.areAngles ? { particles: ids } : { a: ids[0], b: ids[1] }),
    ...rest,
    ...(links.lengths && { length: links.lengths[link] }),
  };
}
