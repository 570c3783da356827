import { forEachSliced, isSliceEnd, mapSliced, type Sliced } from "../base/slices";
import type { Entry, Scene } from "../compile/scene";
import {
  GROUND,
  ONLY_POINT,
  findAny,
  itemOfSide,
  partsOfContact,
  sideName,
  type AnyItem,
} from "../model/contact-ids";
import { findItem, nameOf, type Item } from "../model/model";
import { matchEntries, textOf } from "./match-entries";

/** How many removed entries keep their keys, in case they are pasted back or the removal is undone. */
const MOST_REMEMBERED = 10_000;
const LONGEST_REMEMBERED = 10_000;

/**
 * Names for a scene's entries and items that last through edits, as default ids and line numbers do not.
 * What a builder makes has the builder's key, a slash, and the rest of its id. A contact's is a list in JSON: its sides' keys, and its point.
 */
export class ItemKeys {
  /** The place of the key `k` and a number, by that number: a map of them all would be slow to build. */
  private readonly numbered: Int32Array;
  private readonly otherPlaces = new Map<string, number>();

  private constructor(
    readonly scene: Scene,
    private readonly keys: readonly string[],
    private readonly issued: number,
    /** The keys of entries that are gone, by their text and by their id. */
    private readonly gone: ReadonlyMap<string, string>,
  ) {
    this.numbered = new Int32Array(issued).fill(-1);
  }

  static *of(scene: Scene): Sliced<ItemKeys> {
    const keys = yield* mapSliced(scene.source.entries, (_, place) => `k${place}`);
    return yield* new ItemKeys(scene, keys, keys.length, new Map()).indexed();
  }

  /** The keys of a later version of the scene. */
  *nextSliced(scene: Scene): Sliced<ItemKeys> {
    const before = this.scene;
    const gone = new Map(this.gone);
    const revived = new Set<string>();
    const keys = new Array<string>(scene.source.entries.length);
    const matches = yield* matchEntries(before, scene, (entry, place) => {
      const key =
        this.keyOfExpanded(entry) ??
        memosOf(scene, entry)
          .map((memo) => gone.get(memo))
          .find(Boolean);
      if (key === undefined || revived.has(key) || this.placeOf(key) >= 0) return false;
      revived.add((keys[place] = key));
      return true;
    });

    let { issued } = this;
    const kept = new Uint8Array(this.keys.length);
    yield* forEachSliced(matches, (old, place) => {
      if (old >= 0) kept[old] = 1;
      keys[place] ??= old >= 0 ? this.keys[old] : `k${issued++}`;
    });
    for (
      let old = kept.indexOf(0), count = 0;
      old >= 0 && count++ < MOST_REMEMBERED;
      old = kept.indexOf(0, old + 1)
    ) {
      for (const memo of memosOf(before, before.source.entries[old])) {
        gone.delete(memo);
        gone.set(memo, this.keys[old]);
      }
      if (isSliceEnd(count)) yield;
    }
    for (const memo of gone.keys()) if (gone.size > 2 * MOST_REMEMBERED) gone.delete(memo);
    return yield* new ItemKeys(scene, keys, issued, gone).indexed();
  }

  /** The key of the entry at this place in the source map. For all but a builder it is its item's key too. */
  keyOfEntry(place: number): string {
    return this.keys[place];
  }

  /** The place in the source map of the entry with this key, or -1. */
  placeOf(key: string): number {
    return this.numbered[numberOf(key)] ?? this.otherPlaces.get(key) ?? -1;
  }

  keyOf(item: AnyItem): string {
    if (item.sort === "contact") {
      const { model } = this.scene;
      const { side, other, point } = partsOfContact(model, item.index);
      const keys = [side, other].map((one) => (one === GROUND ? null : this.keyOf(itemOfSide(model, one))));
      return JSON.stringify([keys, point]);
    }
    const place = this.scene.source.entryOf(item);
    const entry = this.scene.source.entries[place];
    if (entry.sort !== "builder") return this.keys[place];
    return `${this.keys[place]}/${nameOf(this.scene.model, item).slice(builderId(this.scene, entry).length)}`;
  }

  /** Null if it is gone, or if the key is a builder's own. */
  itemOf(key: string): Item | null {
    const { entries } = this.scene.source;
    const written = entries[this.placeOf(key)] as Entry | undefined;
    if (written) return itemOfEntry(written);
    const slash = key.indexOf("/");
    const builder = slash < 0 ? undefined : (entries[this.placeOf(key.slice(0, slash))] as Entry | undefined);
    return builder ? findItem(this.scene.model, builderId(this.scene, builder) + key.slice(slash + 1)) : null;
  }

  /** The same, for a key that may be a contact's. */
  anyItemOf(key: string): AnyItem | null {
    if (!key.startsWith("[")) return this.itemOf(key);
    const { model } = this.scene;
    const [keys, point] = JSON.parse(key) as [(string | null)[], number];
    const names = keys.map((side) => {
      const item = side === null ? null : this.itemOf(side);
      return side === null ? sideName(model, GROUND) : item && nameOf(model, item);
    });
    return names.includes(null)
      ? null
      : findAny(model, names.join("~") + (point === ONLY_POINT ? "" : `:${point}`));
  }

  private *indexed(): Sliced<ItemKeys> {
    yield* forEachSliced(this.keys, (key, place) => {
      const number = numberOf(key);
      if (number >= 0) this.numbered[number] = place;
      else this.otherPlaces.set(key, place);
    });
    return this;
  }

  /** What a builder made keeps its key when it is written out. */
  private keyOfExpanded({ writtenId }: Entry): string | undefined {
    const item = writtenId !== null && /[.[]/.test(writtenId) ? findItem(this.scene.model, writtenId) : null;
    return item ? this.keyOf(item) : undefined;
  }
}

/** What a written particle, body or constraint stands for. Null for a builder. */
export function itemOfEntry({ sort, firstNode, firstConstraint }: Entry): Item | null {
  if (sort === "builder") return null;
  return sort === "constraint" ? { sort, index: firstConstraint } : { sort: "node", index: firstNode };
}

/** A builder's id, written or not. */
export function builderId({ model }: Scene, builder: Entry): string {
  return model.nodes.names.at(builder.firstNode).slice(0, -"[0]".length);
}

/** -1 for any other text, such as the key of something that a builder made. */
function numberOf(key: string): number {
  return /^k\d+$/.test(key) ? Number(key.slice(1)) : -1;
}

function memosOf(scene: Scene, entry: Entry): string[] {
  const byId = entry.writtenId === null ? [] : [`${entry.sort} id ${entry.writtenId}`];
  return entry.end - entry.start > LONGEST_REMEMBERED ? byId : [...byId, textOf(scene, entry)];
}
