import type { Diagnostics } from "../diagnostics";
import type { Keys } from "../document";
import { Fields } from "./fields";
import type { Block } from "./parser";

/** A joint file's words for the keys of a scene, where they differ. */
export const PWE_KEYS = new Map([
  ["a", "on"],
  ["b", "other"],
  ["radius", "size"],
  ["pinned", "dynamic"],
  ["passes", "iterations"],
]);

/** A joint file on its way to the values of a scene, with the block that each object came from. */
export class Translation {
  readonly origins = new Map<unknown, Fields>();
  private readonly fields = new Map<Block, Fields>();

  constructor(
    readonly file: Block,
    readonly text: string,
    readonly diagnostics: Diagnostics,
  ) {}

  /** The file's `world` or `systems` blocks. */
  sections(name: string): Block[] {
    return this.file.blocks.filter((block) => block.name === name);
  }

  blocks(section: string, name: string): Block[] {
    return this.sections(section).flatMap(({ blocks }) => blocks.filter((block) => block.name === name));
  }

  open(block: Block): Fields {
    const fields = this.fields.get(block) ?? new Fields(block, this.text, this.diagnostics);
    this.fields.set(block, fields);
    return fields;
  }

  opened(section: string, name: string): Fields[] {
    return this.blocks(section, name).map((block) => this.open(block));
  }

  /** These keys, less the undefined, as an object that came from `fields`. */
  from(fields: Fields | undefined, keys: Keys): Keys {
    const object = Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined));
    if (fields) this.origins.set(object, fields);
    return object;
  }

  /** Reports the settings that were never read. */
  finish(): void {
    for (const fields of this.fields.values()) fields.finish();
  }
}
