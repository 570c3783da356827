import * as vscode from "vscode";
import type { Span } from "../../scene/scene";
import type { BreakpointOptions } from "../../session/breakpoints/breakpoint";
import type { Session } from "../../session/session";
import { rangeOf } from "../documents/text";
import { sameUri } from "../documents/uris";

function lineBreakpoints(uri: vscode.Uri): vscode.SourceBreakpoint[] {
  return vscode.debug.breakpoints
    .filter((breakpoint) => breakpoint instanceof vscode.SourceBreakpoint)
    .filter(({ location }) => sameUri(location.uri, uri));
}

function namedBreakpoints(): vscode.FunctionBreakpoint[] {
  return vscode.debug.breakpoints.filter((breakpoint) => breakpoint instanceof vscode.FunctionBreakpoint);
}

function optionsOf({ condition, hitCondition, logMessage }: vscode.Breakpoint): BreakpointOptions {
  return { condition, hitCondition, logMessage };
}

/** Gives a session the editor's breakpoints. */
export function shareBreakpoints(uri: vscode.Uri, { breakpoints }: Session): void {
  const enabled = ({ enabled }: vscode.Breakpoint): boolean => enabled;
  breakpoints.setSource(
    lineBreakpoints(uri)
      .filter(enabled)
      .map((breakpoint) => {
        const { line, character } = breakpoint.location.range.start;
        return { ...optionsOf(breakpoint), line, column: character };
      }),
  );
  breakpoints.setNamed(
    namedBreakpoints()
      .filter(enabled)
      .map((breakpoint) => ({ ...optionsOf(breakpoint), id: breakpoint.functionName })),
  );
}

function toggle(existing: readonly vscode.Breakpoint[], fresh: vscode.Breakpoint): void {
  if (existing.length > 0) vscode.debug.removeBreakpoints(existing);
  else vscode.debug.addBreakpoints([fresh]);
}

/** The first entry of a line gets a breakpoint in the gutter, and a later one gets it by column. */
export function toggleLineBreakpoint(document: vscode.TextDocument, entry: Span): void {
  const range = rangeOf(document, entry);
  const startsLine = document.lineAt(range.start).firstNonWhitespaceCharacterIndex === range.start.character;
  const owned = startsLine ? range.with(range.start.with({ character: 0 })) : range;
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
