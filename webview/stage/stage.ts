import type { Item, SceneInfo, Snapshot, Status, ViewMessage } from "../../src/protocol";
import { html, setAttribute, setText, uniqueId } from "../dom";
import { VIEWPOINTS, type Viewpoint } from "./camera";
import { compose } from "./compose";
import { describeScene } from "./describe";
import { Director } from "./director";
import { pngBytes } from "./draw/canvas";
import { svgText } from "./draw/svg-text";
import { Hint } from "./hint";
import { Buttons } from "./input/buttons";
import type { Desk } from "./input/desk";
import { Hold } from "./input/hold";
import { KEYBOARD_HELP, listenToKeyboard } from "./input/keyboard";
import { zoomBy } from "./input/navigation";
import { listenToPointer } from "./input/pointer";
import { rewind, undoRewind } from "./input/rewind";
import { Tooltip } from "./input/tooltip";
import { sameItem } from "./item-menu";
import { estimateWidth } from "./labels/text";
import type { Arrangement } from "./layout";
import type { Overlay } from "./overlay";
import type { Picture } from "./shapes";
import { Show } from "./show";
import "./stage.css";
import { Surface } from "./surface";
import { watchPalette } from "./theme";
import { restoreViewState, viewStateOf } from "./view-state";

export interface StageOptions {
  send(message: ViewMessage): void;
  /** The pointer or the keyboard has moved onto an item of the scene's own run, or off it. */
  onHover?(item: Item | null): void;
  /** `viewState()` has changed. */
  onViewChange?(): void;
}

/** The drawing of the scene. It fills its container, which must have a height of its own. */
export class Stage {
  private readonly show = new Show();
  private readonly surface = new Surface();
  private readonly director = new Director(this.show, this.surface, (moving) => this.afterDrawing(moving));
  private readonly tooltip = new Tooltip(this.show);
  private readonly hint = new Hint(() => this.leaveStart());
  private readonly voice = html("div", { class: "spoken", "aria-live": "polite" });
  private readonly buttons: Buttons;
  private readonly desk: Desk;
  private readonly root: HTMLElement;
  /** Indices in a snapshot mean nothing until the scene of its revision is here, and the other way round. */
  private incoming: SceneInfo | null = null;
  private stored: unknown;

  constructor(
    container: HTMLElement,
    private readonly options: StageOptions,
  ) {
    const help = html("div", { id: uniqueId(), hidden: true }, KEYBOARD_HELP);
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
    this.desk = this.makeDesk(element);
    this.buttons = new Buttons({
      zoom: (factor) => zoomBy(this.desk, factor),
      setViewpoint: (viewpoint) => this.setViewpoint(viewpoint),
      setArrangement: (arrangement) => this.setArrangement(arrangement),
    });
    this.root = html(
      "div",
      { class: "stage-root" },
      element,
      this.buttons.element,
      this.hint.element,
      this.tooltip.element,
      help,
      this.voice,
    );
    container.append(this.root);

    const hold = new Hold(this.desk);
    listenToKeyboard(this.desk, hold, this.tooltip);
    listenToPointer(this.desk, hold, this.tooltip);
    const sizes = new ResizeObserver(() => this.resize());
    for (const watched of [this.root, this.buttons.zoom]) sizes.observe(watched);
    watchPalette((palette) => {
      this.surface.setPalette(palette);
      this.director.drawNow();
    });
  }

  setScene(scene: SceneInfo): void {
    this.incoming = scene;
  }

  /** Draws before it returns. The numbers of a `rough` one are never printed. */
  setSnapshot(snapshot: Snapshot, rough = false): void {
    const { show, incoming, director } = this;
    if (incoming?.revision !== snapshot.revision) return;
    if (show.scene?.revision !== incoming.revision) show.overlay = null;
    const first = show.scene === null;
    const moved =
      show.subjects[0]?.moment.pose.length === snapshot.runs[0].pose.length && snapshot.cause === "step";
    show.present(incoming, snapshot);
    if (!rough) show.printable = snapshot;
    if (first) restoreViewState(show, this.stored);
    this.buttons.update(show);
    setAttribute(this.desk.element, "aria-label", describeScene(show.subjects));
    if (first) this.resize();
    else if (moved) director.glideToPresent();
    else director.drawNow();
    // In play, things slip out from under a pointer that has not moved.
    if (snapshot.cause === "play") this.tooltip.close();
    else this.tooltip.refresh();
  }

