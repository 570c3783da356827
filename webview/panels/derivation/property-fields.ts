import type { PropertyKey, Selection } from "../../../src/protocol";
import type { ViewContext } from "../../component";
import { numberField, problemLine, type NumberField } from "../../controls/number-field";
import { stepFor, type NumberRule } from "../../controls/number-rule";
import { segments } from "../../controls/segments";
import { fill, html, setText, show } from "../../dom";
import type { ViewData } from "../../view-data";
import "./property-fields.css";

interface Look extends Omit<NumberRule, "whole" | "least" | "step"> {
  readonly label: string;
  readonly help: string;
}

const SHARE = "The share of the error that one projection removes.";
const LOOKS: Record<PropertyKey | "springStiffness", Look> = {
  mass: { label: "Mass", help: "Only the ratios of masses matter to a rigid link." },
  length: { label: "Length", help: "The rest length.", most: Infinity },
  stiffness: {
    label: "Stiffness",
    help: SHARE,
    most: 1,
    advice: `${SHARE} For a spring constant k, set a compliance of 1/k.`,
  },
  compliance: {
    label: "Compliance",
    help: "Stretch per unit of force. It takes the place of stiffness.",
    most: Infinity,
  },
  springStiffness: { label: "Stiffness", help: "Force per unit of stretch.", most: Infinity },
};
const SCOPES = [
  { value: "one", text: "This" },
  { value: "all", text: "All" },
] as const;
/** A length that nobody wrote has all the digits of a square root. */
const DIGITS = 7;

/** The selected item's length, mass and stiffness, to be typed over. In a variant they go to its `set`. */
export class PropertyFields {
  readonly element = html("div", { class: "properties", role: "group", "aria-label": "Set", hidden: true });
  private readonly problem = problemLine();
  private readonly scope = segments("Set it for", SCOPES, (scope) => (this.all = scope === "all"));
  private all = false;
  private fields = new Map<PropertyKey, NumberField>();
  /** What the fields were made for. They outlast its edits, and so keep the focus. */
  private subject = "";

  constructor(private readonly send: ViewContext["send"]) {}

  get hasFocus(): boolean {
    return this.element.contains(document.activeElement);
  }

  /** Returns whether there is anything to set. */
  update(selection: Selection | null, data: ViewData): boolean {
    const { scene, topology } = data;
    const settable = scene.editable && topology.variant !== null ? selection?.properties : undefined;
    const values = (Object.entries(settable ?? {}) as [PropertyKey, number][]).filter(
      ([key]) => key !== "compliance" || scene.format === "json",
    );
    show(this.element, values.length > 0);
    if (!selection || values.length === 0) return ((this.subject = ""), false);

    const { sort, index } = selection.item;
    const id = (sort === "node" ? data.nodeNames : data.constraintNames).at(index);
    const isSpring = sort === "constraint" && !topology.kinds[topology.kind[index]].positional;
    const variant = topology.variant ? topology.variant - 1 : undefined;
    const subject = JSON.stringify([id, variant, isSpring, values.map(([key]) => key)]);
    if (subject !== this.subject) {
      this.subject = subject;
      const field = ([key, start]: [PropertyKey, number]): [PropertyKey, NumberField] => {
        const { label, help, ...limits } = LOOKS[isSpring && key === "stiffness" ? "springStiffness" : key];
        const rule = { whole: false, least: 0, step: stepFor(start || 0.01), ...limits };
        const made = numberField(label, rule, this.problem, (value) => {
          const edit = { type: "property", id, key, value, all: this.all, variant } as const;
          this.send({ type: "edit", revision: scene.revision, edit });
        });
        made.element.title = help;
        return [key, made];
      };
      this.fields = new Map(values.map(field));
      setText(this.problem, "");
      const inputs = [...this.fields.values()].map(({ element }) => element);
      fill(this.element, ...inputs, this.scope.element, this.problem);
    }
    show(this.scope.element, selection.builder !== null);
    this.scope.element.title = `Set it for this one alone, or for all of ${selection.builder}`;
    for (const [key, value] of values) this.fields.get(key)?.follow(Number(value.toPrecision(DIGITS)));
    return true;
  }
}
