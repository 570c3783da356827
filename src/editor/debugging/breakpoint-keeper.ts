import * as vscode from "vscode";
import type { Entry } from "../../compile/scene";
import { formatCount } from "../../math/format";
import { MeantItems } from "../../session/breakpoints/meant-items";
import type { ItemKeys } from "../../session/item-keys";
import type { Session } from "../../session/session";
import {
  copyOf,
  lineBreakpoints,
  markerFor,
  namedBreakpoints,
  placeOf,
  sourceBreakpoints,
  wordingOf,
} from "./breakpoints";

type Marker = vscode.SourceBreakpoint;

interface MarkedScene {
  readonly uri: vscode.Uri;
  readonly session: Pick<Session, "events" | "revision" | "document" | "breakpoints">;
  readonly debugSession?: vscode.DebugSession;
  readonly inUse: boolean;
  readonly game?: { fileOf(uri: vscode.Uri): string | undefined };
  readonly loadedDocument: vscode.TextDocument | undefined;
}

/** Long enough for VS Code to have moved its own markers after an edit. */
const SETTLE_MS = 200;
/** VS Code drops a deleted file's markers, and does not say why. Its watcher and ours report this close together. */
const DELETION_MS = 1000;
/** More would bury the list of breakpoints. */
const MOST_HEIRS = 200;

/**
 * Keeps the editor's breakpoints on their constraints, and their conditions on the items that they name.
 * VS Code's markers follow inserted and deleted lines, and nothing else.
 */
