import { html, setText } from "../dom";
import { parseNumber, ruleText, type NumberRule } from "./number-rule";
import { textField, type Field } from "./toolkit";
import "./forms.css";

export interface NumberField extends Field<number> {
  /** What is typed. If that breaks the rule, it says so and returns null. */
  read(): number | null;
  select(): void;
}

/** A line under a form for what is wrong with it. */
export function problemLine(): HTMLElement {
  return html("p", { class: "form-problem", role: "alert" });
}

/** A text field for a number, which the up and down arrows step. */
export function numberField(
  label: string,
  rule: NumberRule,
  problem: HTMLElement,
  onCommit?: (value: number) => void,
): NumberField {
  let known = NaN;
  const read = (): number | null => {
    const value = parseNumber(field.get(), rule);
    setText(problem, value === null ? `${label} must be ${ruleText(rule)}.` : "");
    return value;
  };
  const commit = (): void => {
    const value = read();
    if (value !== null && value !== known) onCommit?.((known = value));
  };
  const field = textField(label, commit);
  field.element.addEventListener("keydown", (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction === undefined) return;
    event.preventDefault();
    const stepped = String(Number((Number(field.get()) + direction * rule.step).toPrecision(12)));
    if (parseNumber(stepped, rule) === null) return;
    field.set(stepped);
    commit();
  });
  return {
    element: field.element,
    read,
    select: field.select,
    set(value) {
      known = value;
      field.set(String(value));
    },
  };
}
