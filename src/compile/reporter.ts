import { clip } from "../base/words";
import type { Diagnostics, Severity } from "../formats/diagnostics";
import type { Change, Part, Path, SceneDocument } from "../formats/document";
import { writeInline } from "../formats/json/write";

export interface Fix {
  readonly title: string;
  readonly changes: readonly Change[];
}

export interface Remark {
  readonly message: string;
  readonly fixes?: readonly Fix[];
}

/** What is wrong with a scene under its settings, which may be a variant's. */
export interface Concern {
  readonly path: Path;
  /** Other keys of `solver` and `world` that bring it about. */
  readonly causes: readonly Path[];
  readonly message: string;
  readonly fixes: readonly Fix[];
}

/** Puts diagnostics on values by their paths. */
export class Reporter {
  constructor(
    private readonly document: SceneDocument,
    private readonly diagnostics: Diagnostics,
  ) {}

  get errorCount(): number {
    return this.diagnostics.errorCount;
  }

  error(path: Path, message: string, ...fixes: Fix[]): void {
    this.add("error", path, () => ({ message, fixes }));
  }

  warning(path: Path, message: string, ...fixes: Fix[]): void {
    this.add("warning", path, () => ({ message, fixes }));
  }

  /** `remark` runs at once, or never if there are too many diagnostics already. */
  add(severity: Severity, path: Path, remark: () => Remark, part?: Part): void {
    this.diagnostics.addLazily(severity, () => {
      const { message, fixes: offered = [] } = remark();
      const fixes = offered.flatMap(({ title, changes }) => {
        const splices = this.document.splicesFor(changes);
        return splices?.length ? [{ title, splices }] : [];
      });
      const { start, end } = this.document.spanOf(path, part);
      return {
        start,
        end,
        message: this.document.reword?.(message) ?? message,
        ...(fixes.length > 0 && { fixes }),
      };
    });
  }
}

export function writeFix(path: Path, value: unknown): Fix {
  return { title: `Write ${clip(writeInline(value))}`, changes: [{ path, set: value }] };
}

export function removeFix(path: Path, what = `"${clip(String(path.at(-1)))}"`): Fix {
  return { title: `Remove ${what}`, changes: [{ path, set: undefined }] };
}
