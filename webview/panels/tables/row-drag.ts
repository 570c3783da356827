import { ROW_HEIGHT, type VirtualList } from "./virtual-list";

export interface RowDrag {
  /** Whether the row at this place can be dragged. Asked once the pointer has begun to move. */
  begin(place: number): boolean;
  /** `gap` is the place that the row would go before. Null when the drag is over. */
  show(drag: { readonly place: number; readonly gap: number } | null): void;
  drop(place: number, gap: number): void;
}

const SLACK_PIXELS = 5;

/** Lets the mouse drag a list's rows, scrolling at its edges. Escape gives up. */
export function enableRowDrag(list: VirtualList, handler: RowDrag): void {
  const { element } = list;
  element.addEventListener("pointerdown", (down) => {
    const onRow = (down.target as Element).closest(".table-body .table-row");
    if (down.button !== 0 || down.pointerType === "touch" || !onRow) return;
    const place = Math.floor(list.placeAt(down.clientY));
    const listening = new AbortController();
    const { signal } = listening;
    let y: number | null = null;

    const gap = (at: number): number => Math.max(0, Math.round(list.placeAt(at)));
    const track = (): void => {
      if (signal.aborted || y === null) return;
      const { top, bottom } = element.getBoundingClientRect();
      element.scrollTop += (Math.min(0, y - top - ROW_HEIGHT) + Math.max(0, y - bottom + ROW_HEIGHT / 2)) / 2;
      handler.show({ place, gap: gap(y) });
      requestAnimationFrame(track);
    };
    const end = (): void => {
      listening.abort();
      if (y !== null) handler.show(null);
    };
    const move = ({ clientY }: PointerEvent): void => {
      if (y !== null) return void (y = clientY);
      if (Math.abs(clientY - down.clientY) < SLACK_PIXELS) return;
      if (!handler.begin(place)) return end();
      y = clientY;
      // With the pointer captured, the click that ends the drag lands on no row.
      element.setPointerCapture(down.pointerId);
      track();
    };
    const release = ({ clientY }: PointerEvent): void => {
      end();
      if (y !== null) handler.drop(place, gap(clientY));
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", end, { signal });
    addEventListener("keydown", (event) => event.key === "Escape" && end(), { signal });
  });
}
