import { messageOf } from "../base/errors";
import type { HostMessage, Notice, Status, Transport, ViewMessage } from "../protocol";
import type { RunState } from "../solver/run-source";
import { Breakpoints } from "./breakpoints/breakpoints";
import { Controller } from "./controller";
import { SceneDocument } from "./document";
import { Editing } from "./editing";
import { Emitter, type Notify, type SessionEvent } from "./events";
import { Explaining } from "./explain";
import { Fixing } from "./fixing";
import { Forecaster } from "./forecaster";
import { Games } from "./games";
import type { SessionHost } from "./host";
import { Loader } from "./loader";
import { ModeFinder } from "./mode-finder";
import type { Revision } from "./revision";
import { Selector } from "./selector";
import { Snapshots } from "./snapshot/snapshot";
import { Tasks, type Task } from "./tasks";
import { ViewLink, Views, type Send } from "./view-link";

export interface AttachedView {
  receive(message: ViewMessage): void;
  detach(): void;
}

/**
 * One open scene. The debug adapter and the view are two faces of it, so they cannot disagree.
 * It makes its parts, each from those before it, and hands them the view's messages. No part knows the session.
 */
export class Session {
  readonly events = new Emitter<SessionEvent>();
  readonly views = new Views();
  readonly tasks: Tasks;
  readonly document: SceneDocument;
  readonly breakpoints: Breakpoints;
  readonly controller: Controller;
  readonly loader: Loader;
  readonly games: Games;
  readonly selector: Selector;
  readonly snapshots: Snapshots;
  readonly editing: Editing;
  readonly explaining: Explaining;

  private readonly modeFinder: ModeFinder;
  private notice: Notice | null = null;
  private progress: Status["progress"] = null;

  constructor(
    fileName: string,
    readonly host: SessionHost = {},
  ) {
    const { events, views, setNotice } = this;
    const failed = (task: Task, error: unknown): void =>
      this.controller.abandon(task, this.reportFailure(error));
    const tasks = (this.tasks = new Tasks({ progress: this.setProgress, failed }, host.yieldToHost));
    const document = (this.document = new SceneDocument(fileName, events));
    this.breakpoints = new Breakpoints(document, events, host);
    const inspected = (): number => this.selector.inspected;
    this.controller = new Controller(document, tasks, this.breakpoints, views, events, setNotice, inspected);
    this.loader = new Loader(document, tasks, this.controller);
    this.games = new Games(document, this.loader, events, host);
    this.selector = new Selector(document, tasks, this.controller, views, events, host);
    const forecaster = new Forecaster(document, tasks, this.controller, views, events);
    this.modeFinder = new ModeFinder(document, tasks);
    this.snapshots = new Snapshots(
      document,
      this.controller,
      this.selector,
      forecaster,
      this.breakpoints,
      host,
    );
    this.editing = new Editing(document, this.controller, setNotice, host);
    const fixing = new Fixing(
      document,
      this.editing,
      this.loader,
      this.controller,
      setNotice,
      this.games,
      host,
    );
    this.explaining = new Explaining(document, fixing, views, events, host);
  }

  get fileName(): string {
    return this.document.fileName;
  }

  /** The last good text and its runs. Null until there has been one. */
  get revision(): Revision | null {
    return this.document.revision;
  }

  /** The main run as it stands, unless it is on its way somewhere. */
  get state(): RunState | null {
    return this.controller.runAtRest?.source ?? null;
  }

  get status(): Status {
    const { motion, speed } = this.controller;
    const notice = this.notice ?? this.revision?.runs.caveat ?? null;
    const { stale, gameLines } = this.document;
    const { fault } = this.games;
    const { file, line = 1 } = fault ? gameLines.ofSaved(fault) : {};
    return {
      playing: motion === "playing",
      speed,
      stale: stale && fault ? { ...stale, message: fault.message, file, line } : stale,
      progress: this.progress,
      notice,
    };
  }

  settled(): Promise<void> {
    return this.controller.settled();
  }

  readonly setNotice: Notify = (notice) => {
    this.notice = notice;
    this.events.emit({ type: "status" });
  };

