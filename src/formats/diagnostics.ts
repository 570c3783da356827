import type { LineIndex } from "../base/lines";
import type { Span, Splice } from "../base/splices";
import { formatCount } from "../math/format";
import { LIMITS } from "../model/limits";

export interface Diagnostic extends Span {
  readonly severity: "error" | "warning" | "hint";
  readonly message: string;
  readonly fixes?: readonly QuickFix[];
}

export interface QuickFix {
  readonly title: string;
  readonly splices: readonly Splice[];
}

export type Severity = Diagnostic["severity"];

/** Collects diagnostics up to a limit, and counts the rest. */
export class Diagnostics {
  private readonly kept: Diagnostic[] = [];
  private readonly counts = { error: 0, warning: 0, hint: 0 };
  private readonly errorStarts = new Set<number>();

  constructor(private readonly mostHints: number = LIMITS.diagnostics) {}

  get errorCount(): number {
    return this.counts.error;
  }

  /** `make` runs only for a diagnostic that is kept, since finding its range takes time. */
  addLazily(severity: Severity, make: () => Omit<Diagnostic, "severity">): void {
    if (++this.counts[severity] <= this.most(severity)) this.kept.push({ severity, ...make() });
  }

  /** A remark on how the text is written. Whatever else is said of an error's place is then its echo. */
  addFirst(
    severity: Severity,
    { start, end }: Span,
    remark: () => Pick<Diagnostic, "message" | "fixes">,
  ): void {
    this.addLazily(severity, () => ({ start, end, ...remark() }));
    if (severity === "error" && this.counts.error <= LIMITS.diagnostics) this.errorStarts.add(start);
  }

  /** As `addFirst`, with a quick fix if there is a `replacement` for the span. */
  addSyntax(severity: Severity, span: Span, message: string, replacement?: string, title?: string): void {
    const fixes = replacement === undefined ? undefined : [replaceFix(span, replacement, title)];
    this.addFirst(severity, span, () => (fixes ? { message, fixes } : { message }));
  }

  /** In the order of the text. */
  list(): Diagnostic[] {
    const echoing = new Set<number>();
    const said = new Set<string>();
    const listed = this.kept.filter(({ severity, start, message }) => {
      // One written key may serve several of a builder's sets of links.
      if (said.has(`${start} ${message}`)) return false;
      said.add(`${start} ${message}`);
      if (severity === "warning" || !this.errorStarts.has(start)) return true;
      return severity === "error" && !echoing.has(start) && echoing.add(start);
    });
    listed.sort((a, b) => a.start - b.start);
    for (const severity of ["error", "warning", "hint"] as const) {
      const more = this.counts[severity] - this.most(severity);
      const last = more > 0 && listed.findLast((diagnostic) => diagnostic.severity === severity);
      if (!last) continue;
      const message = `and ${formatCount(more, `more ${severity}`)}, not shown`;
      listed.push({ severity, start: last.start, end: last.end, message });
    }
    return listed;
  }

  private most(severity: Severity): number {
    return severity === "hint" ? this.mostHints : LIMITS.diagnostics;
  }
}

export function replaceFix({ start, end }: Span, text: string, title?: string): QuickFix {
  return { title: title ?? (text ? `Write ${text}` : "Remove it"), splices: [{ start, end, text }] };
}

/** `file:line:column: severity: text`. */
export function formatDiagnostic(
  file: string,
  lines: LineIndex,
  { start, severity, message }: Diagnostic,
): string {
  const { line, column } = lines.positionAt(start);
  return `${file}:${line + 1}:${column + 1}: ${severity}: ${message}`;
}
