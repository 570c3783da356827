import type { Reference } from "../constraints/keys";

import { forEachSliced, type Sliced } from "../base/slices";
import type { Span } from "../base/splices";
import { clip } from "../base/words";
import { DEFAULT_PREFIX, type Path, type WrittenSection } from "../formats/document";
import type { Item } from "../model/model";
import { NUMBERED, type NameGroup } from "../model/names";
import { describeMiss } from "./missing-ids";
import { removeFix, writeFix, type Fix, type Remark, type Reporter } from "./reporter";

type Sort = Item["sort"];

/** A place in the text that names an item. */
export interface Mention {
  readonly path: Path;
  readonly item: Item;
  /** An id, or a place in the written particles. */
  readonly written: string | number;
  /** True if the id is a key, as in a variant's `set`. */
  readonly asKey?: boolean;
  /** Where it is in the value, if that is an expression. */
  readonly within?: Span;
}

const DEFAULT_ID = /^[PBc](0|[1-9]\d*)$/;
/** Of a constraint's ends, so many are kept out of a suggestion. */
const MOST_ENDS = 16;

/** The items of one written section. */
interface Run {
  readonly sort: Sort;
  readonly first: number;
  readonly ids: string[];
  /** The places of those without a written id. */
  readonly defaulted: Uint8Array;
}

/**
 * The one namespace of a scene. Only written ids are stored: default ones and what builders make follow from
 * their numbers. A node is kept as its index and a constraint as the complement, so that neither allocates.
 */
export class Ids {
  readonly groups: Record<Sort, NameGroup[]> = { node: [], constraint: [] };
  readonly counts: Record<Sort, number> = { node: 0, constraint: 0 };
  /** The builders' ids, and whether each could be built. */
  readonly builders = new Map<string, boolean>();
  /** The fixes that declare a missing node. Set once the nodes are placed. */
  declare?: (id: string, others: readonly number[], path: Path) => Fix[];
  private readonly written = new Map<string, number>();
  private readonly numbered = new Map<string, { sort: Sort; first: number; count: number }>();
  private readonly runs: Partial<Record<WrittenSection, Run>> = {};
  /** The place of the particle that was looked up last. */
  private recent = 0;

  constructor(
    private readonly report: Reporter,
    private readonly mentions?: Mention[],
  ) {}

  addNumbered(sort: Sort, prefix: string, count: number, path: Path): void {
    if (this.numbered.has(prefix)) this.reportTaken(prefix, path);
    this.numbered.set(prefix, { sort, first: this.counts[sort], count });
    this.groups[sort].push({ prefix, count });
    this.counts[sort] += count;
  }

  addSingle(sort: Sort, id: string): void {
    this.written.set(id, encode(sort, this.counts[sort]++));
    this.groups[sort].push({ ids: [id] });
  }

  /** Names the entries of a section, filling in the ids that are not written. */
  *addSection(section: WrittenSection, writtenIds: (string | undefined)[]): Sliced {
    const sort = section === "constraints" ? "constraint" : "node";
    const first = this.counts[sort];
    const run: Run = {
      sort,
      first,
      ids: writtenIds as string[],
      defaulted: new Uint8Array(writtenIds.length),
    };
    const prefix = DEFAULT_PREFIX[section];
    yield* forEachSliced(writtenIds, (id, place) => {
      writtenIds[place] ??= prefix + place;
      if (id === undefined) run.defaulted[place] = 1;
      else if (id === "")
        this.report.error([section, place, "id"], 'an id cannot be empty; write a name, or leave "id" out');
      else if (this.written.has(id) || this.builders.has(id)) this.reportTaken(id, [section, place, "id"]);
      else this.written.set(id, encode(sort, first + place));
    });
    this.runs[section] = run;
    this.groups[sort].push({ ids: run.ids });
    this.counts[sort] += writtenIds.length;
  }

  /** Once all is named: reports the written ids that a default or a builder has taken too. */
  *checkClashes(): Sliced {
    const runs = Object.entries(this.runs);
    const prefixes = runs
      .flatMap(([section, { defaulted }]) =>
        defaulted.includes(1) ? [DEFAULT_PREFIX[section as WrittenSection]] : [],
      )
      .join("");
    const mayClash = (id: string): boolean => prefixes.includes(id[0]) || id.endsWith("]");
    for (const [section, { ids, defaulted }] of runs) {
      yield* forEachSliced(ids, (id, place) => {
        if (defaulted[place] || !mayClash(id) || this.implied(id) === undefined) return;
        const owner = DEFAULT_ID.test(id) ? "is the default id of another entry" : "is made by a builder";
        this.reportTaken(id, [section, place, "id"], owner);
      });
    }
  }

