import { lastAtMost } from "../base/lines";

/** Ids in index order. A builder's `prefix[0]`, `prefix[1]`, ... stand as one group, never spelled out. */
export type NameGroups = readonly NameGroup[];
export type NameGroup =
  { readonly prefix: string; readonly count: number } | { readonly ids: readonly string[] };

/** What a builder made: its prefix, and its place. */
export const NUMBERED = /^([^]*)\[(0|[1-9]\d*)\]$/;

/** A map of all ids costs about as much as this many searches, and most models are asked for a few. */
const SEARCHES_BEFORE_MAP = 50;

export class Names {
  readonly count: number;
  private readonly starts: number[] = [];
  private searches = 0;
  private map?: Map<string, number>;

  constructor(readonly groups: NameGroups) {
    let count = 0;
    for (const group of groups) {
      this.starts.push(count);
      count += "ids" in group ? group.ids.length : group.count;
    }
    this.count = count;
  }

  at(index: number): string {
    const found = lastAtMost(this.starts.length, (place) => this.starts[place], index);
    const group = this.groups[found];
    const place = index - this.starts[found];
    return "ids" in group ? group.ids[place] : `${group.prefix}[${place}]`;
  }

  /** -1 if nothing has this id. */
  indexOf(id: string): number {
    if (++this.searches > SEARCHES_BEFORE_MAP) this.map ??= this.mapIds();
    const mapped = this.map?.get(id);
    if (mapped !== undefined) return mapped;
    const match = NUMBERED.exec(id);
    for (const [at, group] of this.groups.entries()) {
      let place = -1;
      if ("ids" in group) place = this.map ? -1 : group.ids.indexOf(id);
      else if (match?.[1] === group.prefix && Number(match[2]) < group.count) place = Number(match[2]);
      if (place >= 0) return this.starts[at] + place;
    }
    return -1;
  }

  private mapIds(): Map<string, number> {
    const map = new Map<string, number>();
    this.groups.forEach((group, at) => {
      if ("ids" in group) group.ids.forEach((id, place) => map.set(id, this.starts[at] + place));
    });
    return map;
  }
}
