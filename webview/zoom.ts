import { pointer } from "d3";

// The view sets its text size by CSS zoom. Events and client rectangles are then in the window's pixels, and all else in the view's.

/** How many of the window's pixels are one of an element's own. */
export function zoomOf(element: Element): number {
  return element.currentCSSZoom ?? 1;
}

/** Where a pointer or a finger is, in an element's own pixels. */
export function pointerIn(event: Event, element: HTMLElement): [number, number] {
  const [x, y] = pointer((event as TouchEvent).touches?.[0] ?? event, element);
  return [x / zoomOf(element), y / zoomOf(element)];
}