  reportTaken(id: string, path: Path, why = "is taken"): void {
    this.report.add("error", path, () => {
      let count = 2;
      while (!this.isFree(`${id}_${count}`)) count++;
      return {
        message: `the id ${clip(id)} ${why}; particles, bodies, constraints and builders each need their own`,
        fixes: [writeFix(path, `${id}_${count}`)],
      };
    });
  }

  countOf(section: WrittenSection): number {
    return this.runs[section]?.ids.length ?? 0;
  }

  find(id: string): Item | null {
    const code = this.code(id);
    if (code === undefined) return null;
    return code >= 0 ? { sort: "node", index: code } : { sort: "constraint", index: ~code };
  }

  /** The node that an id or a place means, or -1. */
  findNode(reference: Reference): number {
    const particles = this.runs.particles;
    if (typeof reference === "string") {
      // Constraints mostly follow the particles, and comparing two ids is quicker than a look in a large map.
      if (particles?.ids[this.recent] === reference) return particles.first + this.recent;
      if (particles?.ids[this.recent + 1] === reference) return particles.first + ++this.recent;
      const node = Math.max(this.code(reference) ?? -1, -1);
      if (particles && node >= particles.first) this.recent = node - particles.first;
      return node;
    }
    return particles && reference < particles.ids.length ? particles.first + reference : -1;
  }

  /**
   * As `findNode`, and reports a miss. The path is `base` and then `tail`. `ends` are all that a constraint
   * names: none of them is suggested.
   */
  resolveNode(
    reference: Reference,
    base: Path,
    tail: Path,
    ends?: readonly { reference: Reference }[],
  ): number {
    let node = this.findNode(reference);
    if (node >= 0 && !this.mentions) return node;
    const path = [...base, ...tail];
    if (node < 0 && typeof reference === "string" && /^\d+$/.test(reference)) {
      const place = Number(reference);
      node = this.findNode(place);
      const message = `"${reference}" is not an id, so it is read as index ${place} in "particles"`;
      if (node >= 0) this.report.add("hint", path, () => ({ message, fixes: [writeFix(path, place)] }));
    }
    if (node >= 0) this.mentions?.push({ path, item: { sort: "node", index: node }, written: reference });
    else {
      const others = (ends ?? [])
        .slice(0, MOST_ENDS)
        .map((end) => this.findNode(end.reference))
        .filter((other) => other >= 0);
      this.reportMiss(reference, path, "node", others, ends && removeFix(base, "the constraint"));
    }
    return node;
  }

  /** The item with this id, of this sort if one is given. Reports a miss. */
  resolve(id: string, path: Path, sort?: Sort, asKey = false): Item | null {
    const item = this.find(id);
    if (item && (sort ?? item.sort) === item.sort) {
      this.mentions?.push({ path, item, written: id, asKey });
      return item;
    }
    this.reportMiss(id, path, sort, [], undefined, asKey);
    return null;
  }

  mention(mention: Mention): void {
    this.mentions?.push(mention);
  }

  private isFree(id: string): boolean {
    return id !== "" && this.code(id) === undefined && !this.builders.has(id);
  }

  private code(id: string): number | undefined {
    return this.written.get(id) ?? this.implied(id);
  }

  private implied(id: string): number | undefined {
    if (DEFAULT_ID.test(id)) {
      const run =
        id[0] === "P" ? this.runs.particles : id[0] === "B" ? this.runs.bodies : this.runs.constraints;
      const place = Number(id.slice(1));
      return run?.defaulted[place] ? encode(run.sort, run.first + place) : undefined;
    }
    const match = id.endsWith("]") ? NUMBERED.exec(id) : null;
    const group = match && this.numbered.get(match[1]);
    return group && Number(match[2]) < group.count
      ? encode(group.sort, group.first + Number(match[2]))
      : undefined;
  }

  private reportMiss(
    reference: Reference,
    path: Path,
    sort: Sort | undefined,
    others: readonly number[],
    fix?: Fix,
    asKey = false,
  ): void {
    // What a builder with a mistake would have made is unknown, and its own error is enough.
    const owners = [/\[\d+\]$/, /\.[a-z]+(\[\d+\])?$/].map((made) => String(reference).replace(made, ""));
    if (owners.some((owner) => this.builders.get(owner) === false)) return;
    const remark = (): Remark => {
      const { message, meant } = describeMiss(this, reference, sort, others);
      const rename = (id: string): Fix => ({
        title: `Write "${clip(id)}"`,
        changes: [{ path, renameTo: id }],
      });
      const fixes = meant === undefined ? [] : [asKey ? rename(meant) : writeFix(path, meant)];
      if (sort === "node" && typeof reference === "string" && this.isFree(reference))
        fixes.push(...(this.declare?.(reference, others, path) ?? []));
      return { message, fixes: fix ? [...fixes, fix] : fixes };
    };
    this.report.add("error", path, remark, asKey ? "key" : "value");
  }
}

function encode(sort: Sort, index: number): number {
  return sort === "node" ? index : ~index;
}
