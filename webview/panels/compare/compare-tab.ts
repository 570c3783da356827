import type { Variant } from "../../../src/protocol";
import { LineChart, swatch } from "../../charts/line-chart";
import { comparison, type Cost, type Norm } from "../../charts/residual-plots";
import { runLook } from "../../charts/run-series";
import type { Component, ViewContext } from "../../component";
import { isMenuOpen, openMenu } from "../../controls/menu";
import { showPopover, toggling } from "../../controls/popover";
import { segments } from "../../controls/segments";
import { button, iconButton, setEnabled, type Choice } from "../../controls/toolkit";
import { ignoreRestOfClick, fill, html, setAttribute, setText, show } from "../../dom";
import { numberText } from "../../numbers";
import { showsPasses } from "../../position";
import { runTitle } from "../../stage/run-titles";
import type { ViewData } from "../../view-data";
import { describeEnding } from "./ending";
import { variantForm } from "./variant-form";
import { MOST_VARIANTS, describeRun, highestNumber, presetsFor } from "./variants";
import "./compare.css";

const STILL_COSTS: Choice<Cost>[] = [
  { value: "passes", text: "Passes" },
  { value: "projections", text: "Projections" },
];
const NORMS: Choice<Norm>[] = [
  { value: "max", text: "Max" },
  { value: "rms", text: "Rms" },
];
const TIME_ONLY: Choice<Cost>[] = [{ value: "time", text: "Time" }];
const MOVING_COSTS = [...TIME_ONLY, ...STILL_COSTS];

/** The runs that are compared, and one plot of all their residuals. The variants live in the scene's text. */
export class CompareTab implements Component {
  readonly element: HTMLElement;
  private readonly list = html("ul", { class: "runs", "aria-label": "Runs" });
  private readonly chart = new LineChart();
  private readonly switches = html("div", { class: "compare-switches" });
  private readonly converged = html("span", { class: "runs-converged", "aria-hidden": true });
  private readonly hint = html("p", { class: "muted" });
  private readonly editor = html("div", {
    class: "popover",
    popover: "auto",
    role: "dialog",
    "aria-label": "Variant",
  });
  private readonly add = button({
    icon: "add",
    label: "Add variant",
    look: "quiet",
    onClick: () => this.toggleMenu(),
  });
  private readonly toggleMenu = toggling(this.add, isMenuOpen, () => this.offerPresets());
  private costs: Choice<Cost>[] = [];
  /** A new copy takes no number that another has had. */
  private numbersUsed = 0;
  private data!: ViewData;

  constructor(private readonly context: ViewContext) {
    const heading = html(
      "div",
      { class: "runs-heading" },
      html("div", {}, this.add),
      this.converged,
      html("span", { "aria-hidden": true }, "Residual"),
    );
    const runs = html("div", { class: "compare-runs" }, heading, this.list, this.hint);
    const plot = html("div", { class: "compare-plot" }, this.chart.element);
    this.chart.frame.title.after(this.switches);
    this.element = html("div", { class: "compare" }, html("div", {}, runs, plot), this.editor);
    // The button that opened the form is made anew with each edit, so the browser cannot return to it.
    this.editor.addEventListener("toggle", () => {
      const stranded =
        document.activeElement === document.body || this.editor.contains(document.activeElement);
      if (stranded && !this.editor.matches(":popover-open")) this.add.focus();
    });
  }

  update(data: ViewData): void {
    const before: ViewData | undefined = this.data;
    this.data = data;
    if (data.scene !== before?.scene || data.palette !== before.palette) this.rebuild();
    this.showResiduals();
  }

  private showResiduals(): void {
    const norm = this.chosen("norm", NORMS);
    const { scene, snapshot } = this.data;
    this.list.querySelectorAll(".run-residual").forEach((cell, place) => {
      setText(cell, numberText(snapshot.runs[place].residual[norm === "max" ? 0 : 1], 3));
    });
    this.element.classList.toggle("alone", scene.runs.length === 1);
    this.list.querySelectorAll(".run-ending").forEach((cell, place) => {
      const { text, detail } = describeEnding(scene.runs[place], snapshot.runs[place]);
      setText(cell, text);
      setAttribute(cell, "title", detail);
    });
    this.list.querySelectorAll(".run-name").forEach((name, place) => {
      setAttribute(name, "aria-pressed", scene.runs.length > 1 && place === snapshot.inspected);
    });
    this.chart.draw(comparison(this.data, this.chosen("cost", this.costs), norm));
  }

