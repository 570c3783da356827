import { html } from "../dom";
import type { Commands } from "./commands";
import { showPopover } from "./popover";

const NAMES: Readonly<Record<string, string>> = {
  PageDown: "Page Down",
  PageUp: "Page Up",
  ArrowRight: "→",
  ArrowLeft: "←",
  Escape: "Esc",
};

const ON_THE_STAGE = [
  { keys: ["[", "]"], label: "Go from item to item" },
  { keys: ["Enter"], label: "Select it" },
  { keys: ["M"], label: "Open its menu" },
  { keys: ["Arrows"], label: "Move the camera" },
  { keys: ["+", "−"], label: "Zoom" },
];

/** Lists every key, over the middle of the view. */
export function showKeyList(root: HTMLElement, commands: Commands): void {
  if (root.querySelector(".key-list:popover-open")) return;
  const list = (rows: readonly { keys: readonly string[]; label: string }[]): HTMLElement =>
    html(
      "dl",
      {},
      ...rows.flatMap(({ keys, label }) => [
        html("dt", {}, ...keys.map((key) => html("kbd", {}, NAMES[key] ?? key))),
        html("dd", {}, label),
      ]),
    );
  const popover = html(
    "div",
    { class: "popover key-list", popover: "auto", role: "dialog", "aria-label": "Keys" },
    list(Object.values(commands)),
    html("b", {}, "With the focus on the stage"),
    list(ON_THE_STAGE),
  );
  popover.addEventListener("toggle", () => popover.matches(":popover-open") || popover.remove());
  root.append(popover);
  popover.showPopover();
  const [view, own] = [root, popover].map((element) => element.getBoundingClientRect());
  showPopover(popover, { x: (view.width - own.width) / 2, y: (view.height - own.height) / 2 - 8 });
}
