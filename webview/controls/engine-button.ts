import { formatCount, formatNumber } from "../../src/math/format";
import type { Component } from "../component";
import { fill, html, show } from "../dom";
import type { ViewData } from "../view-data";
import { showPopover, toggling } from "./popover";
import { button, setFace } from "./toolkit";

const LABEL = "About the engine";

/** Names a game's engine where a scene has its solver, and tells how it is stepped. */
export function createEngineButton(): Component {
  let data: ViewData | undefined;
  const attributes = { class: "popover about-engine", popover: "auto", role: "dialog", "aria-label": LABEL };
  const popover = html("div", attributes);
  const opener = button({ icon: "info", label: LABEL, text: "", look: "quiet", onClick: () => toggle() });
  const toggle = toggling(
    opener,
    () => popover.matches(":popover-open"),
    () => {
      if (!data) return;
      const paragraphs = sentencesOn(data).map((sentence) => html("p", {}, sentence));
      fill(popover, html("b", {}, data.topology.engine?.title ?? ""), ...paragraphs);
      showPopover(popover, opener);
    },
  );
  const element = html("div", { class: "solver-button" }, opener, popover);
  return {
    element,
    update(next) {
      const { engine } = next.topology;
      show(element, engine !== null);
      if (engine && engine.title !== data?.topology.engine?.title)
        setFace(opener, { icon: "info", label: LABEL, text: engine.title });
      data = next;
    },
  };
}

function sentencesOn({ topology, scene }: ViewData): string[] {
  const { engine, solver, world } = topology;
  const frame = `A frame is ${formatCount(solver.substeps, "step")} of the engine, and lasts 1/${formatNumber(1 / (world?.dt ?? 1))} s.`;
  const iterated = topology.stages.flatMap(({ name, passes }) => (passes ? formatCount(passes, name) : []));
  const inside = `A step has ${iterated.join(" and ")}. Here each of those is called a pass.`;
  const notes = new Set([engine?.wholeFrames ?? inside, ...scene.caveats]);
  return [frame, ...notes, "Its settings are in the game's own code."];
}