  setStatus({ playing, stale }: Status): void {
    this.root.toggleAttribute("data-stale", stale !== null);
    if (playing === this.show.playing) return;
    this.show.playing = playing;
    this.director.drawSoon();
  }

  /** A new revision clears it. */
  setOverlay(overlay: Overlay | null): void {
    const { show } = this;
    if (overlay === show.overlay || show.subjects.length === 0) return;
    show.overlay = overlay;
    show.framing.follow(show.cast(), "play");
    this.director.glideToPresent();
  }

  setHover(item: Item | null): void {
    if (sameItem(item, this.show.hover)) return;
    this.show.hover = item;
    this.director.drawSoon();
  }

  setViewpoint(viewpoint: Viewpoint): void {
    if (this.show.subjects[0]?.topology.dimension !== 3) return;
    this.show.framing.fit(this.show.cast(), VIEWPOINTS[viewpoint]);
    this.director.glideToPresent();
    this.viewChanged();
  }

  setArrangement(arrangement: Arrangement): void {
    this.show.arrangement = arrangement;
    this.show.framing.manual = null;
    this.director.drawNow();
    this.viewChanged();
  }

  /** Frames the scene as it is now, and follows it from then on. */
  fit(): void {
    if (this.show.subjects.length === 0) return;
    this.show.framing.fit(this.show.cast());
    this.director.glideToPresent();
    this.viewChanged();
  }

  /** Shows the start, for an edit of it, and offers the way back. */
  rewind(): void {
    rewind(this.desk);
  }

  viewState(): unknown {
    return this.show.scene ? viewStateOf(this.show) : this.stored;
  }

  /** Takes effect with the first scene. */
  restore(state: unknown): void {
    this.stored = state;
  }

  toSvg(): string {
    return svgText(this.still(true), describeScene(this.show.subjects));
  }

  async toPng(): Promise<Uint8Array> {
    return pngBytes(this.still(false));
  }

  /** The picture without the pointer's traces. An SVG file may meet another font, so its labels get more room. */
  private still(anyFont: boolean): Picture {
    const { show, director, surface } = this;
    if (!show.scene) throw new Error("There is no scene to export yet.");
    const setting = surface.setting(show.scene, director.layout(), director.lens().camera, false);
    const lettering = {
      reserved: [],
      choices: new Map(),
      measure: anyFont ? estimateWidth : setting.measure,
    };
    return compose({ ...show.script(), hover: null, tether: null }, { ...setting, ...lettering }).picture;
  }

  private leaveStart(): void {
    undoRewind(this.desk);
    // The link that has the focus is about to go.
    this.desk.element.focus({ preventScroll: true });
  }

  private resize(): void {
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = this.buttons.zoom;
    this.surface.reserved = [{ x, y, width, height }];
    this.director.width = this.root.clientWidth;
    this.director.height = this.root.clientHeight;
    this.director.drawNow();
  }

  private afterDrawing(moving: boolean): void {
    this.hint.update(this.show);
    this.root.toggleAttribute("data-moving", moving);
    this.root.toggleAttribute("data-linking", this.show.linking !== null);
  }

  private viewChanged(): void {
    this.tooltip.close();
    if (this.show.subjects.length > 0) this.buttons.update(this.show);
    this.options.onViewChange?.();
  }

  private makeDesk(element: HTMLElement): Desk {
    const { show, director, options } = this;
    const moved = (): void => {
      director.stop();
      director.drawSoon();
      this.viewChanged();
    };
    return {
      element,
      show,
      director,
      runs: () => this.surface.composition?.runs ?? [],
      send: (message) => options.send(message),
      hover: (item) => {
        if (!sameItem(item, show.hover)) options.onHover?.(item);
        this.setHover(item);
      },
      steer: (camera) => {
        show.framing.manual = camera;
        moved();
      },
      turn: (camera) => {
        show.framing.adopt(camera, director.lens().rect);
        moved();
      },
      fit: () => this.fit(),
      say: (text) => setText(this.voice, text),
    };
  }
}
