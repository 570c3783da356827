import { lastAtMost } from "../base/lines";
import type { Sliced } from "../base/slices";
import { applySplices, type Span } from "../base/splices";
import { clip } from "../base/words";
import type { Assembly } from "../compile/assemble";
import type { Mention } from "../compile/ids";
import { inspectSliced, readScene } from "../compile/read-scene";
import type { Built } from "../compile/run-builders";
import type { ReadOptions } from "../compile/scene";
import type { EditPlan } from "../edits/scene-edit";
import { renameIds } from "../expressions/rename";
import {
  SECTIONS,
  isKeys,
  type WrittenSection,
  type Change,
  type Keys,
  type Path,
  type SceneDocument,
  type Section,
} from "../formats/document";
import { findItem, nameOf, type Item, type Model } from "../model/model";

/** Something that has an id: a written item, a builder, or what a builder made. */
export interface SceneSymbol {
  readonly id: string;
  /** The entry that it is, or that made it. */
  readonly path: Path;
  /** Null for a builder. */
  readonly item: Item | null;
  readonly builder: Built | undefined;
}

export interface Occurrence {
  readonly symbol: SceneSymbol;
  readonly span: Span;
  /** False anywhere else in the symbol's entry. */
  readonly onName: boolean;
}

/** The ids of a text, where they are declared and where they are used. It serves a text with errors too. */
export class Symbols {
  readonly model: Model;

  private constructor(
    private readonly text: string,
    private readonly options: ReadOptions,
    readonly document: SceneDocument,
    private readonly assembly: Assembly,
    private readonly mentions: readonly Mention[],
  ) {
    this.model = assembly.model;
  }

  /** Null if the text is too broken to have values. */
  static *read(text: string, options: ReadOptions): Sliced<Symbols | null> {
    const mentions: Mention[] = [];
    const { document, assembly } = yield* inspectSliced(text, options, mentions);
    return document && assembly && new Symbols(text, options, document, assembly, mentions);
  }

  /** The entries of a section, in order. A builder with an error is left out. */
  section(name: Section, most = Infinity): SceneSymbol[] {
    if (name === "builders") return this.assembly.builders.slice(0, most).map(symbolOfBuilder);
    const count = Math.min(most, this.assembly.keys[name]?.length ?? 0);
    return Array.from({ length: count }, (_, place) => this.writtenAt(name, place));
  }

  symbolOf(item: Item): SceneSymbol {
    const id = nameOf(this.model, item);
    const section =
      item.sort === "constraint"
        ? "constraints"
        : item.index < this.model.nodes.particleCount
          ? "particles"
          : "bodies";
    const place = item.index - this.firstOf(section);
    if (place >= 0) return { id, path: [section, place], item, builder: undefined };
    const first = item.sort === "node" ? "firstNode" : "firstConstraint";
    const builder = this.assembly.builders.findLast((built) => built[first] <= item.index);
    return { id, path: ["builders", builder?.place ?? 0], item, builder };
  }

  /** The symbol that is named at an offset, or else the one whose entry is there. */
  at(offset: number): Occurrence | null {
    const holds = ({ start, end }: Span): boolean => start <= offset && offset <= end;
    const owner = this.entryAt(offset);
    const near = ({ path }: Mention): boolean =>
      owner ? path[0] === owner.path[0] && path[1] === owner.path[1] : path[0] !== "constraints";
    const mention = this.mentions.find((one) => near(one) && holds(this.spanOfMention(one)));
    if (mention)
      return { symbol: this.symbolOf(mention.item), span: this.spanOfMention(mention), onName: true };
    if (!owner) return null;
    const [entry, declaration] = [this.document.spanOf(owner.path), this.declarationOf(owner)];
    const onName = holds(declaration) && declaration.start !== entry.start;
    return { symbol: owner, span: onName ? declaration : entry, onName };
  }

  /** Its written id, or its whole entry. */
  declarationOf({ path }: SceneSymbol): Span {
    return this.document.spanOf([...path, "id"]);
  }

