import type { Component, ViewContext } from "../component";
import { html, icon, show } from "../dom";
import type { ViewData } from "../view-data";
import { isMenuOpen, openMenu, type MenuEntry } from "./menu";
import { toggling } from "./popover";

/** Says that there are recorded drags. They can last a whole session, so it stands clear of the stage. */
export function createDragsButton({ send }: ViewContext): Component {
  const title = "Your drags are recorded, and play again. Save or discard them.";
  const element = html(
    "button",
    { class: "drags flat", title, "aria-label": "Drags", "aria-haspopup": "menu", hidden: "" },
    icon("record"),
    html("span", { class: "label" }, "Drags"),
  );
  let savable = false;
  const entries = (): MenuEntry[] => [
    { label: "Save as events", disabled: !savable, run: () => send({ type: "saveDrags" }) },
    { label: "Discard", run: () => send({ type: "discardDrags" }) },
  ];
  element.addEventListener(
    "click",
    toggling(element, isMenuOpen, () => openMenu("Recorded drags", entries(), element)),
  );
  return {
    element,
    update(data) {
      savable = canSaveDrags(data);
      show(element, data.snapshot.recordedDrags > 0);
    },
  };
}

/** A joint file has no events. */
export function canSaveDrags({ scene, snapshot }: ViewData): boolean {
  return snapshot.recordedDrags > 0 && scene.editable && scene.format === "json";
}
