import { clip, listOf, nearest, quote } from "../base/words";
import type { Reference } from "../constraints/keys";
import type { WrittenSection } from "../formats/document";
import { formatCount } from "../math/format";
import type { Item } from "../model/model";
import { NUMBERED, Names, type NameGroups } from "../model/names";

const MOST_CANDIDATES = 300;
const NEIGHBOURS = 20;
const EXAMPLES = 3;

interface KnownIds {
  readonly counts: Readonly<Record<Item["sort"], number>>;
  readonly groups: Readonly<Record<Item["sort"], NameGroups>>;
  countOf(section: WrittenSection): number;
  find(id: string): Item | null | undefined;
  findNode(id: string): number;
}

/** What to say of a reference that names nothing of this sort. `others` are a constraint's other ends. */
export function describeMiss(
  ids: KnownIds,
  reference: Reference,
  sort: Item["sort"] | undefined,
  others: readonly number[],
): { message: string; meant?: string } {
  const [particles, bodies] = [ids.countOf("particles"), ids.countOf("bodies")];
  if (typeof reference === "number") {
    const advice = particles > 0 ? `indices run from 0 to ${particles - 1}` : "write an id in quotes";
    return {
      message: `no particle at index ${reference}: "particles" has ${formatCount(particles, "entry", "entries")}; ${advice}`,
    };
  }
  const id = /^\S(.*\S)?$/.test(reference) ? clip(reference) : quote(reference);
  const nodeWord = bodies === 0 ? "particle" : ids.counts.node > bodies ? "particle or body" : "body";
  const wanted = sort === "node" ? nodeWord : (sort ?? "id");
  if (ids.find(reference)) return { message: `${id} is not a ${wanted}; write the id of one` };

  const groups = sort ? ids.groups[sort] : [...ids.groups.node, ...ids.groups.constraint];
  const match = NUMBERED.exec(reference);
  const prefix = match ? match[1] : sort === "constraint" ? `${reference}.link` : reference;
  for (const group of groups) {
    if ("ids" in group || group.prefix !== prefix || group.count === 0) continue;
    const last = `${prefix}[${group.count - 1}]`;
    return {
      message: `no ${wanted} ${id}; the builder makes ${clip(prefix)}[0] to ${clip(last)}`,
      meant: last,
    };
  }

  // Among ids that are equally near, the one after the constraint's other end is the likeliest.
  const names = new Names(groups);
  const anchor = Math.max(...others);
  const around = Array.from(
    { length: 2 * NEIGHBOURS },
    (_, turn) => anchor + (turn % 2 === 0 ? 1 : -1) * (1 + (turn >> 1)),
  );
  const candidates = [
    ...around
      .filter((index) => anchor >= 0 && index >= 0 && index < names.count)
      .map((index) => names.at(index)),
    ...groups.flatMap((group) =>
      "ids" in group ? group.ids.slice(0, MOST_CANDIDATES) : `${group.prefix}[${match?.[2] ?? 0}]`,
    ),
  ]
    .slice(0, MOST_CANDIDATES)
    .filter((candidate) => ids.find(candidate) && !others.includes(ids.findNode(candidate)));
  const meant = nearest(reference, candidates);
  const examples = [...new Set(candidates)].slice(0, EXAMPLES).map(clip);
  const advice = examples.length > 0 ? `add it, or write an id such as ${listOf(examples)}` : "add it";
  return { message: `no ${wanted} ${id}; ${meant ? `did you mean ${clip(meant)}?` : advice}`, meant };
}
