import { LineIndex, type LineColumn } from "../base/lines";
import type { ReadResult, Scene } from "../compile/scene";
import type { Diagnostic } from "../formats/diagnostics";
import type { Ghost, Status } from "../protocol";
import { tickOf } from "../timeline/boundaries";
import { DEFAULT_HISTORY_BYTES } from "../timeline/keyframes";
import type { Run } from "../timeline/run";
import { ItemKeys } from "./item-keys";
import { movesAt, placeOf, readPlace, type Place } from "./place";
import { keyedDrags, movesOf, placeDrags, type Drag } from "./recorded-drags";
import { bookmarkOf, ghostOf, replayTo, type Bookmark, type Destination, type Revision } from "./revision";
import { Runs, type GuestRun } from "./runs";
import type { Session } from "./session";
import type { Work } from "./tasks";
import { traceOffset } from "./trace-offset";

/** Follows a scene's text. Each good one is replayed aside, and replaces the last only when it is ready. */
export class SceneDocument {
  /** The newest text, good or not. */
  text = "";
  /** The newest text's reading, once it is done. */
  result: ReadResult | null = null;
  revision: Revision | null = null;
  stale: Status["stale"] = null;
  ghost: Ghost | null = null;

  private readonly readers: ((result: ReadResult) => void)[] = [];
  private index?: { text: string; lines: LineIndex };
  private guests: GuestRun[] = [];
  private historyBytes = DEFAULT_HISTORY_BYTES;
  private bookmark: Bookmark | null = null;
  private replaying: { run: Run; to: number; cutShort: boolean } | null = null;
  /** What has been asked for since the revision on show, and is for the next one to do. */
  private pending: { place?: Place; undone?: boolean; discardsDrags?: boolean } = {};

  constructor(private readonly session: Session) {}

  get errors(): readonly Diagnostic[] {
    return this.result?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
  }

  /** The text has changed, and its reading is to come. A replay of the one before is of no more use. */
  textChanged(text: string, undone = false): void {
    if (undone) this.pending.undone = true;
    if (text === this.text) return;
    [this.text, this.result] = [text, null];
    this.dropLoad();
  }

  textCompiled(text: string, result: ReadResult): void {
    if (result === this.result) return;
    [this.text, this.result] = [text, result];
    const { errors } = this;
    const line = (): number => this.positionAt(errors[0].start).line + 1;
    this.stale =
      errors.length > 0 ? { message: errors[0].message, line: line(), errors: errors.length } : null;
    for (const resolve of this.readers.splice(0)) resolve(result);
    this.session.events.emit({ type: "status" });
    if (result.scene || this.pending.place || this.pending.discardsDrags) this.load();
    else this.dropLoad();
  }

  /** The newest text's reading, once it is there. */
  compiled(): Promise<ReadResult> {
    return this.result ? Promise.resolve(this.result) : new Promise((resolve) => this.readers.push(resolve));
  }

  /** Of the newest text. */
  get lines(): LineIndex {
    if (this.index?.text !== this.text) this.index = { text: this.text, lines: new LineIndex(this.text) };
    return this.index.lines;
  }

  positionAt(offset: number): LineColumn {
    return this.lines.positionAt(offset);
  }

  /** Where an offset of the revision's text is now. If its line is gone, it stays where it was. */
  trace(offset: number): LineColumn {
    const good = this.revision?.scene.text ?? this.text;
    if (good === this.text) return this.positionAt(offset);
    const traced = traceOffset(good, this.text, offset);
    return traced === null ? new LineIndex(good).positionAt(offset) : this.positionAt(traced);
  }

  addRun(guest: GuestRun): void {
    this.guests = [...this.guests.filter(({ id }) => id !== guest.id), guest];
    this.load();
  }

  removeRun(id: string): void {
    this.guests = this.guests.filter((guest) => guest.id !== id);
    this.load();
  }

  setHistoryBytes(bytes: number): void {
    this.historyBytes = bytes;
    this.revision?.runs.shareHistory(bytes);
  }

