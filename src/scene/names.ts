import { lastAtMost } from "./lines";

/** Ids in index order. A builder's `prefix[0]`, `prefix[1]`, ... stand as one group, never spelled out. */
export type NameGroups = readonly NameGroup[];
export type NameGroup =
  { readonly prefix: string; readonly count: number } | { readonly ids: readonly string[] };

/** What a builder made: its prefix, and its place. */
export const NUMBERED = /^([^]*)\[(0|[1-9]\d*)\]$/;

export class Names {
  readonly count: number;
  private readonly starts: number[] = [];
  private lookup?: { ids: Map<string, number>; prefixes: Map<string, number> };

  constructor(readonly groups: NameGroups) {
    let count = 0;
    for (const group of groups) {
      this.starts.push(count);
      count += sizeOf(group);
    }
    this.count = count;
  }

  at(index: number): string {
    const low = lastAtMost(this.starts.length, (place) => this.starts[place], index);
    const group = this.groups[low];
    const place = index - this.starts[low];
    return "ids" in group ? group.ids[place] : `${group.prefix}[${place}]`;
  }

  /** -1 if nothing has this id. */
  indexOf(id: string): number {
    const { ids, prefixes } = (this.lookup ??= this.buildLookup());
    const written = ids.get(id);
    if (written !== undefined) return written;
    const match = NUMBERED.exec(id);
    const group = match ? prefixes.get(match[1]) : undefined;
    if (!match || group === undefined) return -1;
    const place = Number(match[2]);
    return place < sizeOf(this.groups[group]) ? this.starts[group] + place : -1;
  }

  private buildLookup(): NonNullable<Names["lookup"]> {
    const ids = new Map<string, number>();
    const prefixes = new Map<string, number>();
    this.groups.forEach((group, place) => {
      if ("ids" in group) group.ids.forEach((id, offset) => ids.set(id, this.starts[place] + offset));
      else prefixes.set(group.prefix, place);
    });
    return { ids, prefixes };
  }
}

function sizeOf(group: NameGroup): number {
  return "ids" in group ? group.ids.length : group.count;
}