  /** For a fault of our own, or of the host's: the user gets one sentence and the log gets the rest. */
  reportFailure(error: unknown): Notice {
    this.host.logError?.(error);
    const notice: Notice = { tone: "problem", text: `That failed: ${messageOf(error)}` };
    this.setNotice(notice);
    return notice;
  }

  revealError(): void {
    const { document, games, host } = this;
    if (games.fault) host.revealSite?.(document.gameLines.ofSaved(games.fault), true);
    else if (document.errors[0]) host.reveal?.(document.errors[0]);
  }

  attachView(send: Send): AttachedView {
    const { views, controller } = this;
    const link = new ViewLink(this.document, this.tasks, controller, this.snapshots, send);
    views.links.add(link);
    const stopListening = this.events.on((event) => {
      if (event.type === "shown") link.show(event.cause);
      if (event.type === "breakpoints") link.breakpointsChanged();
      if (event.type === "status") link.post({ type: "status", status: this.status });
    });
    return {
      receive: (message) =>
        void this.answer(message, link)?.catch((error: unknown) => this.reportFailure(error)),
      detach: (): void => {
        stopListening();
        this.modeFinder.ask(link, null);
        link.close();
        views.links.delete(link);
        if (!views.present) controller.viewsClosed();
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

  dispose(): void {
    this.tasks.cancel("load", "move", "play", "background", "snapshot", "idle");
    this.explaining.dispose();
    this.games.dispose();
    for (const link of this.views.links) link.close();
    this.views.links.clear();
  }

  private readonly setProgress = (progress: Status["progress"]): void => {
    if (!progress && !this.progress) return;
    this.progress = progress;
    this.events.emit({ type: "status" });
  };

  private answer(message: ViewMessage, link: ViewLink): Promise<unknown> | void {
    const { document, controller, loader, editing, host } = this;
    const late = "revision" in message && message.revision !== this.revision?.number;
    // The indices of a late message are of a text that has been replaced. An edit can tell whether it has any.
    if (late && message.type !== "edit") return;
    switch (message.type) {
      case "ready":
        link.loaded();
        link.post({ type: "status", status: this.status });
        return this.events.emit({ type: "viewReady" });
      case "drawn":
        return link.drawn();
      case "step":
        return controller.step(message.size ?? controller.stepSize, "view");
      case "stepBack":
        return controller.stepBack("view");
      case "play":
        return controller.continue(message.reverse ?? false, "view");
      case "pause":
        return controller.pause("view");
      case "restart":
        return controller.restart("view");
      case "speed":
        controller.speed = message.speed !== null && message.speed > 0 ? message.speed : null;
        return this.events.emit({ type: "status" });
      case "scrub":
        return controller.scrub(message.to, message.released, "view");
      case "seek":
        return message.run
          ? controller.seekIn(message.run, message.cursor, message.before)
          : controller.seek(message.cursor, "view", message.before);
      case "carry":
        return controller.drag(message.node, message.to, message.steps);
      case "cancelCarry":
        return loader.cancelDrag();
      case "discardDrags":
        return loader.discardDrags();
      case "select":
        return this.selector.selectAndReveal(message.item, message.run);
      case "inspect":
        return this.selector.inspect(message.run);
      case "modes":
        return this.modeFinder.ask(link, message.question);
      case "present":
        return;
      case "toggleBreakpoint":
        return this.breakpoints.toggle(message.item);
      case "edit":
        if (message.edit.type === "addPlot") link.post({ type: "showTab", tab: "plots" });
        return editing.apply(message.edit, message.revision);
      case "saveDrags":
        return editing.saveDrags();
      case "saveMoment":
        return editing.saveMoment();
      case "removeRun":
        return this.removeRun(message.run);
      case "revealError":
        return this.revealError();
      case "export":
        return host.exportHandout?.(message.format);
      case "savePicture":
        return host.save?.(`${document.stem}-${message.name}.${message.format}`, message.bytes);
      default:
        return this.explaining.receive(message);
    }
  }

  private removeRun(place: number): Promise<unknown> | void {
    const { revision } = this;
    const source = revision?.runs.compared[place - 1]?.key;
    if (typeof source === "string") return void (this.games.remove(source) || this.loader.removeRun(source));
    if (revision && source !== undefined)
      return this.editing.apply({ type: "compare", variants: revision.scene.compare.toSpliced(source, 1) });
  }
}
