import { ConstraintState, Phase, STATE_NAMES, type Inspection, type Selection } from "../../../src/protocol";
import { segments } from "../../controls/segments";
import { iconButton, setFace } from "../../controls/toolkit";
import { fill, html, setAttribute, setText, show, type Child } from "../../dom";
import { endsText, kindsInUse, nodeSort } from "../../labels";
import { countText } from "../../numbers";
import type { Moment, Part, ViewContext } from "../../part";
import { sameItem } from "../../stage/item-menu";
import { describeDisturbances, describeNeighbours, describeNode } from "./inspector";
import { typesetMoves, typesetNote, typesetTerms } from "./typeset";
import "./working.css";

type Subject = "next" | "selected";

const MORE = { icon: "unfold", label: "Show more of the working", text: "" };
const LESS = { icon: "fold", label: "Show less of the working", text: "" };

interface Page {
  readonly title: string;
  readonly detail: string;
  readonly body: Child[];
  readonly outcome: Child[];
}

/** The arithmetic of the work that is next, or the inspector of what is selected. Its height is fixed. */
export class WorkingPanel implements Part {
  readonly element: HTMLElement;
  private readonly lead = html("span", { class: "working-lead" }, "Next");
  private readonly title = html("b", { class: "id" });
  private readonly detail = html("span", { class: "working-detail muted" });
  private readonly body = html("div", {
    class: "working-body",
    tabindex: 0,
    role: "group",
    "aria-label": "Working",
  });
  private readonly outcome = html("div", { class: "working-outcome" });
  private readonly choices = [
    { value: "next", text: "Next" },
    { value: "selected", text: "Selected" },
  ] as const;
  private readonly switch = segments<Subject>("Arithmetic of", this.choices, (subject) =>
    this.choose(subject),
  );
  private readonly expander = iconButton(MORE.icon, MORE.label, () => {
    const expanded = this.element.classList.toggle("expanded");
    setFace(this.expander, expanded ? LESS : MORE);
  });
  /** What the body holds. It is as high as that, so that one can tell when it overflows. */
  private readonly content = html("div");
  private subject: Subject = "next";
  /** The inspector was asked for by hand, so it stays through steps. */
  private kept = false;
  private moment?: Moment;

  constructor(private readonly context: ViewContext) {
    const head = html(
      "div",
      { class: "working-head" },
      this.lead,
      this.title,
      " ",
      this.detail,
      this.switch.element,
      this.expander,
    );
    this.element = html(
      "section",
      { class: "working", "aria-label": "Arithmetic" },
      head,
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

  update(moment: Moment): void {
    const { selection, cause } = moment.snapshot;
    const before = this.moment?.snapshot;
    this.moment = moment;
    const other = !sameItem(selection?.item, before?.selection?.item);
    if (!selection) [this.subject, this.kept] = ["next", false];
    else if (moment.snapshot === before) return this.render(moment);
    else if (cause === "select" || (other && cause !== "edit" && cause !== "step")) this.subject = "selected";
    else if (cause !== "edit" && !this.kept) this.subject = "next";
    this.render(moment);
  }

  private choose(subject: Subject): void {
    this.subject = subject;
    this.kept = subject === "selected";
    if (this.moment) this.render(this.moment);
  }

  private render(moment: Moment): void {
    const { selection, next } = moment.snapshot;
    const inspected = this.subject === "selected" ? selection : null;
    const page = inspected ? this.selectionPage(inspected, moment) : nextPage(next, moment);
    const { topology } = moment;
    const forces = kindsInUse(topology).some(({ positional }) => !positional);
    setAttribute(this.element, "data-room", topology.bodies.length > 0 ? "bodies" : forces ? "forces" : null);
    show(this.lead, !inspected && next !== null);
    show(this.switch.element, selection !== null);
    this.switch.set(this.subject);
    setText(this.title, page.title);
    setText(this.detail, page.detail);
    // A link that was followed is gone with its page: keep the keyboard in the panel.
    const onLink = document.activeElement?.matches(".working .link");
    fill(this.content, ...page.body);
    fill(this.outcome, ...page.outcome);
    if (onLink) this.body.focus();
  }

  private selectionPage(selection: Selection, moment: Moment): Page {
    const { sort, index } = selection.item;
    if (sort === "node") {
      return {
        title: moment.nodeNames.at(index),
        detail: nodeSort(moment.topology, index),
        body: [describeNode(index, moment)],
        outcome: describeNeighbours(index, moment, this.context),
      };
    }
    const { kinds, kind } = moment.topology;
    const { name, positional } = kinds[kind[index]];
    const page = selection.inspection && inspectionPage(selection.inspection, moment);
    return {
      title: moment.constraintNames.at(index),
      detail: `${name} · ${endsText(moment, index)}`,
      body: page?.body ?? [typesetNote(`It is ${STATE_NAMES[moment.run.states[index]]}.`)],
      outcome: positional ? [describeDisturbances(selection, this.context)] : (page?.outcome ?? []),
    };
  }
}

function inspectionPage(inspection: Inspection, moment: Moment): Page {
  const { title, type, constraint, contact, state, terms } = inspection;
  const { lines, result } = typesetTerms(inspection, moment.topology.dimension);
  const skipped = state !== ConstraintState.active;
  const sentence = inspection.note !== "" && typesetNote(inspection.note);
  return {
    title,
    detail: constraint >= 0 ? `${type} · ${endsText(moment, constraint)}` : contact >= 0 ? type : "",
    body: terms.length > 0 && skipped ? lines : [sentence, ...lines],
    outcome: terms.length > 0 && skipped ? [sentence] : [...result, ...typesetMoves(inspection, moment)],
  };
}

function nextPage(next: Inspection | null, moment: Moment): Page {
  if (!next)
    return { title: "", detail: "", body: [html("p", { class: "empty" }, "Nothing to solve.")], outcome: [] };
  const page = inspectionPage(next, moment);
  const { phase, pass } = moment.run.cursor;
  return phase === Phase.pass ? { ...page, detail: `${page.detail} · in pass ${countText(pass + 1)}` } : page;
}
