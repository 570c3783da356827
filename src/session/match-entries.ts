import { filterSliced, forEachSliced, isSliceEnd, mapSliced, type Sliced } from "../base/slices";
import { spliceBetween } from "../base/splices";
import type { Entry, Scene } from "../compile/scene";
import { vectorAt } from "../math/vec3";

const UNMATCHED = -1;
const CLAIMED = -2;

/**
 * For each entry of `after`, the place of the entry of `before` that it continues, or a negative number.
 * The surest signs go first. `claim` may take an entry that no sure sign has matched.
 */
export function* matchEntries(
  before: Scene,
  after: Scene,
  claim: (entry: Entry, place: number) => boolean,
): Sliced<Int32Array> {
  const [olds, news] = [before.source.entries, after.source.entries];
  const matches = new Int32Array(news.length).fill(UNMATCHED);
  const { start: prefix, end: changeEnd } = spliceBetween(before.text, after.text);
  const shift = after.text.length - before.text.length;

  // Outside the changed stretch of text nothing has happened.
  let head = 0;
  const alike = (old: Entry | undefined, now: Entry | undefined, by: number): boolean =>
    old !== undefined && old.sort === now?.sort && old.start + by === now.start && old.end + by === now.end;
  for (; alike(olds[head], news[head], 0) && olds[head].end <= prefix; head++) matches[head] = head;
  let [oldTail, newTail] = [olds.length - 1, news.length - 1];
  for (; oldTail >= head && newTail >= head; oldTail--, newTail--) {
    if (olds[oldTail].start < changeEnd || !alike(olds[oldTail], news[newTail], shift)) break;
    matches[newTail] = oldTail;
  }

  let freeOlds = yield* placesFrom(head, oldTail);
  let freeNews = yield* placesFrom(head, newTail);
  type Sign = (entry: Entry, scene: Scene, place: number) => string | null;
  const taken = new Uint8Array(olds.length);
  function* matchBy(oldSign: Sign, newSign = oldSign): Sliced {
    if (freeOlds.length === 0 || freeNews.length === 0) return;
    const waiting = new Map<string, number[]>();
    yield* forEachSliced(freeOlds.toReversed(), (old) => {
      const sign = oldSign(olds[old], before, old);
      if (sign !== null && !waiting.get(olds[old].sort + sign)?.push(old))
        waiting.set(olds[old].sort + sign, [old]);
    });
    if (waiting.size === 0) return;
    freeNews = yield* filterSliced(freeNews, (place) => {
      const sign = newSign(news[place], after, place);
      const old = sign === null ? undefined : waiting.get(news[place].sort + sign)?.pop();
      if (old !== undefined) taken[(matches[place] = old)] = 1;
      return old === undefined;
    });
    freeOlds = yield* filterSliced(freeOlds, (old) => !taken[old]);
  }

  const writtenId: Sign = (entry) => entry.writtenId;
  yield* matchBy(writtenId);
  yield* matchBy((entry, scene) => textOf(scene, entry));
  // A default id that has been written out, or a written one that was the default anyway.
  yield* matchBy((entry, scene) => (entry.writtenId === null ? idOf(scene, entry) : null), writtenId);
  yield* matchBy(writtenId, (entry, scene) => (entry.writtenId === null ? idOf(scene, entry) : null));
  freeNews = yield* filterSliced(
    freeNews,
    (place) => !(claim(news[place], place) && (matches[place] = CLAIMED)),
  );
  yield* matchBy((entry, scene) => meaningOf(scene, entry));
  // What is left was edited where it stands: it starts or ends where it did, or between the same neighbours.
  yield* matchBy((entry) => (entry.start < prefix ? `${entry.start}` : null));
  yield* matchBy(
    (entry) => (entry.end > changeEnd ? `${entry.end + shift}` : null),
    (entry) => `${entry.end}`,
  );
  const oldGaps = yield* gapsOf(freeOlds, (place) => place);
  const newGaps = yield* gapsOf(freeNews, (place) => matches[place] ?? place);
  yield* matchBy(
    (_, __, place) => oldGaps.get(place) ?? null,
    (_, __, place) => newGaps.get(place) ?? null,
  );
  return matches;
}

export function textOf({ text }: Scene, entry: Entry): string {
  return entry.sort + text.slice(entry.start, entry.end).replace(/\s+/g, "");
}

function idOf({ model }: Scene, { sort, firstNode, firstConstraint }: Entry): string {
  return sort === "constraint"
    ? model.constraints.names.at(firstConstraint)
    : model.nodes.names.at(firstNode);
}

/** What an entry says, however it is spelled: a position, or a kind and its ends. */
function meaningOf(
  { model: { nodes, constraints } }: Scene,
  { sort, firstNode, firstConstraint: c }: Entry,
): string {
  if (sort !== "constraint") return vectorAt(nodes.pose, firstNode).join();
  const ends = constraints.ends.subarray(constraints.endStart[c], constraints.endStart[c + 1]);
  return `${constraints.kind[c]} ${Array.from(ends, (node) => nodes.names.at(node)).join()}`;
}

/** For each unmatched place: which entry stands before its run of unmatched ones, and the run's length. */
function* gapsOf(free: readonly number[], identify: (place: number) => number): Sliced<Map<number, string>> {
  const gaps = new Map<number, string>();
  for (let first = 0, end = 1; first < free.length; first = end++) {
    while (free[end] === free[end - 1] + 1) end++;
    const gap = `${identify(free[first] - 1)} ${end - first}`;
    for (let at = first; at < end; at++) {
      gaps.set(free[at], gap);
      if (isSliceEnd(at)) yield;
    }
  }
  return gaps;
}

function placesFrom(first: number, last: number): Sliced<number[]> {
  return mapSliced({ length: last - first + 1 }, (_, offset) => first + offset);
}
