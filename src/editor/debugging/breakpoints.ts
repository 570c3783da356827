import * as vscode from "vscode";
import type { Span } from "../../base/splices";
import type { SourceRequest } from "../../session/breakpoints/breakpoint";
import type { Wording } from "../../session/breakpoints/meant-items";
import { rangeOf } from "../documents/text";
import { sameUri } from "../documents/uris";

export function sourceBreakpoints(among = vscode.debug.breakpoints): vscode.SourceBreakpoint[] {
  return among.filter((breakpoint) => breakpoint instanceof vscode.SourceBreakpoint);
}

export function lineBreakpoints(
  uri: vscode.Uri,
  among = vscode.debug.breakpoints,
): vscode.SourceBreakpoint[] {
  return sourceBreakpoints(among).filter(({ location }) => sameUri(location.uri, uri));
}

export function namedBreakpoints(): vscode.FunctionBreakpoint[] {
  return vscode.debug.breakpoints.filter((breakpoint) => breakpoint instanceof vscode.FunctionBreakpoint);
}

export function placeOf({ location }: vscode.SourceBreakpoint): SourceRequest {
  return { line: location.range.start.line, column: location.range.start.character };
}

export function wordingOf(breakpoint: vscode.Breakpoint): Wording {
  const { condition, hitCondition, logMessage } = breakpoint;
  const id = breakpoint instanceof vscode.FunctionBreakpoint ? breakpoint.functionName : undefined;
  return { id, condition, hitCondition, logMessage };
}

/** A breakpoint cannot be changed, only replaced. With no location it is a function breakpoint. */
export function copyOf(
  original: vscode.Breakpoint,
  location?: vscode.Location,
  { id = "", condition, hitCondition, logMessage } = wordingOf(original),
): vscode.Breakpoint {
  const options = [original.enabled, condition, hitCondition, logMessage] as const;
  return location
    ? new vscode.SourceBreakpoint(location, ...options)
    : new vscode.FunctionBreakpoint(id, ...options);
}

function toggle(existing: readonly vscode.Breakpoint[], fresh: vscode.Breakpoint): void {
  if (existing.length > 0) vscode.debug.removeBreakpoints(existing);
  else vscode.debug.addBreakpoints([fresh]);
}

/** The first entry of a line has its breakpoint in the gutter, and a later one has it by column. */
export function markerFor(document: vscode.TextDocument, entry: Span): vscode.Position {
  const start = document.positionAt(entry.start);
  const startsLine = document.lineAt(start).firstNonWhitespaceCharacterIndex === start.character;
  return startsLine ? start.with({ character: 0 }) : start;
}

export function toggleLineBreakpoint(document: vscode.TextDocument, entry: Span): void {
  const owned = rangeOf(document, entry).with(markerFor(document, entry));
  toggle(
    lineBreakpoints(document.uri).filter(({ location }) => owned.contains(location.range.start)),
    new vscode.SourceBreakpoint(new vscode.Location(document.uri, owned.start)),
  );
}

/** What a builder made has no line of its own, so it goes by name among the function breakpoints. */
export function toggleNamedBreakpoint(id: string): void {
  toggle(
    namedBreakpoints().filter(({ functionName }) => functionName === id),
    new vscode.FunctionBreakpoint(id),
  );
}
