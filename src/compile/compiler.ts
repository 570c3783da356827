import { clip } from "../base/words";
import type { KeyPath } from "../constraints/keys";
import type { KeyFix, InitialState } from "../constraints/kind";
import { KINDS } from "../constraints/registry";
import type { Severity } from "../formats/diagnostics";
import { setKeys, type Path } from "../formats/document";
import { forEachReference, keysOf, type Checked } from "./constraint-keys";
import type { Ids } from "./ids";
import type { Reporter } from "./reporter";

export type Scenery = Omit<InitialState, "ends" | "report">;

/** Takes checked constraints, one at a time, to their ends and parameters. */
export class Compiler {
  private readonly start: Scenery &
    Pick<InitialState, "report"> & { ends: readonly number[]; isBuilt?: boolean };
  private path: Path = [];
  /** While a builder's constraints are compiled: what has been said of them, since once is enough. */
  private said: Set<string> | null = null;
  private offersFixes = true;

  constructor(
    scenery: Scenery,
    private readonly reporter: Reporter,
    private readonly ids: Pick<Ids, "findNode" | "resolveNode">,
    private readonly unsoundNodes: ReadonlySet<number>,
  ) {
    this.start = { ...scenery, ends: [], report: this.report.bind(this) };
  }

  /** The nodes of the constraint that was compiled last. */
  get ends(): readonly number[] {
    return this.start.ends;
  }

  /** A written constraint's parameters, with `ends` set. Null after an error. */
  written({ kind, keys, sound }: Checked, path: Path): readonly number[] | null {
    this.startOn(path, null, true);
    const ends = (this.start.ends = [] as number[]);
    if (!sound) {
      forEachReference(keysOf(KINDS[kind]), keys, [], (reference, tail) =>
        this.ids.resolveNode(reference, path, tail, []),
      );
      return null;
    }
    const named = KINDS[kind].ends(keys);
    const seen = named.length > 2 ? new Set<number>() : null;
    let usable = true;
    for (let place = 0; place < named.length; place++) {
      const { reference, path: tail } = named[place];
      const node = this.ids.resolveNode(reference, path, tail, named);
      if (node >= 0 && (seen ? seen.has(node) : ends[0] === node)) {
        const what = typeof reference === "string" ? clip(reference) : `the particle at index ${reference}`;
        const message = seen
          ? `${what} is listed twice; ${named.length > 3 ? "remove one" : "write another in its place"}`
          : `this joins ${what} to itself; change one end`;
        this.report("error", tail, message);
        usable = false;
      }
      seen?.add(node);
      ends.push(node);
      if (node < 0 || (this.unsoundNodes.size > 0 && this.unsoundNodes.has(node))) usable = false;
    }
    return usable ? KINDS[kind].compile(keys, this.start) : null;
  }

  /** Starts on constraints that a builder makes from its keys at `path`. */
  startOnBuilt(path: Path, offersFixes: boolean): void {
    this.startOn(path, new Set(), offersFixes);
  }

  /** The parameters of one that a builder makes, between these nodes or else those that its keys name. */
  built({ kind, keys }: Checked, ends?: readonly number[]): readonly number[] {
    this.start.ends = ends ?? KINDS[kind].ends(keys).map(({ reference }) => this.ids.findNode(reference));
    return KINDS[kind].compile(keys, this.start);
  }

  private report(severity: Severity, tail: KeyPath, message: string, fix?: KeyFix): void {
    if (this.said?.has(severity + tail.join())) return;
    this.said?.add(severity + tail.join());
    const fixes = fix && this.offersFixes ? [{ title: fix.title, changes: setKeys(this.path, fix.set) }] : [];
    this.reporter.add(severity, [...this.path, ...tail], () => ({ message, fixes }));
  }

  private startOn(path: Path, said: Set<string> | null, offersFixes: boolean): void {
    this.path = path;
    this.said = said;
    this.start.isBuilt = said !== null;
    this.offersFixes = offersFixes;
  }
}