export class BreakpointKeeper {
  /** The key of the entry that each marker was put on. */
  private readonly anchors = new WeakMap<vscode.Breakpoint, string>();
  private readonly meant = new WeakMap<vscode.Breakpoint, MeantItems>();
  /** Markers whose entries, or whose file, are gone. A paste or an undo brings them back. */
  private orphans: Marker[] = [];
  private removed = { markers: [] as Marker[], at: -Infinity };
  private deletedAt = -Infinity;
  private replacing = false;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly scene: MarkedScene) {
    this.subscriptions = vscode.Disposable.from(
      vscode.debug.onDidChangeBreakpoints(({ removed }) => {
        const markers = lineBreakpoints(scene.uri, removed);
        if (markers.length > 0) this.removed = { markers, at: performance.now() };
        // Remove All Breakpoints means those that are out of sight too.
        if (vscode.debug.breakpoints.length === 0 && !this.replacing) this.orphans = [];
        this.sync();
      }),
      { dispose: scene.session.events.on(({ type }) => type === "scene" && this.sync()) },
    );
  }

  get holdsAny(): boolean {
    return this.orphans.length + lineBreakpoints(this.scene.uri).length > 0;
  }

  sync(): void {
    const { session, uri, debugSession, game } = this.scene;
    // A game's markers are the JavaScript debugger's too, so they are never moved.
    if (game) return debugSession ? undefined : this.shareWithGame(game);
    if (Math.abs(this.removed.at - this.deletedAt) < DELETION_MS)
      this.orphans.push(...this.removed.markers.splice(0));
    const markers = lineBreakpoints(uri);
    for (const marker of markers) {
      const key = this.anchors.get(marker) ?? session.breakpoints.keyAt(placeOf(marker));
      if (key !== null) this.anchors.set(marker, key);
    }
    const keys = session.revision?.keys;
    for (const one of [...markers, ...namedBreakpoints()])
      if (keys) this.meantBy(one).reword(wordingOf(one), keys);
    if (!debugSession) this.share(markers);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), SETTLE_MS);
  }

  fileDeleted(): void {
    this.deletedAt = performance.now();
    this.sync();
  }

  /** A copy of a marker, in the file that the scene has moved to, is on the same item. */
  inherit(copy: vscode.Breakpoint, from: vscode.Breakpoint, key = this.anchors.get(from)): void {
    if (key !== undefined) this.anchors.set(copy, key);
    this.meant.set(copy, this.meantBy(from));
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private meantBy(breakpoint: vscode.Breakpoint): MeantItems {
    const meant = this.meant.get(breakpoint) ?? new MeantItems();
    this.meant.set(breakpoint, meant);
    return meant;
  }

  private entryAt(key = ""): Entry | undefined {
    const { revision } = this.scene.session;
    return revision?.scene.source.entries[revision.keys.placeOf(key)];
  }

  /** With no debugger to send them, breakpoints still show in the view and stop its play. */
  private share(markers: readonly Marker[]): void {
    const { breakpoints, document } = this.scene.session;
    breakpoints.setSource(
      markers.flatMap((marker) => {
        const entry = marker.enabled && this.entryAt(this.anchors.get(marker));
        return entry ? [{ ...wordingOf(marker), ...document.trace(entry.start) }] : [];
      }),
    );
    this.shareNamed();
  }

  private shareWithGame(game: NonNullable<MarkedScene["game"]>): void {
    const { breakpoints } = this.scene.session;
    const markers = sourceBreakpoints().filter(({ enabled }) => enabled);
    breakpoints.setSource([]);
    for (const file of new Set(markers.flatMap(({ location }) => game.fileOf(location.uri) ?? []))) {
      const own = markers.filter(({ location }) => game.fileOf(location.uri) === file);
      breakpoints.setSource(
        own.map((marker) => ({ ...wordingOf(marker), ...placeOf(marker) })),
        file,
      );
    }
    this.shareNamed();
  }

  private shareNamed(): void {
    const named = namedBreakpoints().filter(({ enabled }) => enabled);
    this.scene.session.breakpoints.setNamed(
      named.map((one) => ({ ...wordingOf(one), id: one.functionName })),
    );
  }

  /** Replaces every breakpoint that is not on its item, or that calls an item by an id that it has lost. */
  private settle(): void {
    const { session, uri, inUse, loadedDocument: document } = this.scene;
    if (!document || session.revision?.scene.text !== document.getText()) return;
    const { keys } = session.revision;
    const { anchors } = this;
    const wording = (one: vscode.Breakpoint): string =>
      JSON.stringify(this.meantBy(one).reword(wordingOf(one), keys));
    const misworded = (one: vscode.Breakpoint): boolean => wording(one) !== JSON.stringify(wordingOf(one));
    const renew = (old: vscode.Breakpoint, key?: string): vscode.Breakpoint => {
      const entry = this.entryAt(key);
      const meant = this.meantBy(old);
      const location = entry && new vscode.Location(uri, markerFor(document, entry));
      const copy = copyOf(old, location, meant.reword(wordingOf(old), keys));
      this.inherit(copy, old, key);
      this.meant.set(copy, meant.reworded(keys));
      return copy;
    };

    const markers = lineBreakpoints(uri).filter((marker) => anchors.has(marker));
    const strays = markers.filter(
      (marker) => anchors.get(marker) !== session.breakpoints.keyAt(placeOf(marker)) || misworded(marker),
    );
    // Function breakpoints belong to no file, so a scene that is only being edited leaves them alone.
    const misnamed = inUse ? namedBreakpoints().filter(misworded) : [];
    const renewed = misnamed.map((old) => renew(old));
    const taken = new Set(
      markers.filter((one) => !strays.includes(one)).map((one) => anchors.get(one) + wording(one)),
    );
    const homeless = [...strays, ...this.orphans];
    this.orphans = homeless.filter((marker) => !this.entryAt(anchors.get(marker)));
    for (const marker of homeless) {
      const own = anchors.get(marker) ?? "";
      const homes = this.entryAt(own) ? [own] : strays.includes(marker) ? heirsOf(marker, own, keys) : [];
      for (const key of homes.filter((home) => !taken.has(home + wording(marker)))) {
        taken.add(key + wording(marker));
        renewed.push(renew(marker, key));
      }
    }
    this.replacing = true;
    if (strays.length + misnamed.length > 0) vscode.debug.removeBreakpoints([...strays, ...misnamed]);
    if (renewed.length > 0) vscode.debug.addBreakpoints(renewed);
    this.replacing = false;
  }
}

/** The keys of the constraints that a builder has been written out as. Says what its breakpoint cannot keep. */
function heirsOf({ hitCondition }: Marker, builder: string, keys: ItemKeys): string[] {
  const heirs = keys.scene.source.entries
    .flatMap(({ sort }, place) => (sort === "constraint" ? keys.keyOfEntry(place) : []))
    .filter((key) => key.startsWith(`${builder}/`));
  const which = heirs.length > MOST_HEIRS ? `the first ${MOST_HEIRS}` : "each";
  if (heirs.length > (hitCondition ? 1 : MOST_HEIRS))
    void vscode.window.showInformationMessage(
      `The builder's breakpoint is now on ${which} of its ${formatCount(heirs.length, "constraint")}.` +
        (hitCondition ? " Each counts its own hits." : ""),
    );
  return heirs.slice(0, MOST_HEIRS);
}
