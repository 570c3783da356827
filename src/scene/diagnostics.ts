import { formatCount } from "../math/format";
import { LIMITS } from "./limits";
import type { Diagnostic, Span } from "./scene";

export type Severity = Diagnostic["severity"];

/** Collects diagnostics up to a limit, and counts the rest. */
export class Diagnostics {
  private readonly kept: Diagnostic[] = [];
  private readonly counts = { error: 0, warning: 0, hint: 0 };
  private readonly errorStarts = new Set<number>();

  get errorCount(): number {
    return this.counts.error;
  }

  /** `make` runs only for a diagnostic that is kept, since finding its range takes time. */
  addLazily(severity: Severity, make: () => Omit<Diagnostic, "severity">): void {
    if (++this.counts[severity] <= LIMITS.diagnostics) this.kept.push({ severity, ...make() });
  }

  /** A mistake in how the text is written. Whatever else is then said of the same place is its echo. */
  addSyntax(severity: Severity, span: Span, message: string, replacement?: string, title?: string): void {
    this.addLazily(severity, () => {
      const { start, end } = span;
      const splices = [{ start, end, text: replacement ?? "" }];
      const fixes = [{ title: title ?? (replacement ? `Write ${replacement}` : "Remove it"), splices }];
      return { start, end, message, ...(replacement !== undefined && { fixes }) };
    });
    if (severity === "error" && this.counts.error <= LIMITS.diagnostics) this.errorStarts.add(span.start);
  }

  /** In the order of the text. */
  list(): Diagnostic[] {
    const echoing = new Set<number>();
    const listed = this.kept.filter(({ severity, start }) => {
      if (severity === "warning" || !this.errorStarts.has(start)) return true;
      return severity === "error" && !echoing.has(start) && echoing.add(start);
    });
    listed.sort((a, b) => a.start - b.start);
    for (const severity of ["error", "warning", "hint"] as const) {
      const more = this.counts[severity] - LIMITS.diagnostics;
      const last = more > 0 && listed.findLast((diagnostic) => diagnostic.severity === severity);
      if (!last) continue;
      const message = `and ${formatCount(more, `more ${severity}`)}, not shown`;
      listed.push({ severity, start: last.start, end: last.end, message });
    }
    return listed;
  }
}
