import { ConstraintState, STATE_NAMES, type Inspection, type Selection } from "../../../src/protocol";
import type { Component, ViewContext } from "../../component";
import { isMenuOpen, openMenu, type MenuItem } from "../../controls/menu";
import { plotEntries } from "../../controls/plot-menu";
import { toggling } from "../../controls/popover";
import { segments } from "../../controls/segments";
import { iconButton, setFace } from "../../controls/toolkit";
import { fill, html, setAttribute, setText, show, type Child } from "../../dom";
import { endsText, nextLead, nodeSort } from "../../names";
import { showsPasses, whereNext } from "../../position";
import { RunName } from "../../run-name";
import { sameItem } from "../../stage/item-menu";
import { constraintKeys, contactRows, type Row } from "../../stage/item-rows";
import { RunFrame } from "../../stage/run-frame";
import { kindsInUse } from "../../stage/topology-info";
import { sameItemIn, type ViewData } from "../../view-data";
import { describeDisturbances, describeNeighbours, describeNode } from "./inspector";
import { PropertyFields } from "./property-fields";
import { describeJoint, describeRecorded } from "./recorded";
import { typesetMoves, typesetNote, typesetTerms, valueRows } from "./typeset";
import "./derivation.css";

type Mode = "next" | "selected";

const MORE = { icon: "unfold", label: "Show more of the arithmetic", text: "" };
const LESS = { icon: "fold", label: "Show less of the arithmetic", text: "" };

interface Page {
  readonly title: string;
  readonly detail: string;
  readonly body: Child[];
  readonly outcome: Child[];
}

/** The arithmetic of the work that is next, or the inspector of what is selected. Its height is fixed until it is expanded. */
export class DerivationPanel implements Component {
  readonly element: HTMLElement;
  private readonly runName = new RunName();
  private readonly lead = html("span", { class: "derivation-lead" });
  private readonly title = html("b", { class: "id" });
  private readonly detail = html("span", { class: "derivation-detail muted" });
  private readonly body = html("div", {
    class: "derivation-body",
    tabindex: 0,
    role: "group",
    "aria-label": "Formulas",
  });
  private readonly outcome = html("div", { class: "derivation-outcome" });
  private readonly choices = [
    { value: "next", text: "Next" },
    { value: "selected", text: "Selected" },
  ] as const;
  private readonly switch = segments<Mode>("Arithmetic of", this.choices, (mode) => this.choose(mode));
  private readonly expander = iconButton(MORE.icon, MORE.label, () => {
    const expanded = this.element.classList.toggle("expanded");
    this.element.style.removeProperty("--tallest");
    setFace(this.expander, expanded ? LESS : MORE);
  });
  private readonly plotter = iconButton("graph-line", "Plot the selected item", () => this.togglePlotMenu());
  private readonly togglePlotMenu = toggling(this.plotter, isMenuOpen, () =>
    openMenu("Plot", this.plots, this.plotter),
  );
  private readonly fields: PropertyFields;
  private plots: MenuItem[] = [];
  /** What the body holds. It is as high as that, so that one can tell when it overflows. */
  private readonly content = html("div");
  private mode: Mode = "next";
  /** The inspector was asked for by hand, so it stays through steps. */
  private kept = false;
  private data?: ViewData;

  constructor(private readonly context: ViewContext) {
    this.fields = new PropertyFields(context.send);
    const head = html(
      "div",
      { class: "derivation-head" },
      html("div", {}, this.runName.element, " ", this.lead, " ", this.title, " ", this.detail),
      this.plotter,
      this.switch.element,
      this.expander,
    );
    this.element = html(
      "section",
      { class: "derivation", "aria-label": "Arithmetic" },
      head,
      this.fields.element,
      this.body,
      this.outcome,
    );
    this.body.append(this.content);
    const sizes = new ResizeObserver(() => {
      const cut = this.content.offsetHeight > this.body.clientHeight + 2;
      show(this.expander, cut || this.element.classList.contains("expanded"));
    });
    for (const watched of [this.body, this.content]) sizes.observe(watched);
  }

  update(data: ViewData): void {
    const [selection, { cause }] = [selectionOf(data), data.snapshot];
    const before = this.data?.snapshot;
    const other = !sameItem(selection?.item, this.data && selectionOf(this.data)?.item);
    this.data = data;
    this.runName.update(data);
    // In play and between frames there is no work worth reading, and an item can be tuned as it moves.
    const staysPut =
      this.fields.hasFocus || (data.topology.world !== null && (data.playing || data.run.atFrameEnd));
    if (!selection) [this.mode, this.kept] = ["next", false];
    else if (data.snapshot === before) return this.render(data);
    else if (other && cause !== "edit" && cause !== "step") this.mode = "selected";
    else if (cause !== "edit" && cause !== "select" && !this.kept && !staysPut) this.mode = "next";
    this.render(data);
  }

  private choose(mode: Mode): void {
    this.mode = mode;
    this.kept = mode === "selected";
    if (this.data) this.render(this.data);
  }

