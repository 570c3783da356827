import * as vscode from "vscode";
import type { Entry } from "../../scene/scene";
import type { BreakpointOptions, SourceRequest } from "../../session/breakpoints/breakpoint";
import type { OpenScene } from "../scenes/open-scene";
import { lineBreakpoints, markerFor, namedBreakpoints } from "./breakpoints";

/** Long enough for VS Code to have moved its own markers after an edit. */
const SETTLE_MS = 200;

function optionsOf({ condition, hitCondition, logMessage }: vscode.Breakpoint): BreakpointOptions {
  return { condition, hitCondition, logMessage };
}

function placeOf({ location }: vscode.SourceBreakpoint): SourceRequest {
  return { line: location.range.start.line, column: location.range.start.character };
}

/**
 * Keeps the editor's breakpoints on their constraints. VS Code's markers follow inserted and deleted lines,
 * but after a reorder, a cut and paste or a rewrite from outside they would be on a neighbour.
 */
export class BreakpointKeeper {
  /** The key of the entry that each marker was put on. */
  private readonly anchors = new WeakMap<vscode.SourceBreakpoint, string>();
  /** Markers whose entries are gone. A paste or an undo brings them back. */
  private orphans: vscode.SourceBreakpoint[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly scene: OpenScene) {
    this.subscriptions = vscode.Disposable.from(
      vscode.debug.onDidChangeBreakpoints(() => this.sync()),
      { dispose: scene.session.events.on(({ type }) => type === "scene" && this.sync()) },
    );
  }

  sync(): void {
    const { session, uri, debugSession } = this.scene;
    const markers = lineBreakpoints(uri);
    for (const marker of markers) {
      const key = this.anchors.get(marker) ?? session.breakpoints.keyAt(placeOf(marker));
      if (key !== null) this.anchors.set(marker, key);
    }
    if (!debugSession) this.share(markers);
    clearTimeout(this.timer);
    if (markers.length + this.orphans.length > 0)
      this.timer = setTimeout(() => this.moveMarkers(), SETTLE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private entryOf(marker: vscode.SourceBreakpoint): Entry | undefined {
    const { revision } = this.scene.session;
    return revision?.scene.source.entries[revision.keys.placeOf(this.anchors.get(marker) ?? "")];
  }

  /** With no debugger to send them, breakpoints still show in the view and stop its play. */
  private share(markers: readonly vscode.SourceBreakpoint[]): void {
    const { breakpoints, document } = this.scene.session;
    breakpoints.setSource(
      markers.flatMap((marker) => {
        const entry = marker.enabled && this.entryOf(marker);
        return entry ? [{ ...optionsOf(marker), ...document.trace(entry.start) }] : [];
      }),
    );
    const named = namedBreakpoints().filter(({ enabled }) => enabled);
    breakpoints.setNamed(named.map((one) => ({ ...optionsOf(one), id: one.functionName })));
  }

  private moveMarkers(): void {
    const { session, uri, loadedDocument: document } = this.scene;
    if (!document || session.revision?.scene.text !== document.getText()) return;
    const strays = lineBreakpoints(uri).filter(
      (marker) =>
        this.anchors.has(marker) && this.anchors.get(marker) !== session.breakpoints.keyAt(placeOf(marker)),
    );
    const homeless = [...strays, ...this.orphans];
    this.orphans = homeless.filter((marker) => !this.entryOf(marker));
    const moved = homeless.flatMap((marker) => {
      const entry = this.entryOf(marker);
      if (!entry) return [];
      const { enabled, condition, hitCondition, logMessage } = marker;
      const location = new vscode.Location(uri, markerFor(document, entry));
      return [new vscode.SourceBreakpoint(location, enabled, condition, hitCondition, logMessage)];
    });
    if (strays.length > 0) vscode.debug.removeBreakpoints(strays);
    if (moved.length > 0) vscode.debug.addBreakpoints(moved);
  }
}
