import { html, icon, ignoreRestOfClick } from "../dom";
import { showPopover, type ClientPoint } from "./popover";

export interface MenuItem {
  readonly label: string;
  /** Printed faintly at the right. */
  readonly detail?: string;
  /** Makes the item one of a choice. */
  readonly checked?: boolean;
  readonly disabled?: boolean;
  run(): void;
}

export type MenuEntry = MenuItem | "separator";

/** Opens a menu under an element, or at a point of the window. It gives the focus back when it closes. */
export function openMenu(label: string, entries: readonly MenuEntry[], at: Element | ClientPoint): void {
  const opener = document.activeElement;
  const menu = html("div", { class: "popover menu", popover: "auto", role: "menu", "aria-label": label });
  const close = (): void => {
    menu.hidePopover();
    if (opener instanceof HTMLElement || opener instanceof SVGElement) opener.focus();
  };
  const rows = entries.map((entry) => (entry === "separator" ? html("hr") : menuRow(entry, close)));
  const stops = rows.filter((row) => row.matches("button:enabled"));
  menu.append(...rows);

  menu.addEventListener("keydown", (event) => {
    const place = stops.indexOf(document.activeElement as HTMLElement);
    const target = { ArrowDown: place + 1, ArrowUp: place - 1, Home: 0, End: -1 }[event.key];
    if (target !== undefined) stops.at(target % stops.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  });
  menu.addEventListener("toggle", () => {
    if (!menu.matches(":popover-open")) menu.remove();
  });
  (document.querySelector(".tautline") ?? document.body).append(menu);
  showPopover(menu, at);
  (stops.find((row) => row.ariaChecked === "true") ?? stops[0])?.focus();
}

export function isMenuOpen(): boolean {
  return document.querySelector(".menu:popover-open") !== null;
}

function menuRow(item: MenuItem, close: () => void): HTMLElement {
  const row = html(
    "button",
    {
      role: item.checked === undefined ? "menuitem" : "menuitemradio",
      "aria-checked": item.checked,
      disabled: item.disabled || null,
      tabindex: -1,
    },
    icon(item.checked ? "check" : "blank"),
    html("span", { class: "menu-label" }, item.label),
    item.detail ? html("span", { class: "menu-detail", "aria-hidden": true }, item.detail) : null,
  );
  row.addEventListener("pointermove", () => row.focus());
  row.addEventListener("click", () => {
    ignoreRestOfClick();
    close();
    item.run();
  });
  return row;
}
