import type { LineIndex } from "./lines";
import type { Diagnostic } from "./scene";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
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