  /** Where the run stands, or is about to be brought. Null while it is on its way somewhere else. */
  get place(): Place | null {
    const { revision, pending, session } = this;
    return pending.place ?? (revision && session.controller.atRest ? placeOf(revision.runs.main) : null);
  }

  /** Replays to the `place` of an earlier session, as soon as there is a good text. Anything else is ignored. */
  returnTo(stored: unknown): void {
    const place = readPlace(stored);
    if (!place) return;
    this.pending.place = place;
    this.load();
  }

  /** Replays to the same moment without the drags that have not been saved. */
  discardDrags(): void {
    this.pending.discardsDrags = true;
    this.load();
  }

  /** The user has moved on. */
  forgetBookmark(): void {
    this.bookmark = null;
    this.ghost = null;
  }

  /** Ends a replay where it is. Returns whether there was one. */
  cutReplayShort(): boolean {
    if (this.replaying) this.replaying.cutShort = true;
    return this.replaying !== null;
  }

  private dropLoad(): void {
    this.replaying = null;
    this.session.tasks.drop(({ kind }) => kind === "load");
  }

  private load(): void {
    const scene = this.result?.scene ?? this.revision?.scene;
    if (!scene) return;
    this.dropLoad();
    const progress = (): { title: string; share: number } => ({
      title: "Replaying",
      share: this.replaying ? Math.min(1, this.replaying.run.tick / Math.max(1, this.replaying.to)) : 0,
    });
    this.session.controller.interruptPlay({ kind: "load", work: this.replace(scene), progress });
  }

  private *replace(scene: Scene): Work {
    const { revision: previous, session } = this;
    const keys = yield* previous ? previous.keys.nextSliced(scene) : ItemKeys.of(scene);
    yield;
    const { place, undone = false } = this.pending;
    const { inputs, shelved } = placeDrags(this.dragsFor(keys), keys, undone);
    const runs = yield* Runs.start(scene, this.guests, inputs);
    runs.shareHistory(this.historyBytes);
    const revision = { number: (previous?.number ?? 0) + 1, scene, keys, runs, shelvedDrags: shelved };

    const bookmark = previous && !place ? (this.bookmark ??= bookmarkOf(previous)) : null;
    const destination = place ?? bookmark;
    const arrived = destination !== null && (yield* this.replay(destination, revision));
    yield* runs.follow();
    this.ghost =
      bookmark && arrived && !session.controller.playing ? yield* ghostOf(bookmark, revision) : null;

    if (place) [this.bookmark, session.controller.stepSize] = [null, place.stepSize];
    [this.revision, this.pending] = [revision, { undone: undone && scene.text !== this.text }];
    session.controller.drags.letGo();
    session.adopt();
    session.events.emit({ type: "shown", cause: previous ? "edit" : "load" });
  }

  /** All the drags that the revision with these keys takes over. */
  private dragsFor(keys: ItemKeys): Drag[] {
    const { revision, pending } = this;
    const replayed = pending.place
      ? keyedDrags(movesAt(pending.place, keys.scene.model), keys)
      : revision && keyedDrags(movesOf(revision.runs.main), revision.keys);
    const drags = [...(revision?.shelvedDrags ?? []), ...(replayed ?? [])];
    return pending.discardsDrags ? drags.filter(({ state }) => state !== "unsaved") : drags;
  }

  /** Returns false if it was cut short. */
  private *replay(
    destination: Destination,
    { runs: { main }, keys }: Revision,
  ): Generator<void, boolean, void> {
    const replaying = { run: main, to: tickOf(main.solver, destination.cursor), cutShort: false };
    this.replaying = replaying;
    const journey = replayTo(destination, main, keys);
    while (!replaying.cutShort && !journey.next().done) yield;
    this.replaying = null;
    if (replaying.cutShort) yield* main.seek(main.cursor);
    return !replaying.cutShort;
  }
}
