import { isLinks } from "../compile/builders/builder";
import { keysOf } from "../compile/constraint-keys";
import { peekKey, RIVALS } from "../compile/overrides";
import { linkKeysOf, type Built } from "../compile/run-builders";
import { pathOf } from "../compile/source-map";
import { KINDS } from "../constraints/registry";
import type { System } from "../constraints/system";
import type { Keys, Path } from "../formats/document";
import { DIVERGES_FROM } from "../formats/pwe/joints";
import { roundForText } from "../math/rounding";
import { findItem, startingSystem, type Item, type Model } from "../model/model";
import { Obstacle, type Draft } from "./draft";
import type { PropertyEdit, PropertyKey } from "./scene-edit";

/** What can be set of an item, as it stands. What never moves has no mass that counts. */
export function propertiesOf(
  { nodes }: Model,
  system: System,
  { sort, index }: Item,
): Partial<Record<PropertyKey, number>> {
  if (sort === "node") return nodes.inverseMass[index] > 0 ? { mass: nodes.mass[index] } : {};
  const kind = KINDS[system.kind[index]];
  const { length, stiffness = 1, compliance = 0 } = kind.traits(system, index);
  const all = { length, stiffness: kind.project ? stiffness : 1 / compliance, compliance };
  return Object.fromEntries(Object.entries(all).filter(([key]) => keysOf(kind).keys.has(key)));
}

/** A key to set in the item or builder of this id, or in one of that builder's objects. */
interface Target {
  readonly id: string;
  readonly built?: Built;
  readonly within?: string;
  readonly key: string;
  readonly value: number;
}

export function setProperty(draft: Draft, edit: PropertyEdit): void {
  const { variant: place } = edit;
  const item = findItem(draft.model, edit.id);
  const variant = place === undefined ? undefined : draft.scene.compare.at(place);
  if (place === undefined ? !item : !variant)
    throw new Obstacle({ refusal: "That is no longer in the scene." });
  if (item && draft.scene.format === "pwe") checkJointSpring(draft.model, item, edit);

  const isRanged =
    edit.key === "length" &&
    item?.sort === "constraint" &&
    KINDS[draft.model.constraints.kind[item.index]].refines;
  const target: Target = builderTarget(draft, edit, Boolean(isRanged)) ?? edit;
  const { id, built, within, value } = target;
  const inner = (keys: unknown): unknown => (within ? peekKey(keys, within) : keys);
  const isWritten = item && draft.scene.source.entries[draft.scene.source.entryOf(item)].sort !== "builder";
  const entry = item && !built && (isWritten || !variant) ? draft.entryOf(item) : null;
  const own = inner(built?.keys ?? (entry && draft.keysOf(entry)));
  const holder = variant
    ? ["compare", place ?? 0, "set", id]
    : entry
      ? pathOf(entry)
      : ["builders", built?.place ?? 0];
  const path: Path = within ? [...holder, within] : holder;
  const written = variant ? inner(variant.set?.[id]) : own;

  const key = isRanged ? boundOf(own ?? written, value) : target.key;
  // A chain's `bend` may be just true.
  if (written === true) draft.set(path, { [key]: value });
  else draft.set([...path, key], value);
  const rivals = (RIVALS.get(key) ?? []).filter((rival) => peekKey(written, rival) !== undefined);
  for (const rival of rivals) draft.remove([...path, rival]);
  // A damping ratio means nothing without the frequency that has made way.
  if (item && RIVALS.get(key)?.includes("frequency") && peekKey(own, "dampingRatio") !== undefined) {
    const system = startingSystem(draft.model);
    const { damping = 0 } = KINDS[system.kind[item.index]].traits(system, item.index);
    draft.set([...path, "dampingRatio"], variant && null);
    draft.set([...path, "damping"], roundForText(damping));
  }
}

/** The key that a ranged rod's length stands for: its longest, or its shortest if it has no other. */
function boundOf(keys: unknown, length: number): string {
  const low = Number(peekKey(keys, "minLength"));
  if (peekKey(keys, "maxLength") === undefined) return "minLength";
  if (length < low) throw new Obstacle({ refusal: `That is less than its "minLength" of ${low}.` });
  return "maxLength";
}

function checkJointSpring({ constraints }: Model, { index }: Item, { key, value }: PropertyEdit): void {
  if (key !== "stiffness" || KINDS[constraints.kind[index]].project || value >= DIVERGES_FROM) return;
  const refusal = `A joint file reads a stiffness under ${DIVERGES_FROM} as a share of the error. Convert it to a scene file first.`;
  throw new Obstacle({ refusal });
}

/** Where the builder that made the item has a key for what is asked, which saves writing it out. */
function builderTarget(
  draft: Draft,
  { id, key, value, all, variant }: PropertyEdit,
  isRanged: boolean,
): Target | undefined {
  const built = draft.builders.findLast((one) => id.startsWith(`${one.id}[`) || id.startsWith(`${one.id}.`));
  if (!built) return undefined;
  const keys: Keys = {
    ...built.keys,
    ...(variant !== undefined && draft.scene.compare[variant].set?.[built.id]),
  };
  const takes = (name: string): boolean => name in built.builder.keys.shape;
  const target = { id: built.id, built, key, value };
  if (key === "mass") {
    const isLoad = takes("endMass") && id === `${built.id}[${keys.links}]`;
    if (isLoad && (!all || keys.endMass !== undefined)) return { ...target, key: "endMass" };
    return all && takes(key) ? target : undefined;
  }
  const made = built.product.constraints.find(
    ({ name }) => id.replace(/\[\d+\]$/, "") === `${built.id}.${name}`,
  );
  if (!made || !all) return undefined;
  if (!isLinks(made)) return made.name === "shape" && takes(key) ? target : undefined;
  if (key === "length" && !isRanged && takes(key) && peekKey(keys.link, key) === undefined)
    return made.lengths
      ? undefined
      : { ...target, value: Number((value * Number(keys.links)).toPrecision(12)) };
  return made.areAngles || linkKeysOf(built.builder).includes(made.key)
    ? { ...target, within: made.key }
    : undefined;
}
