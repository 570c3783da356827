import type { Sliced } from "../base/slices";
import type { ReadResult, Scene } from "../compile/scene";
import { DEFAULT_HISTORY_BYTES } from "../timeline/keyframes";
import type { Controller } from "./controller";
import type { SceneDocument } from "./document";
import { ItemKeys } from "./item-keys";
import { shareDone } from "./moves";
import { movesAt, placeOf, readPlace, type Place } from "./place";
import { keyedDrags, movesOf, placeDrags, type Drag } from "./recorded-drags";
import { bookmarkOf, ghostOf, replayTo, type Destination, type Revision } from "./revision";
import { Runs, type GuestRun } from "./runs";
import type { Tasks } from "./tasks";

/** Makes a revision of each good text. It is replayed beside the one on show, and replaces that only when it is ready. */
export class Loader {
  private guests: GuestRun[] = [];
  historyBytes = DEFAULT_HISTORY_BYTES;
  /** What has been asked for since the revision on show, and is for the next one to do. */
  private pending: { place?: Place; undone?: boolean; discardsDrags?: boolean } = {};

  constructor(
    private readonly document: SceneDocument,
    private readonly tasks: Tasks,
    private readonly controller: Controller,
  ) {}

  /** The text has changed, and has yet to be compiled. A replay of the one before is of no more use. */
  textChanged(text: string, undone = false): void {
    if (undone) this.pending.undone = true;
    if (text === this.document.text) return;
    this.document.setText(text, null);
    this.tasks.cancel("load");
  }

  textCompiled(text: string, result: ReadResult): void {
    if (result === this.document.result) return;
    this.document.setText(text, result);
    if (result.scene || this.pending.place || this.pending.discardsDrags) this.load();
    else this.tasks.cancel("load");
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
    this.document.revision?.runs.shareHistory(bytes);
  }

  /** Where the run stands, or is about to be brought. Null while it is on its way somewhere else. */
  get place(): Place | null {
    const run = this.controller.runAtRest;
    return this.pending.place ?? (run && placeOf(run));
  }

  /** Replays to the `place` of an earlier session, as soon as there is a good text. Anything else is ignored. */
  returnTo(stored: unknown): void {
    const place = readPlace(stored);
    if (!place) return;
    this.pending.place = place;
    this.load();
  }

  /** Takes back a paused drag, and the frames that it has stepped. */
  cancelDrag(): void {
    const { drags } = this.controller;
    const { origin } = drags;
    drags.letGo();
    this.returnTo(origin);
    // The drag told a debugger that the run was moving, and no release will come to end that.
    if (origin) this.controller.seek(origin.cursor, "view");
  }

  /** Replays to the same moment without the drags that have not been saved. */
  discardDrags(): void {
    this.pending.discardsDrags = true;
    this.load();
  }

  private load(): void {
    const scene = this.document.result?.scene ?? this.document.revision?.scene;
    if (scene) this.controller.load(this.build(scene));
  }

  private *build(scene: Scene): Sliced {
    const { document, controller } = this;
    const previous = document.revision;
    const keys = yield* previous ? previous.keys.nextSliced(scene) : ItemKeys.of(scene);
    yield;
    const { place, undone = false } = this.pending;
    const { inputs, shelved } = placeDrags(this.dragsFor(keys), keys, undone);
    this.guests = this.guests.filter(({ onlyWith = scene.text }) => onlyWith === scene.text);
    const runs = yield* Runs.start(scene, this.guests, inputs);
    runs.shareHistory(this.historyBytes);
    const revision = { number: (previous?.number ?? 0) + 1, scene, keys, runs, shelvedDrags: shelved };

    const bookmark = previous && !place ? (controller.beforeEdit?.bookmark ?? bookmarkOf(previous)) : null;
    const destination = place ?? bookmark;
    const arrived = destination !== null && (yield* this.replay(destination, revision));
    yield* runs.follow();
    const compares = bookmark && arrived && controller.motion !== "playing";
    const ghost = compares ? yield* ghostOf(bookmark, revision) : null;

    if (place) controller.stepSize = place.stepSize;
    this.pending = { undone: undone && scene.text !== document.text };
    controller.adopt(revision, bookmark && { bookmark, ghost });
  }

  /** All the drags that the revision with these keys takes over. */
  private dragsFor(keys: ItemKeys): Drag[] {
    const { pending } = this;
    const { revision } = this.document;
    const replayed = pending.place
      ? keyedDrags(movesAt(pending.place, keys.scene.model), keys)
      : revision && keyedDrags(movesOf(revision.runs.main), revision.keys);
    const drags = [...(revision?.shelvedDrags ?? []), ...(replayed ?? [])];
    return pending.discardsDrags ? drags.filter(({ state }) => state !== "unsaved") : drags;
  }

  /** Returns false if it was cancelled, and the run stays where it had got to. */
  private *replay(destination: Destination, { runs: { main }, keys }: Revision): Sliced<boolean> {
    const arrived = yield* this.tasks.subtask({
      kind: "load",
      label: "replay",
      work: replayTo(destination, main, keys),
      progress: () => ({ title: "Replaying", share: shareDone(main, destination.cursor) }),
    });
    if (!arrived) yield* main.halt();
    return arrived;
  }
}
