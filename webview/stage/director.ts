import { easeCubicOut, timer, type Timer } from "d3";
import { blendSubjects } from "./blend";
import { blendCameras, Lens, type Camera } from "./camera";
import { budgetFor, compose } from "./compose";
import type { Layout } from "./layout";
import type { Show } from "./show";
import type { Subject } from "./subject";
import type { Surface } from "./surface";

const GLIDE_MS = 220;
/** A pane smaller than this is hidden, or not yet laid out. */
const SMALLEST = 40;

function prefersStillness(): boolean {
  return (
    document.body.classList.contains("vscode-reduce-motion") ||
    matchMedia("(prefers-reduced-motion: reduce)").matches
  );
}

/** Decides when the show is drawn: at once, on the next frame, or gliding from what was there. */
export class Director {
  width = 0;
  height = 0;
  private shown: { subjects: readonly Subject[]; camera: Camera } | null = null;
  private glide: Timer | null = null;
  private requested = 0;

  constructor(
    private readonly show: Show,
    private readonly surface: Surface,
    /** Called after each picture. */
    private readonly onDrawn: (moving: boolean) => void,
  ) {}

  layout(): Layout {
    return this.show.layout(this.width, this.height);
  }

  /** The camera as it is, or as it will be when a glide ends, in the first pane. */
  lens(): Lens {
    const [pane] = this.layout().panes;
    return new Lens(this.show.framing.camera(pane), pane, this.show.subjects[0]?.topology.yDown ?? false);
  }

  drawNow(): void {
    this.stop();
    if (this.ready())
      this.draw(this.show.subjects, this.lens().camera, this.show.playing || this.show.held !== null);
  }

  /** For changes that come faster than frames do. A glide under way picks them up itself. */
  drawSoon(): void {
    if (!this.glide) this.requested ||= requestAnimationFrame(() => this.drawNow());
  }

  /** Moves smoothly from the picture on show to the present one. A large scene has no time to spare for that. */
  glideToPresent(): void {
    const { show, surface, shown } = this;
    const same =
      shown?.subjects.length === show.subjects.length &&
      shown.subjects[0].topology === show.subjects[0].topology;
    const large = budgetFor({ subjects: show.subjects, playing: true }) !== null;
    if (!same || !show.scene || !this.ready() || large || prefersStillness()) return this.drawNow();

    this.stop();
    // Labels take the places that they will have at the end, and so do not hop when it comes.
    compose(show.script(), surface.setting(show.scene, this.layout(), this.lens().camera, false));
    const frame = (share: number): void => {
      const subjects = show.subjects.map((to, place) => blendSubjects(shown.subjects[place], to, share));
      this.draw(subjects, blendCameras(shown.camera, this.lens().camera, share), true);
    };
    this.glide = timer((elapsed) =>
      elapsed < GLIDE_MS ? frame(easeCubicOut(elapsed / GLIDE_MS)) : this.drawNow(),
    );
    frame(0);
  }

  /** Lets a glide go, so that the user's own pan or zoom is not fought. */
  stop(): void {
    this.glide?.stop();
    cancelAnimationFrame(this.requested);
    this.glide = null;
    this.requested = 0;
  }

  private ready(): boolean {
    return this.show.subjects.length > 0 && this.width >= SMALLEST && this.height >= SMALLEST;
  }

  private draw(subjects: readonly Subject[], camera: Camera, steady: boolean): void {
    const { show, surface } = this;
    if (!show.scene) return;
    this.shown = { subjects, camera };
    surface.draw(show.script(subjects), surface.setting(show.scene, this.layout(), camera, steady));
    this.onDrawn(this.glide !== null);
  }
}
