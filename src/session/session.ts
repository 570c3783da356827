import { messageOf } from "../base/errors";
import type { HostMessage, Notice, Status, Transport, ViewMessage } from "../protocol";
import type { RunState } from "../solver/run-source";
import { Breakpoints } from "./breakpoints/breakpoints";
import { Controller } from "./controller";
import { SceneDocument } from "./document";
import { Editing } from "./editing";
import { Emitter, type SessionEvent } from "./events";
import { Explaining } from "./explain";
import type { SessionHost } from "./host";
import type { Revision } from "./revision";
import { Selector } from "./selector";
import { Tasks } from "./tasks";
import { ViewLink, type Send } from "./view-link";

export interface AttachedView {
  receive(message: ViewMessage): void;
  detach(): void;
}

/** One open scene. The debug adapter and the view are two faces of it, so they cannot disagree. */
export class Session {
  readonly events = new Emitter<SessionEvent>();
  readonly tasks: Tasks;
  readonly document: SceneDocument;
  readonly controller = new Controller(this);
  readonly breakpoints = new Breakpoints(this);
  readonly selector = new Selector(this);
  readonly editing = new Editing(this);
  readonly explaining: Explaining;

  private readonly views = new Set<ViewLink>();
  private notice: Notice | null = null;
  private progress: Status["progress"] = null;

  constructor(
    /** Without its folder. It changes when the file is renamed. */
    public fileName: string,
    readonly host: SessionHost = {},
  ) {
    this.document = new SceneDocument(this);
    this.explaining = new Explaining(this, host.runJob);
    this.tasks = new Tasks(
      {
        progress: (progress): void => {
          if (!progress && !this.progress) return;
          this.progress = progress;
          this.events.emit({ type: "status" });
        },
        failed: (task, error): void => {
          const notice = this.reportFailure(error);
          if (task.kind === "move" || task.kind === "play") this.controller.abandon(notice);
        },
      },
      host.yieldToHost,
    );
  }

  /** The last good text and its runs. Null until there has been one. */
  get revision(): Revision | null {
    return this.document.revision;
  }

  /** The scene's own solver, unless it is on its way somewhere. */
  get solver(): RunState | null {
    return this.controller.atRest ? (this.revision?.runs.main.solver ?? null) : null;
  }

  get hasView(): boolean {
    return this.views.size > 0;
  }

  /** Whether some view could take a snapshot now. */
  get viewIsWaiting(): boolean {
    return [...this.views].some((view) => view.waiting);
  }

  get viewIsBehind(): boolean {
    return [...this.views].some((view) => view.behind);
  }

  /** Whether a preview would do for every view. */
  get previewWillDo(): boolean {
    return [...this.views].every((view) => view.previewWillDo);
  }

  get status(): Status {
    const { controller, document, progress } = this;
    const notice = this.notice ?? this.revision?.runs.caveat ?? null;
    return { playing: controller.playing, speed: controller.speed, stale: document.stale, progress, notice };
  }

  /** Resolves when the newest text has been read and replayed, and every step, seek and snapshot is done. */
  settled(): Promise<void> {
    return this.tasks.finished("load", "move", "snapshot");
  }

  setNotice(notice: Notice | null): void {
    this.notice = notice;
    this.events.emit({ type: "status" });
  }

  /** For a fault of our own, or of the host's: the user gets one sentence and the log gets the rest. */
  reportFailure(error: unknown): Notice {
    this.host.logError?.(error);
    const text = `That failed: ${messageOf(error)}`;
    this.setNotice({ tone: "problem", text });
    return { tone: "problem", text };
  }

  setSpeed(speed: number | null): void {
    this.controller.speed = speed !== null && speed > 0 ? speed : null;
    this.events.emit({ type: "status" });
  }

  /** A new revision has come: all that holds a key finds its item again. */
  adopt(): void {
    this.controller.atRest = this.controller.measured = true;
    this.controller.lastStop = null;
    this.breakpoints.rebind();
    this.setNotice(null);
    this.events.emit({ type: "scene" });
  }

  attachView(post: Send): AttachedView {
    const link = new ViewLink(this, post);
    this.views.add(link);
    return {
      receive: (message) => link.receive(message),
      detach: (): void => {
        link.dispose();
        this.views.delete(link);
        if (this.controller.playsForView && !this.hasView) this.controller.pause("view");
      },
    };
  }

  /** For a view in the same page. */
  transport(): Transport {
    const listeners = new Emitter<HostMessage>();
    // As across postMessage, a message never arrives in the middle of the sender's work.
    const view = this.attachView((message) => queueMicrotask(() => listeners.emit(message)));
    return {
      send: (message) => queueMicrotask(() => view.receive(message)),
      listen: (listener) => void listeners.on(listener),
    };
  }

  /** Sends a message to every view that has loaded. */
  post(message: HostMessage): void {
    for (const view of this.views) view.post(message);
  }

  dispose(): void {
    this.tasks.drop(() => true);
    this.explaining.dispose();
    for (const view of this.views) view.dispose();
    this.views.clear();
  }
}
