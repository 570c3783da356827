import { html } from "../../dom";
import { zoomOf } from "../../zoom";

export const ROW_HEIGHT = 22;
/** Browsers cap an element's height. Past this, a pixel of scrolling passes more than a pixel of rows. */
const MOST_PIXELS = 8_000_000;

/** A scrolling list under a header, which holds elements only for the rows in sight. */
export class VirtualList {
  readonly element: HTMLElement;
  private readonly body = html("div", { class: "table-body", role: "rowgroup" });
  private readonly sizer: HTMLElement;
  private count = 0;
  // Kept from events: asking the element would lay the page out in the middle of an update.
  private height = 0;
  private scrollTop = 0;
  /** The row that stays in sight when the list shrinks, until the user scrolls. */
  private revealed: number | null = null;

  constructor(
    header: HTMLElement,
    private readonly paint: (row: HTMLElement, place: number) => void,
    onWidth: (width: number) => void,
  ) {
    this.sizer = html("div", {}, html("div", { class: "table-window" }, header, this.body));
    this.element = html("div", { class: "table-scroller" }, this.sizer);
    this.element.addEventListener("scroll", () => {
      if (Math.abs(this.element.scrollTop - this.scrollTop) > 1) this.revealed = null;
      this.scrollTop = this.element.scrollTop;
      this.render();
    });
    new ResizeObserver(([{ contentRect }]) => {
      this.height = Math.max(0, contentRect.height - ROW_HEIGHT);
      this.element.style.setProperty("--height", `${contentRect.height}px`);
      if (contentRect.width > 0) onWidth(contentRect.width);
      if (this.height > 0 && this.revealed !== null && this.revealed < this.count) this.reveal(this.revealed);
      this.render();
    }).observe(this.element);
  }

  get rowsInSight(): number {
    return Math.max(1, Math.floor(this.height / ROW_HEIGHT));
  }

  setCount(count: number): void {
    if (count === this.count) return;
    this.count = count;
    this.sizer.style.height = `${ROW_HEIGHT + Math.min(MOST_PIXELS, count * ROW_HEIGHT)}px`;
  }

  render(): void {
    const { body, offset } = this;
    const first = Math.floor(offset / ROW_HEIGHT);
    const shown = Math.max(0, Math.min(this.count - first, this.rowsInSight + 2));
    while (body.childElementCount > shown) body.lastElementChild?.remove();
    while (body.childElementCount < shown) body.append(html("div", { class: "table-row", role: "row" }));
    body.style.translate = `0 ${first * ROW_HEIGHT - offset}px`;
    for (let slot = 0; slot < shown; slot++) this.paint(body.children[slot] as HTMLElement, first + slot);
  }

  /** How many rows lie above this height in the window, with the fraction. */
  placeAt(clientY: number): number {
    const down = (clientY - this.element.getBoundingClientRect().top) / zoomOf(this.element);
    return (down - ROW_HEIGHT + this.offset) / ROW_HEIGHT;
  }

  /** Scrolls just enough to show a row. */
  reveal(place: number): void {
    this.revealed = place;
    const { offset } = this;
    const height = this.height || this.element.clientHeight - ROW_HEIGHT;
    const wanted = Math.min(place * ROW_HEIGHT, Math.max(offset, (place + 1) * ROW_HEIGHT - height));
    if (wanted === offset) return;
    this.scrollTop = wanted / this.gearing;
    this.element.scrollTop = this.scrollTop;
  }

  private get gearing(): number {
    const full = this.count * ROW_HEIGHT;
    return full > MOST_PIXELS ? (full - this.height) / (MOST_PIXELS - this.height) : 1;
  }

  private get offset(): number {
    return Math.max(0, Math.min(this.scrollTop * this.gearing, this.count * ROW_HEIGHT - this.height));
  }
}
