import type { Mention } from "../compile/ids";
import { pathOf } from "../compile/source-map";
import type { WrittenSection, Path } from "../formats/document";
import { nameOf, type Item } from "../model/model";
import { Obstacle, type Draft } from "./draft";

/** A constraint over no more particles than this goes with any of them. A larger one only loses a member. */
const SMALLEST_GROUP = 3;

/** Deletes an item with all that names it: a node's constraints, events, expressions, and places in lists. */
export function deleteItem(draft: Draft, item: Item): void {
  const entry = draft.entryOf(item);
  const gone = new Set([`${item.sort} ${item.index}`]);
  const removed = new Map<string, Path>();
  const remove = (path: Path): unknown => removed.set(JSON.stringify(path), path);
  const isRemoved = (path: Path): boolean =>
    path.some((_, depth) => removed.has(JSON.stringify(path.slice(0, depth + 1))));
  const firstWritten = draft.model.constraints.count - draft.section("constraints").length;
  remove(pathOf(entry));

  const mentionsOfGone = (): Mention[] =>
    draft.mentions.filter(({ item: { sort, index } }) => gone.has(`${sort} ${index}`));
  for (const { path } of mentionsOfGone().filter((mention) => mention.path[0] === "constraints")) {
    const [, place, key, member, ...deeper] = path as [string, number, string, number?, ...number[]];
    const keys = draft.section("constraints")[place];
    const members = keys[key];
    if (deeper.length > 0) {
      const surface = draft.model.constraints.names.at(firstWritten + place);
      throw new Obstacle({
        refusal: `${nameOf(draft.model, item)} is a corner of ${surface}. Delete that first.`,
      });
    }
    if (member === undefined || !Array.isArray(members) || members.length <= SMALLEST_GROUP) {
      remove(["constraints", place]);
      gone.add(`constraint ${firstWritten + place}`);
      continue;
    }
    // Lists as long as the members have a value for each.
    for (const [name, list] of Object.entries(keys)) {
      if (Array.isArray(list) && list.length === members.length) remove(["constraints", place, name, member]);
    }
  }
  for (const { path, within } of mentionsOfGone())
    if (!isRemoved(path)) remove(path[0] === "events" || within ? path.slice(0, 2) : path);

  for (const section of ["particles", "bodies", "constraints"] satisfies WrittenSection[]) {
    const first = draft.section(section).findIndex((_, place) => isRemoved([section, place]));
    if (first >= 0)
      draft.keepNames(section, (place) => place > first && !isRemoved([section, place]), isRemoved);
  }
  for (const path of removed.values()) draft.remove(path);
}