  private chosen<Value extends string>(key: string, choices: Choice<Value>[]): Value {
    return this.context.persisted.choice(
      key,
      choices.map(({ value }) => value),
    );
  }

  private plotSwitch<Value extends string>(
    label: string,
    key: string,
    choices: Choice<Value>[],
  ): HTMLElement {
    const field = segments(label, choices, (value) => {
      this.context.persisted.set(key, value);
      this.showResiduals();
    });
    field.set(this.chosen(key, choices));
    return field.element;
  }

  private rebuild(): void {
    const { scene, topology } = this.data;
    this.numbersUsed = Math.max(this.numbersUsed, highestNumber(scene.compare));
    const hadFocus = this.list.contains(document.activeElement);
    fill(this.list, ...scene.runs.map((_, place) => this.runRow(place)));
    const editable = scene.editable && scene.format === "json";
    const full = scene.compare.length >= MOST_VARIANTS;
    show(this.add, editable);
    if (hadFocus) this.add.focus();
    setEnabled(this.add, !full);
    this.element.classList.toggle(
      "has-buttons",
      scene.runs.some(({ variant }, place) => place > 0 && (scene.editable || variant === null)),
    );
    const hint = scene.runs.length > 1 ? "" : "Run another order or method beside this one.";
    const forGame = topology.engine && scene.inEditor && hint ? "Explain can run a fix beside the game." : "";
    const most = full ? `At most ${MOST_VARIANTS} variants: remove one to add another.` : "";
    setText(this.hint, editable ? hint || most : forGame);
    this.add.title = most;

    const costs = !topology.world ? STILL_COSTS : showsPasses(topology) ? MOVING_COSTS : TIME_ONLY;
    setText(this.converged, showsPasses(topology) ? "Converged" : "");
    if (costs === this.costs) return;
    this.costs = costs;
    fill(
      this.switches,
      this.plotSwitch("Residual", "norm", NORMS),
      costs.length > 1 && this.plotSwitch("Compare against", "cost", costs),
    );
  }

  private runRow(place: number): HTMLElement {
    const { scene, topology, palette } = this.data;
    const variant = place > 0 ? scene.compare[place - 1] : undefined;
    const title = runTitle(scene.runs[place], place);
    const summary = describeRun(scene.runs[place], topology, variant);
    const remove = (): void => {
      ignoreRestOfClick();
      this.context.send({ type: "removeRun", revision: scene.revision, run: place });
    };
    const edit = iconButton("edit", `Change ${title}`, () => variant && this.edit(place, variant, edit));
    const row = html(
      "li",
      {},
      html(
        "button",
        { class: "run-name", "aria-label": `Inspect ${title}`, "aria-description": summary },
        swatch(runLook(palette, place)),
        html("b", {}, title),
        " ",
        html("span", { class: "muted" }, summary),
      ),
      html("span", { class: "run-ending" }),
      html("span", { class: "run-residual", title: "Its residual now" }),
      variant && scene.editable ? edit : html("span"),
      place > 0 && (scene.editable || !variant)
        ? iconButton("close", `Remove ${title}`, remove)
        : html("span"),
    );
    row.addEventListener("click", ({ target }) => {
      if (!(target as Element).closest("vscode-button"))
        this.context.send({ type: "inspect", revision: scene.revision, run: place });
    });
    setAttribute(row, "title", `${title}: ${summary}`);
    return row;
  }

  private edit(place: number, variant: Variant, anchor: Element): void {
    const form = variantForm(variant, this.data.scene.runs[place], this.data.scene.methods, (changed) => {
      const { compare } = this.data.scene;
      if (place <= compare.length) this.setVariants(compare.with(place - 1, changed));
    });
    fill(this.editor, form);
    showPopover(this.editor, anchor);
    form.querySelector<HTMLElement>(".form-row > *")?.focus();
  }

  private offerPresets(): void {
    const { topology, scene } = this.data;
    const append = (variant: Variant) => (): void => this.setVariants([...this.data.scene.compare, variant]);
    const presets = presetsFor(topology, scene.methods).map(({ label, variant }) => ({
      label,
      disabled: scene.compare.some(({ title }) => title === label),
      run: append(variant),
    }));
    const copy = { label: "A copy to change", run: append({ title: `Variant ${this.numbersUsed + 1}` }) };
    openMenu("Add variant", [...presets, "separator", copy], this.add);
  }

  private setVariants(variants: readonly Variant[]): void {
    this.context.send({
      type: "edit",
      revision: this.data.scene.revision,
      edit: { type: "compare", variants },
    });
  }
}
