import type { SolverSettings } from "../../src/protocol";
import type { Component, ViewContext } from "../component";
import { fill, html, setText, show } from "../dom";
import { orderName } from "../names";
import type { ViewData } from "../view-data";
import { problemLine } from "./number-field";
import { showPopover, toggling } from "./popover";
import { solverForm } from "./solver-form";
import { button, setEnabled, setFace, type Field } from "./toolkit";

const LABEL = "Solver settings";

/** Names the method and the order, and opens the form that edits them in the text. */
export function createSolverButton({ send, listen }: ViewContext): Component {
  let data: ViewData | undefined;
  let form: Field<SolverSettings> | undefined;
  const popover = html("div", { class: "popover", popover: "auto", role: "dialog", "aria-label": LABEL });
  const opener = button({ icon: "settings", label: LABEL, text: "", look: "quiet", onClick: () => toggle() });
  const toggle = toggling(
    opener,
    () => popover.matches(":popover-open"),
    () => {
      if (!data) return;
      form = solverForm(data.topology.solver, data.topology.world !== null, data.scene.methods, (set) => {
        if (data) send({ type: "edit", revision: data.scene.revision, edit: { type: "solver", set } });
      });
      setText(refusal, "");
      fill(popover, form.element, refusal);
      showPopover(popover, opener);
      popover.querySelector<HTMLElement>(".form-row > *")?.focus();
    },
  );
  // The form covers the place where the host's refusal of a setting appears.
  const refusal = problemLine();
  listen((message) => {
    if (message.type !== "status") return;
    const { notice } = message.status;
    setText(refusal, notice?.tone === "problem" ? notice.text : "");
  });
  const element = html("div", { class: "solver-button" }, opener, popover);
  return {
    element,
    update(next) {
      const changed = next.scene !== data?.scene;
      data = next;
      if (!changed) return;
      const { solver, engine } = next.topology;
      show(element, engine === null);
      const text = `${solver.method} · ${orderName(solver)}`;
      setFace(opener, { icon: "settings", label: LABEL, text });
      setEnabled(opener, next.scene.editable);
      form?.set(solver);
    },
  };
}
