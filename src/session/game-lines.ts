import { LineIndex } from "../base/lines";
import type { ModuleSources, Site } from "../base/user-module";
import type { Events } from "./events";
import { traceOffset } from "./offsets";

/** Where a line of one text is in another. Both count from 1. Undefined if it is gone. */
export function traceLine(from: string, to: string, line: number): number | undefined {
  if (from === to) return line;
  const lines = new LineIndex(from);
  const [start, end] = [lines.offsetAt(line - 1), lines.offsetAt(line - 1, Infinity)];
  const traced = traceOffset(from, to, end - from.slice(start, end).trimStart().length);
  return traced === null ? undefined : new LineIndex(to).positionAt(traced).line + 1;
}

/** A game runs as it was last saved without a fault. Its lines are told as the user now sees its files. */
export class GameLines {
  /** Counts up whenever lines may have moved. */
  version = 0;
  private saved: ModuleSources["files"] = {};
  private readonly typed = new Map<string, string>();

  constructor(private readonly events: Events) {}

  save({ files }: ModuleSources): void {
    this.saved = files;
    this.version++;
  }

  /** A file's text in the editor, or null once the editor has let go of it. */
  type(file: string, text: string | null): void {
    const before = this.textOf(file);
    if (text === null) this.typed.delete(file);
    else this.typed.set(file, text);
    if (this.textOf(file) === before) return;
    this.version++;
    this.events.emit({ type: "status" });
  }

  textOf(file: string): string {
    return this.typed.get(file) ?? this.saved[file] ?? "";
  }

  /** Where a line of these sources is now. It has no line if that is gone. */
  now({ files }: Pick<ModuleSources, "files">, { file, line }: Site): Site {
    return { file, line: line && traceLine(files[file] ?? "", this.textOf(file), line) };
  }

  ofSaved(site: Site): Site {
    return this.now({ files: this.saved }, site);
  }
}
