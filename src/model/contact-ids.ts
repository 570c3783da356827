/**
 * A contact is between two sides: a node, a link, or the ground. Its id is a number that says which, and at which of their
 * points, so it is the same in every substep. In words it is `crate~plank:2`, and without `:2` all of that pair's points.
 */
import { findItem, nameOf, type Item, type Named } from "./model";

/** A side is this, or a node's index, or `nodes.count` plus a link's. */
export const GROUND = -1;
/** The point of a pair that has only one. */
export const ONLY_POINT = -1;

/** An item of the text, or a contact, whose `index` is its id. */
export type AnyItem = Item | { readonly sort: "contact"; readonly index: number };

/** What ids need of a model. */
export interface Sided extends Named {
  readonly world: { readonly collisions: boolean | "all"; readonly ground: unknown } | null;
}

/** Both are as small as they can be, so that an id is a whole number that a double holds. */
function countsOf({ nodes, constraints, world }: Sided): { sides: number; points: number } {
  return world?.collisions === "all"
    ? { sides: 1 + nodes.count + constraints.count, points: 1024 }
    : { sides: 1 + nodes.count, points: 257 };
}

/** The order of the two sides does not matter. */
export function contactId(model: Sided, side: number, other: number, point = ONLY_POINT): number {
  const { sides, points } = countsOf(model);
  return ((Math.min(side, other) + 1) * sides + Math.max(side, other)) * points + point + 1;
}

/** The ground comes second, and else the lower side first. */
export function partsOfContact(model: Sided, id: number): { side: number; other: number; point: number } {
  const { sides, points } = countsOf(model);
  const pair = (id - (id % points)) / points;
  const [high, point] = [pair % sides, (id % points) - 1];
  const low = (pair - high) / sides - 1;
  return low === GROUND ? { side: high, other: GROUND, point } : { side: low, other: high, point };
}

/** Whether `id` is this very contact, or stands for all points of its pair. */
export function covers(model: Sided, id: number, contact: number): boolean {
  return id === contact || id === contact - (contact % countsOf(model).points);
}

/** Not for the ground. */
export function itemOfSide({ nodes }: Named, side: number): Item {
  return side < nodes.count
    ? { sort: "node", index: side }
    : { sort: "constraint", index: side - nodes.count };
}

export function sideName(model: Sided, side: number): string {
  const { nodes, constraints } = model;
  if (side !== GROUND) return nameOf(model, itemOfSide(model, side));
  return Math.max(nodes.names.indexOf("ground"), constraints.names.indexOf("ground")) < 0
    ? "ground"
    : "world.ground";
}

export function contactName(model: Sided, id: number): string {
  const { side, other, point } = partsOfContact(model, id);
  return `${sideName(model, side)}~${sideName(model, other)}${point === ONLY_POINT ? "" : `:${point}`}`;
}

/** The id that a name stands for, with its sides in either order. Null if this scene has no such sides. */
export function findContact(model: Sided, name: string): number | null {
  const { nodes, constraints, world } = model;
  const sideOf = (id: string): number | null => {
    if (id === sideName(model, GROUND)) return world?.ground ? GROUND : null;
    if (nodes.names.indexOf(id) >= 0) return nodes.names.indexOf(id);
    const link = world?.collisions === "all" ? constraints.names.indexOf(id) : -1;
    return link < 0 ? null : nodes.count + link;
  };
  // An id is any text, so it may hold "~" or ":" itself.
  const [, pair, number] = /^([^]*):(\d+)$/.exec(name) ?? [];
  const readings: [string, number][] = [[name, ONLY_POINT]];
  if (pair !== undefined && Number(number) < countsOf(model).points - 1)
    readings.push([pair, Number(number)]);
  for (const [text, point] of readings) {
    for (let at = text.indexOf("~"); at >= 0; at = text.indexOf("~", at + 1)) {
      const [side, other] = [sideOf(text.slice(0, at)), sideOf(text.slice(at + 1))];
      if (side === null || other === null || side === other) continue;
      if (world?.collisions || Math.min(side, other) === GROUND) return contactId(model, side, other, point);
    }
  }
  return null;
}

export function nameOfAny(model: Sided, item: AnyItem): string {
  return item.sort === "contact" ? contactName(model, item.index) : nameOf(model, item);
}

/** A written id wins over a contact's. */
export function findAny(model: Sided, name: string): AnyItem | null {
  const item = findItem(model, name);
  const index = item || !name.includes("~") ? null : findContact(model, name);
  return index === null ? item : { sort: "contact", index };
}

/** What stands for an item in the text. A contact has no line, so it borrows that of its later side. */
export function writtenItem(model: Sided, item: AnyItem): Item {
  if (item.sort !== "contact") return item;
  const { side, other } = partsOfContact(model, item.index);
  return itemOfSide(model, Math.max(side, other));
}
