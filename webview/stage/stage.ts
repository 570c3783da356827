import type { AnyItem, Status, ViewMessage } from "../../src/protocol";
import { html, setAttribute, setText, uniqueId } from "../dom";
import type { ViewData } from "../view-data";
import { VIEWPOINTS, type Viewpoint } from "./camera";
import { describeScene } from "./describe";
import type { Colouring, Overlay } from "./draw-input";
import type { Rect } from "./geometry/plane";
import { Buttons } from "./input/buttons";
import { inspect } from "./input/commands";
import { Hint } from "./input/hint";
import { rewind, undoRewind, type InputContext } from "./input/input-context";
import { keyboardHelp, listenToKeyboard } from "./input/keyboard";
import { zoomBy } from "./input/navigation";
import { NodeDrag } from "./input/node-drag";
import { listenToPointer } from "./input/pointer";
import { Tooltip } from "./input/tooltip";
import { WhyLinks } from "./input/why-links";
import { sameItem } from "./item-menu";
import type { Arrangement } from "./layout";
import { RenderScheduler } from "./render-scheduler";
import { StageState } from "./stage-state";
import "./stage.css";
import { watchPalette } from "./palette";
import { restoreStage, saveStage } from "./saved-stage";
import { Surface } from "./surface";

export interface StageOptions {
  send(message: ViewMessage): void;
  /** The user asks why the inspected run is stretched. */
  onWhy?(): void;
  /** `savedState()` has changed. */
  onViewChange?(): void;
}

const TALL = 0.4;
/** Under this height, compared runs cannot spare a row for the switches. */
const LOW = 330;

/** The drawing of the scene. It fills its container, which must have a height of its own. */
export class Stage {
  private readonly state = new StageState();
  private readonly surface = new Surface();
  private readonly scheduler = new RenderScheduler(this.state, this.surface, (moving) =>
    this.afterDrawing(moving),
  );
  private readonly tooltip = new Tooltip(this.state);
  private readonly hint = new Hint(() => this.leaveStart());
  private readonly whyLinks = new WhyLinks((run) => {
    inspect(this.input, run);
    this.options.onWhy?.();
  });
  private readonly voice = html("div", { class: "spoken", "aria-live": "polite" });
  private readonly buttons: Buttons;
  private readonly input: InputContext;
  private readonly root: HTMLElement;
  private stored: unknown;
  private readonly help = html("div", { id: uniqueId(), hidden: true });

  constructor(
    container: HTMLElement,
    private readonly options: StageOptions,
  ) {
    const { help } = this;
    const element = html(
      "div",
      {
        class: "stage-view",
        tabindex: 0,
        role: "application",
        "aria-roledescription": "stage",
        "aria-label": "Scene",
        "aria-describedby": help.id,
      },
      this.surface.element,
    );
    this.input = this.createInputContext(element);
    this.buttons = new Buttons({
      zoom: (factor) => zoomBy(this.input, factor),
      setViewpoint: (viewpoint) => this.setViewpoint(viewpoint),
      setArrangement: (arrangement) => this.setArrangement(arrangement),
      setColouring: (colouring) => this.setColouring(colouring),
    });
    this.root = html(
      "div",
      { class: "stage-root" },
      element,
      this.whyLinks.element,
      this.buttons.element,
      this.hint.element,
      this.tooltip.element,
      help,
      this.voice,
    );
    container.append(this.root);

    const nodeDrag = new NodeDrag(this.input);
    listenToKeyboard(this.input, nodeDrag, this.tooltip);
    listenToPointer(this.input, nodeDrag, this.tooltip);
    const sizes = new ResizeObserver(() => this.resize());
    for (const watched of [this.root, this.buttons.zoom, this.buttons.switches]) sizes.observe(watched);
    watchPalette((palette) => {
      this.surface.setPalette(palette);
      this.scheduler.drawNow();
    });
  }

  /** Draws before it returns. The numbers of a `rough` one are never printed. */
  show({ scene, snapshot, errorScale }: ViewData, rough = false): void {
    const { state, scheduler } = this;
    this.surface.setErrorScale(errorScale);
    if (state.scene?.revision !== scene.revision) state.overlay = null;
    const first = state.scene === null;
    const moved =
      state.runFrames[0]?.buffers.pose.length === snapshot.runs[0].pose.length && snapshot.cause === "step";
    state.present(scene, snapshot);
    if (!rough) state.printable = snapshot;
    if (first) restoreStage(state, this.stored);
    this.buttons.update(state);
    setAttribute(this.input.element, "aria-label", describeScene(state.runFrames));
    setText(this.help, keyboardHelp(!scene.runs[0].engine));
    if (first) this.resize();
    else if (moved) scheduler.drawTweened();
    else if (snapshot.cause === "seek" && !state.scrubbing) scheduler.drawTweened("camera");
    else scheduler.drawNow();
    // In play, things slip out from under a pointer that has not moved.
    if (snapshot.cause === "play") this.tooltip.close();
    else this.tooltip.refresh();
  }

  setStatus({ playing, stale }: Status): void {
    this.root.toggleAttribute("data-stale", stale !== null);
    if (playing === this.state.playing) return;
    this.state.playing = playing;
    this.scheduler.drawSoon();
  }

