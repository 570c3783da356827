import type { SceneEdit, SolverSettings, Topology } from "../../src/protocol";
import type { Component, ViewContext } from "../component";
import { fill, html, setText, show } from "../dom";
import { orderName } from "../names";
import type { ViewData } from "../view-data";
import { gravityForm } from "./gravity-form";
import { problemLine } from "./number-field";
import { showPopover, toggling } from "./popover";
import { solverForm } from "./solver-form";
import { button, setEnabled, setFace, type Field } from "./toolkit";

const LABEL = "Solver settings";

/** Names the method and the order, and opens the forms that edit them, and gravity, in the text. */
export function createSolverButton({ send, listen }: ViewContext): Component {
  let data: ViewData | undefined;
  let form: Field<SolverSettings> | undefined;
  let gravity: Field<Topology> | undefined;
  const change = (edit: SceneEdit): void =>
    data && send({ type: "edit", revision: data.scene.revision, edit });
  const makeForm = ({ topology, scene }: ViewData): Field<SolverSettings> =>
    solverForm(topology, scene.methods, (set) => change({ type: "solver", set }));
  const popover = html("div", { class: "popover", popover: "auto", role: "dialog", "aria-label": LABEL });
  const opener = button({ icon: "settings", label: LABEL, text: "", look: "quiet", onClick: () => toggle() });
  const toggle = toggling(
    opener,
    () => popover.matches(":popover-open"),
    () => {
      if (!data) return;
      form = makeForm(data);
      gravity = gravityForm(data.topology, (to) => change({ type: "gravity", to }));
      setText(refusal, "");
      fill(popover, gravity.element, form.element, refusal);
      showPopover(popover, opener);
      popover.querySelector<HTMLElement>(".solver-form .form-row > *")?.focus();
    },
  );
  // The form covers the place where the host's refusal of a setting appears.
  const refusal = problemLine();
  listen((message) => {
    if (message.type !== "status") return;
    const { notice } = message.status;
    setText(refusal, notice?.tone === "problem" ? notice.text : "");
    if (notice?.tone !== "problem" || !data) return;
    gravity?.set(data.topology);
    form?.set(data.topology.solver);
  });
  const element = html("div", { class: "solver-button" }, opener, popover);
  return {
    element,
    update(next) {
      const changed = next.scene !== data?.scene;
      const wasStill = data?.topology.world === null;
      data = next;
      if (!changed) return;
      const { solver, engine } = next.topology;
      show(element, engine === null);
      const text = `${solver.method} · ${orderName(solver)}`;
      setFace(opener, { icon: "settings", label: LABEL, text, tooltip: "Gravity and solver settings" });
      setEnabled(opener, next.scene.editable);
      gravity?.set(next.topology);
      if (wasStill === (next.topology.world === null)) return form?.set(solver);
      // A scene that moves has other settings and methods.
      const old = form?.element;
      old?.replaceWith((form = makeForm(next)).element);
    },
  };
}