  private render(data: ViewData): void {
    const [selection, { next }] = [selectionOf(data), data.run];
    const inspected = this.mode === "selected" ? selection : null;
    const hasFields = this.fields.update(inspected, data);
    const page = inspected ? this.selectionPage(inspected, data, hasFields) : nextPage(next, data);
    const { topology } = data;
    const forces = kindsInUse(topology).some(({ positional }) => !positional);
    const room = topology.bodies.length > 0 ? "bodies" : forces ? "forces" : null;
    setAttribute(
      this.element,
      "data-room",
      !showsPasses(topology) ? "frames" : topology.engine ? null : room,
    );
    show(this.lead, !inspected && next !== null);
    show(this.switch.element, selection !== null);
    this.switch.set(this.mode);
    const own = sameItemIn(data.scene.runs[0], inspected?.item, topology);
    this.plots = own ? plotEntries(data.scene, own, this.context.send) : [];
    show(this.plotter, this.plots.length > 0);
    setText(this.lead, nextLead(next));
    setText(this.title, page.title);
    setText(this.detail, page.detail);
    // Expanded, it only grows, so that the stage does not jump at each step.
    if (this.element.classList.contains("expanded"))
      this.element.style.setProperty("--tallest", `${this.element.offsetHeight}px`);
    // A link that was followed is gone with its page: keep the keyboard in the panel.
    const onLink = document.activeElement?.matches(".derivation .link");
    fill(this.content, ...page.body);
    fill(this.outcome, ...page.outcome);
    if (onLink) this.body.focus();
  }

  private selectionPage(selection: Selection, data: ViewData, hasFields: boolean): Page {
    const { sort, index } = selection.item;
    const { topology, run } = data;
    if (sort === "contact") return this.contactPage(selection, data);
    if (run.absent?.[sort === "node" ? index : topology.nodeCount + index]) {
      const title = (sort === "node" ? data.nodeNames : data.constraintNames).at(index);
      return {
        title,
        detail: "",
        body: [typesetNote("It is not in the world at this moment.")],
        outcome: [],
      };
    }
    if (sort === "node") {
      return {
        title: data.nodeNames.at(index),
        detail: nodeSort(data, index),
        body: [describeNode(index, data, !hasFields)],
        outcome: describeNeighbours(index, data, this.context),
      };
    }
    const { kinds, kind } = data.topology;
    const { name, positional } = kinds[kind[index]];
    const detail = [name, endsText(data, index), selection.inspection?.sweep].filter(Boolean).join(" · ");
    const heading = { title: data.constraintNames.at(index), detail };
    if (topology.engine) {
      const isTraced = positional && showsPasses(topology) && selection.disturbances !== null;
      return {
        ...heading,
        body: [describeJoint(index, data)],
        outcome: [isTraced && describeDisturbances(selection, data.place, this.context)],
      };
    }
    const page = selection.inspection && inspectionPage(selection.inspection, data);
    return {
      ...heading,
      body: [
        summary(constraintKeys(new RunFrame(topology, run), index)),
        ...(page?.body ?? [typesetNote(`It is ${STATE_NAMES[data.run.states[index]]}.`)]),
      ],
      outcome: positional
        ? [describeDisturbances(selection, data.place, this.context)]
        : (page?.outcome ?? []),
    };
  }

  private contactPage(selection: Selection, data: ViewData): Page {
    const { item, inspection } = selection;
    const runFrame = new RunFrame(data.topology, data.run);
    const heading = {
      title: runFrame.info.nameOf(item),
      detail: ["contact", inspection?.sweep].filter(Boolean).join(" · "),
    };
    if (!runFrame.has(item))
      return { ...heading, body: [typesetNote("The two do not touch here at this moment.")], outcome: [] };
    const rows = contactRows(runFrame, item.index);
    return {
      ...heading,
      body: inspection
        ? [
            summary(rows.filter(([label]) => !["gap", "depth", "normal"].includes(label))),
            ...inspectionPage(inspection, data).body,
          ]
        : [valueRows(rows)],
      outcome: [describeDisturbances(selection, data.place, this.context)],
    };
  }
}

/** A line of numbers over the arithmetic. */
function summary(rows: readonly Row[]): Child {
  return (
    rows.length > 0 &&
    typesetNote(rows.map(([label, value]) => (label === "state" ? value : `${label} ${value}`)).join(" · "))
  );
}

function selectionOf({ snapshot, place }: ViewData): Selection | null {
  return place === snapshot.inspected ? snapshot.selection : null;
}

function inspectionPage(inspection: Inspection, data: ViewData): Page {
  const { title, type, constraint, contact, node, state, terms } = inspection;
  const { engine } = data.topology;
  const detail =
    constraint >= 0
      ? `${type} · ${endsText(data, constraint)}`
      : contact >= 0 || node >= 0
        ? type
        : (engine?.title ?? "");
  if (engine && constraint >= 0)
    return {
      title,
      detail,
      body: describeRecorded(inspection, data),
      outcome: typesetMoves(inspection, data),
    };
  if (engine?.wholeFrames) return { title, detail, body: [typesetNote(engine.wholeFrames)], outcome: [] };
  const { lines, result } = typesetTerms(inspection, data.topology.dimension);
  const skipped = state !== ConstraintState.active;
  const sentence = inspection.note !== "" && typesetNote(inspection.note);
  return {
    title,
    detail,
    body: terms.length > 0 && skipped ? lines : [sentence, ...lines],
    outcome: terms.length > 0 && skipped ? [sentence] : [...result, ...typesetMoves(inspection, data)],
  };
}

function nextPage(next: Inspection | null, data: ViewData): Page {
  if (!next)
    return { title: "", detail: "", body: [html("p", { class: "empty" }, "Nothing to solve.")], outcome: [] };
  const page = inspectionPage(next, data);
  return { ...page, detail: [page.detail, whereNext(data)].filter(Boolean).join(" · ") };
}
