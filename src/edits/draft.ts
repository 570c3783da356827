import type { Sliced } from "../base/slices";
import { applySplices, joinSplices } from "../base/splices";
import type { Assembly } from "../compile/assemble";
import type { Mention } from "../compile/ids";
import { inspectSliced } from "../compile/read-scene";
import type { Entry, Scene } from "../compile/scene";
import { pathOf } from "../compile/source-map";
import { KINDS } from "../constraints/registry";
import type { System } from "../constraints/system";
import {
  DEFAULT_PREFIX,
  type WrittenSection,
  type Change,
  type Keys,
  type Path,
  type SceneDocument,
} from "../formats/document";
import { startingSystem, type Item, type Model } from "../model/model";

/** Ends the planning of an edit that cannot be made as things stand. */
export class Obstacle extends Error {
  constructor(readonly plan: { expandFirst: number } | { refusal: string }) {
    super("The edit cannot be made.");
  }
}

/** A scene as it is written, and the changes that an edit has decided on so far. */
export class Draft {
  readonly changes: Change[] = [];
  readonly model: Model;
  readonly keys: Assembly["keys"];
  readonly builders: Assembly["builders"];
  private system?: System;

  private constructor(
    readonly scene: Scene,
    readonly document: SceneDocument,
    readonly mentions: readonly Mention[],
    assembly: Assembly,
  ) {
    ({ model: this.model, keys: this.keys, builders: this.builders } = assembly);
  }

  static *of(scene: Scene): Sliced<Draft> {
    const { format, files } = scene;
    const mentions: Mention[] = [];
    const { document, assembly } = yield* inspectSliced(scene.text, { format, files }, mentions);
    if (!document || !assembly?.source)
      throw new Obstacle({ refusal: "The scene has errors. Fix them first." });
    return new Draft(scene, document, mentions, assembly);
  }

  set(path: Path, value: unknown): void {
    this.changes.push({ path, set: value });
  }

  remove(path: Path): void {
    this.set(path, undefined);
  }

  /** Adds to a list whose mistakes are only warnings, and so may be no list at all. */
  append(list: "expect" | "plots", value: unknown): void {
    const { start, end } = this.document.spanOf([list]);
    const written = start !== this.document.spanOf([]).start && this.scene.text.slice(start, end) !== "null";
    if (written && !this.keys[list])
      throw new Obstacle({ refusal: `"${list}" is not a list. Put it in [ ] first.` });
    this.changes.push({ path: [list], insert: [value] });
  }

  /** Removes these members, and with the last of them the section that they are in, unless a comment would go too. */
  removeFrom(section: string, members: readonly (string | number)[]): void {
    const { text } = this.scene;
    const whole = this.document.spanOf([section]);
    const spans = members.map((member) => ({
      start: this.document.spanOf([section, member], "key").start,
      end: this.document.spanOf([section, member]).end,
      text: "",
    }));
    const rest = applySplices(text.slice(0, whole.end), joinSplices(spans)).slice(whole.start);
    if (members.length > 0 && /^[[{][\s,]*[\]}]$/.test(rest)) this.remove([section]);
    else for (const member of members) this.remove([section, member]);
  }

  /** The entry that is this item. What a builder made has none until the builder is expanded. */
  entryOf(item: Item): Entry {
    const { nodes, constraints } = this.model;
    if (!(item.index >= 0 && item.index < (item.sort === "node" ? nodes : constraints).count)) {
      throw new Obstacle({ refusal: "That is no longer in the scene." });
    }
    const place = this.scene.source.entryOf(item);
    const entry = this.scene.source.entries[place];
    if (entry.sort === "builder") throw new Obstacle({ expandFirst: place });
    return entry;
  }

  /** An entry's keys, in our own spelling. */
  keysOf(entry: Entry): Keys {
    const [section] = pathOf(entry) as [WrittenSection];
    return this.section(section)[entry.place];
  }

  section(name: WrittenSection): readonly Keys[] {
    return (this.keys[name] ?? []) as Keys[];
  }

  constraintsOn(node: number): number[] {
    const { count, ends, endStart } = this.model.constraints;
    const found: number[] = [];
    for (let c = 0, at = 0; c < count; c++) {
      for (; at < endStart[c + 1]; at++) if (ends[at] === node) found.push(c);
    }
    return found;
  }

  /** The keys of constraint c that `written` leaves to default from the starting positions, with their values. */
  startingKeys(c: number, written: Keys): Keys {
    this.system ??= startingSystem(this.model);
    const all = KINDS[this.system.kind[c]].startingKeys(this.system, c);
    if (all.anchorB && this.model.dimension === 2) all.anchorB = this.vector(all.anchorB as number[]);
    if (written.limit) delete all.angle;
    return Object.fromEntries(Object.entries(all).filter(([key]) => written[key] === undefined));
  }

  /** Writes out the default ids, and the references by place, of the entries that are about to shift. */
  keepNames(
    section: WrittenSection,
    shifts: (place: number) => boolean,
    isRemoved?: (path: Path) => boolean,
  ): void {
    this.section(section).forEach(({ id }, place) => {
      if (id === undefined && shifts(place))
        this.set([section, place, "id"], DEFAULT_PREFIX[section] + place);
    });
    if (section !== "particles") return;
    for (const { path, item, written } of this.mentions) {
      const place = typeof written === "number" ? written : undefined;
      if (place !== undefined && shifts(place) && !isRemoved?.(path))
        this.set(path, this.model.nodes.names.at(item.index));
    }
  }

  /** A vector as the scene would write it: with z only if it has one. */
  vector(vector: readonly number[], atLeast: number = this.model.dimension): number[] {
    return vector.slice(0, vector[2] === 0 || this.model.dimension === 2 ? atLeast : 3);
  }
}