  /** For a builder, the mentions of all that it made. */
  referencesTo(symbol: SceneSymbol): Span[] {
    return this.mentionsOf(symbol).map((mention) => this.spanOfMention(mention));
  }

  /** What a builder made is renamed with the builder. References by place stay as they are. */
  rename(symbol: SceneSymbol, id: string): Exclude<EditPlan, { expandFirst: number }> {
    const owner = symbol.builder ? symbolOfBuilder(symbol.builder) : symbol;
    if (id === owner.id) return { splices: [] };
    if (id === "") return { refusal: "An id cannot be empty." };
    if (findItem(this.model, id) || this.assembly.builders.some((built) => built.id === id)) {
      return { refusal: `The id ${clip(id)} is taken.` };
    }
    const changes: Change[] = [{ path: [...owner.path, "id"], set: id }];
    const mentions = this.mentionsOf(owner);
    const oldIds = new Set(mentions.map(({ item }) => nameOf(this.model, item)));
    const idNow = (old: string): string | null =>
      oldIds.has(old) ? id + old.slice(owner.id.length) : findItem(this.model, old) && old;
    const expressions = new Map<string, Path>();
    for (const { path, item, written, asKey, within } of mentions) {
      const renamed = id + nameOf(this.model, item).slice(owner.id.length);
      if (within) expressions.set(path.join(), path);
      else if (typeof written === "string")
        changes.push(asKey ? { path, renameTo: renamed } : { path, set: renamed });
    }
    for (const path of expressions.values()) {
      const text = path.reduce<unknown>((outer, step) => (outer as Keys)[step], this.assembly.keys);
      changes.push({ path, set: renameIds(String(text), idNow) });
    }
    this.assembly.keys.compare?.forEach((variant, place) => {
      const overridesIt =
        owner.builder && isKeys(variant) && isKeys(variant.set) && Object.hasOwn(variant.set, owner.id);
      if (overridesIt) changes.push({ path: ["compare", place, "set", owner.id], renameTo: id });
    });
    const splices = this.document.splicesFor(changes);
    if (!splices)
      return {
        refusal:
          "A name in a joint file has only the letters a to z, digits and _, and cannot start with a digit.",
      };
    if (splices.length === 0) return { refusal: "This has no name to change." };
    const breaks = this.assembly.source && !readScene(applySplices(this.text, splices), this.options).scene;
    return breaks ? { refusal: `The scene would have errors with the id ${clip(id)}.` } : { splices };
  }

  private mentionsOf({ item: wanted, builder }: SceneSymbol): Mention[] {
    return this.mentions.filter(({ item }) =>
      wanted
        ? item.sort === wanted.sort && item.index === wanted.index
        : this.symbolOf(item).builder === builder,
    );
  }

  private spanOfMention({ path, asKey, within }: Mention): Span {
    return this.document.spanOf(path, within ?? (asKey ? "key" : "value"));
  }

  private entryAt(offset: number): SceneSymbol | undefined {
    for (const section of SECTIONS) {
      const spans = this.assembly.keys[section]?.length ? this.document.spansOf(section) : null;
      if (!spans?.length) continue;
      const place = lastAtMost(spans.length, (at) => spans.at(at).start, offset);
      const { start, end } = spans.at(place);
      if (offset < start || offset > end) continue;
      if (section !== "builders") return this.writtenAt(section, place);
      return this.section(section).find(({ path }) => path[1] === place);
    }
    return undefined;
  }

  private writtenAt(section: WrittenSection, place: number): SceneSymbol {
    return this.symbolOf({
      sort: section === "constraints" ? "constraint" : "node",
      index: this.firstOf(section) + place,
    });
  }

  private firstOf(section: WrittenSection): number {
    const { nodes, constraints } = this.model;
    const end = { particles: nodes.particleCount, bodies: nodes.count, constraints: constraints.count }[
      section
    ];
    return end - (this.assembly.keys[section]?.length ?? 0);
  }
}

function symbolOfBuilder(builder: Built): SceneSymbol {
  return { id: builder.id, path: ["builders", builder.place], item: null, builder };
}
