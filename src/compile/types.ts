import { fold, listOf, nearest, quote } from "../base/words";
import type { Path } from "../formats/document";
import { describeValue } from "./describe";
import { writeFix, type Reporter } from "./reporter";

/** The words that a `type` may be. */
export class TypeNames {
  private readonly bySpelling = new Map<string, string>();

  /** `aliases` are other engines' words, each with the name that it means. */
  constructor(
    private readonly what: string,
    readonly names: ReadonlySet<string>,
    aliases: readonly (readonly [string, string])[],
  ) {
    for (const [alias, name] of aliases) this.bySpelling.set(fold(alias), name);
    for (const name of names) this.bySpelling.set(fold(name), name);
  }

  /** Our spelling of the type of the entry at `base`. Undefined after an error. */
  resolve(written: unknown, base: Path, report: Reporter): string | undefined {
    if (this.names.has(written as string)) return written as string;
    const path = [...base, "type"];
    const name = typeof written === "string" ? this.bySpelling.get(fold(written)) : undefined;
    if (name !== undefined) {
      report.add("hint", path, () => ({
        message: `${describeValue(written)} is read as "${name}"`,
        fixes: [writeFix(path, name)],
      }));
      return name;
    }
    report.add("error", path, () => {
      const all = `write ${listOf([...this.names].map(quote))}`;
      if (written === undefined) return { message: `"type" is missing; ${all}` };
      const near = typeof written === "string" ? nearest(written, this.names) : undefined;
      const message = `no ${this.what} type ${describeValue(written)}; ${near ? `did you mean "${near}"?` : all}`;
      return { message, fixes: near ? [writeFix(path, near)] : [] };
    });
    return undefined;
  }
}
