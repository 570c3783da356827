import { html, setAttribute, show } from "../dom";
import type { PersistedState } from "../persisted-state";

const LEAST = 0.15;
const MOST = 0.75;
const KEY_STEP = 0.04;

/** The handle between the stage and the panels. Each arrangement keeps its own share of the room. */
export class Splitter {
  readonly element = html("div", {
    class: "splitter",
    role: "separator",
    tabindex: 0,
    "aria-label": "Size of the panels",
  });
  private arrangement: string | null = null;
  private leaveDock = (): void => {};

  constructor(
    private readonly side: HTMLElement,
    private readonly persisted: PersistedState,
  ) {
    const { element } = this;
    element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
    element.addEventListener("pointermove", (event) => {
      if (!element.hasPointerCapture(event.pointerId)) return;
      const { right, bottom, width, height } = this.room;
      this.resize(this.beside ? (right - event.clientX) / width : (bottom - event.clientY) / height);
    });
    element.addEventListener("dblclick", () => this.resize(null));
    element.addEventListener("keydown", (event) => {
      const direction = { ArrowUp: 1, ArrowLeft: 1, ArrowDown: -1, ArrowRight: -1 }[event.key];
      if (direction === undefined) return;
      event.preventDefault();
      this.resize(this.share + direction * KEY_STEP);
    });
  }

  /** Null while the panels are closed. A dock has one size, so to resize it is to leave it. */
  arrange(arrangement: string | null, leaveDock = this.leaveDock): void {
    [this.arrangement, this.leaveDock] = [arrangement, leaveDock];
    const share = this.persisted.number(`share-${arrangement}`);
    this.side.style.setProperty(
      "--chosen",
      share === null ? null : `${100 * share}${this.beside ? "cqw" : "cqh"}`,
    );
    show(this.element, arrangement !== null);
    setAttribute(this.element, "aria-orientation", this.beside ? "vertical" : "horizontal");
    setAttribute(this.element, "aria-valuenow", Math.round(100 * this.share) || 0);
  }

  private get beside(): boolean {
    return this.arrangement === "beside" || this.arrangement === "narrow";
  }

  private get room(): DOMRect {
    return (this.side.parentElement ?? this.side).getBoundingClientRect();
  }

  private get share(): number {
    const [side, room] = [this.side.getBoundingClientRect(), this.room];
    return this.beside ? side.width / room.width : side.height / room.height;
  }

  /** Null goes back to the default. */
  private resize(share: number | null): void {
    if (this.arrangement === "dock") this.leaveDock();
    const kept = share === null ? null : Math.min(MOST, Math.max(LEAST, share));
    this.persisted.set(`share-${this.arrangement}`, kept);
    this.arrange(this.arrangement);
  }
}
