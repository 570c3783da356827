import { zoomOf } from "../zoom";
import "./popover.css";

export interface ClientPoint {
  readonly x: number;
  readonly y: number;
}

const MARGIN = 4;

/** Shows an element with the `popover` attribute under an anchor or at a point, inside the window. */
export function showPopover(popover: HTMLElement, at: Element | ClientPoint): void {
  popover.showPopover();
  const anchor = at instanceof Element ? at.getBoundingClientRect() : new DOMRect(at.x, at.y, 0, 0);
  const { width, height } = popover.getBoundingClientRect();
  const fitsBelow = anchor.bottom + height + 2 * MARGIN <= innerHeight;
  const top = fitsBelow ? anchor.bottom + MARGIN : anchor.top - height - MARGIN;
  popover.style.left = `${Math.max(MARGIN, Math.min(anchor.left, innerWidth - width - MARGIN)) / zoomOf(popover)}px`;
  popover.style.top = `${Math.max(MARGIN, top) / zoomOf(popover)}px`;
}

/**
 * Returns what a button's click should do to open and close a popover. Pressing the button dismisses an open
 * popover before the click arrives, so without this it could only ever open.
 */
export function toggling(anchor: Element, isOpen: () => boolean, open: () => void): () => void {
  let wasOpen = false;
  anchor.addEventListener("pointerdown", () => (wasOpen = isOpen()));
  return () => {
    if (!wasOpen) open();
    wasOpen = false;
  };
}