  /** Whether the scene is so much higher than wide that panels had better stand beside it. */
  get isTall(): boolean {
    const { framing, runFrames } = this.state;
    return runFrames.length === 1 && framing.aspect() < TALL;
  }

  focus(): void {
    this.input.element.toggleAttribute("data-pressed", true);
    this.input.element.focus({ preventScroll: true });
  }

  setScrubbing(scrubbing: boolean): void {
    this.state.scrubbing = scrubbing;
  }

  /** A new revision clears it. */
  setOverlay(overlay: Overlay | null): void {
    const { state } = this;
    if (overlay === state.overlay || state.runFrames.length === 0) return;
    state.overlay = overlay;
    state.framing.follow(state.framingTarget(), state.playing || overlay ? "play" : "step");
    this.scheduler.drawTweened();
  }

  /** Unless another has taken its place. */
  removeOverlay(overlay: Overlay): void {
    if (overlay === this.state.overlay) this.setOverlay(null);
  }

  /** An item of the run at this place, by default the inspected one. */
  setHover(pointed: AnyItem | null, place = this.state.inspected): void {
    const item = pointed && this.state.toInspected(pointed, place);
    if (sameItem(item, this.state.hover)) return;
    this.state.hover = item;
    this.scheduler.drawSoon();
  }

  setViewpoint(viewpoint: Viewpoint): void {
    if (this.state.runFrames[0]?.topology.dimension !== 3) return;
    this.state.framing.fit(this.state.framingTarget(), VIEWPOINTS[viewpoint]);
    this.scheduler.drawTweened();
    this.viewChanged();
  }

  /** By default, the other one. */
  setColouring(colouring: Colouring = this.state.colouring === "error" ? "order" : "error"): void {
    this.state.chosenColouring = colouring;
    this.scheduler.drawNow();
    this.viewChanged();
  }

  setArrangement(arrangement: Arrangement): void {
    this.state.arrangement = arrangement;
    this.state.framing.manual = null;
    this.scheduler.drawNow();
    this.viewChanged();
  }

  /** Frames the scene as it is now, and follows it from then on. */
  fit(): void {
    if (this.state.runFrames.length === 0) return;
    this.state.framing.fit(this.state.framingTarget());
    this.scheduler.drawTweened();
    this.viewChanged();
  }

  /** Shows the start, for an edit of it, and offers the way back. */
  rewind(): void {
    rewind(this.input);
  }

  savedState(): unknown {
    return this.state.scene ? saveStage(this.state) : this.stored;
  }

  /** Takes effect with the first scene. */
  restore(stored: unknown): void {
    this.stored = stored;
  }

  /** What an export draws afresh. */
  get shown(): { state: StageState; pane: Rect; width: number; height: number } {
    const { state, scheduler } = this;
    return { state, pane: scheduler.layout().panes[0], width: scheduler.width, height: scheduler.height };
  }

  private leaveStart(): void {
    undoRewind(this.input);
    // The link that has the focus is about to go.
    this.input.element.focus({ preventScroll: true });
  }

  private resize(): void {
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = this.buttons.zoom;
    this.surface.reserved = [{ x, y, width, height }];
    const { offsetWidth, offsetHeight } = this.buttons.switches;
    const isLow = this.state.runFrames.length > 1 && this.root.clientHeight < LOW;
    const floats = this.root.toggleAttribute(
      "data-floating",
      isLow || this.root.closest("[data-mode=present]") !== null,
    );
    this.state.switches = [offsetWidth && !floats ? offsetWidth + 8 : 0, offsetHeight + 4];
    // A camera that was turned by hand is framed afresh.
    const { framing, runFrames, playing } = this.state;
    if (runFrames.length > 0 && !playing) framing.follow(this.state.framingTarget(), "step");
    this.scheduler.width = this.root.clientWidth;
    this.scheduler.height = this.root.clientHeight;
    this.scheduler.drawNow();
  }

  private afterDrawing(moving: boolean): void {
    this.hint.update(this.state);
    this.whyLinks.update(this.surface.composition?.whys ?? []);
    this.root.toggleAttribute("data-moving", moving);
    this.root.toggleAttribute("data-linking", this.state.linking !== null);
  }

  private viewChanged(): void {
    this.tooltip.close();
    if (this.state.runFrames.length > 0) this.buttons.update(this.state);
    this.options.onViewChange?.();
  }

  private createInputContext(element: HTMLElement): InputContext {
    const { state, scheduler, options } = this;
    const moved = (): void => {
      scheduler.stop();
      scheduler.drawSoon();
      this.viewChanged();
    };
    return {
      element,
      state,
      scheduler,
      runs: () => this.surface.composition?.runs ?? [],
      send: (message) => {
        if (message.type === "edit") state.framing.held = scheduler.viewport().camera;
        options.send(message);
      },
      hover: (item) => this.setHover(item),
      setCamera: (camera) => {
        state.framing.manual = camera;
        moved();
      },
      orbit: (camera) => {
        state.framing.adopt(camera, scheduler.viewport().rect);
        moved();
      },
      fit: () => this.fit(),
      say: (text) => setText(this.voice, text),
    };
  }
}
