import { easeCubicOut, timer, type Timer } from "d3";
import { interpolateCameras, Viewport, type Camera } from "./camera";
import { budgetFor, compose } from "./compose";
import type { PaneLayout } from "./layout";
import { interpolateRunFrames, type RunFrame } from "./run-frame";
import type { StageState } from "./stage-state";
import type { Surface } from "./surface";

const TWEEN_MS = 220;
/** A pane smaller than this is hidden, or not yet laid out. */
const SMALLEST = 40;

function prefersReducedMotion(): boolean {
  return (
    document.body.classList.contains("vscode-reduce-motion") ||
    matchMedia("(prefers-reduced-motion: reduce)").matches
  );
}

/** Decides when the stage is drawn: at once, on the next animation frame, or tweened from what was there. */
export class RenderScheduler {
  width = 0;
  height = 0;
  private shown: { runFrames: readonly RunFrame[]; camera: Camera } | null = null;
  private tween: Timer | null = null;
  private requested = 0;

  constructor(
    private readonly state: StageState,
    private readonly surface: Surface,
    /** Called after each picture. */
    private readonly onDrawn: (moving: boolean) => void,
  ) {}

  layout(): PaneLayout {
    return this.state.layout(this.width, this.height);
  }

  /** The camera as it is, or as it will be when a tween ends, in the first pane. */
  viewport(): Viewport {
    const layout = this.layout();
    return new Viewport(
      this.state.framing.camera(layout),
      layout.panes[0],
      this.state.runFrames[0]?.topology.yDown ?? false,
    );
  }

  drawNow(): void {
    this.stop();
    if (this.ready())
      this.draw(
        this.state.runFrames,
        this.viewport().camera,
        this.state.playing || this.state.dragged !== null,
      );
  }

  /** For changes that come faster than frames do. A tween under way picks them up itself. */
  drawSoon(): void {
    if (!this.tween) this.requested ||= requestAnimationFrame(() => this.drawNow());
  }

  /** Moves smoothly from the picture on show to the present one, or only its camera. A large scene has no time for that. */
  drawTweened(what: "all" | "camera" = "all"): void {
    const { state, surface, shown } = this;
    const isStill = what === "camera" && shown?.camera.scale === this.viewport().camera.scale;
    const same =
      shown?.runFrames.length === state.runFrames.length &&
      shown.runFrames[0].topology === state.runFrames[0].topology;
    const large = budgetFor({ runFrames: state.runFrames, playing: true }) !== null;
    if (!same || isStill || !state.scene || !this.ready() || large || prefersReducedMotion())
      return this.drawNow();

    this.stop();
    // Labels take the places that they will have at the end, and so do not hop when it comes.
    compose(state.drawInput(), surface.drawOptions(this.layout(), this.viewport().camera, false));
    const frame = (fraction: number): void => {
      const runFrames = state.runFrames.map((to, index) =>
        what === "camera" ? to : interpolateRunFrames(shown.runFrames[index], to, fraction),
      );
      this.draw(runFrames, interpolateCameras(shown.camera, this.viewport().camera, fraction), true);
    };
    this.tween = timer((elapsed) =>
      elapsed < TWEEN_MS ? frame(easeCubicOut(elapsed / TWEEN_MS)) : this.drawNow(),
    );
    frame(0);
  }

  /** Ends a tween, so that the user's own pan or zoom is not fought. */
  stop(): void {
    this.tween?.stop();
    cancelAnimationFrame(this.requested);
    this.tween = null;
    this.requested = 0;
  }

  private ready(): boolean {
    return this.state.runFrames.length > 0 && this.width >= SMALLEST && this.height >= SMALLEST;
  }

  private draw(runFrames: readonly RunFrame[], camera: Camera, steady: boolean): void {
    const { state, surface } = this;
    if (!state.scene) return;
    this.shown = { runFrames, camera };
    surface.draw(state.drawInput(runFrames), surface.drawOptions(this.layout(), camera, steady));
    this.onDrawn(this.tween !== null);
  }
}
