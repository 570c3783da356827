import { html, setText } from "../dom";
import { parseNumber, ruleText, type NumberRule } from "./number-rule";
import { textField, type Field } from "./toolkit";
import "./forms.css";

export interface NumberField extends Field<number> {
  /** What is typed. If that breaks the rule, it says so and returns null. */
  read(): number | null;
  select(): void;
  /** Like `set`, but it leaves alone what is being typed. */
  follow(value: number): void;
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
    setText(problem, value === null ? `${label} must be ${ruleText(rule)}. ${rule.advice ?? ""}`.trim() : "");
    return value;
  };
  const commit = (): void => {
    const value = read();
    if (value !== null && value !== known) onCommit?.((known = value));
  };
  const field = textField(label, commit);
  const set = (value: number): void => field.set(String((known = value)));
  field.element.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && parseNumber(field.get(), rule) === null && !Number.isNaN(known)) {
      set(known);
      read();
    }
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
    set,
    follow(value) {
      const isTyping = document.activeElement === field.element && parseNumber(field.get(), rule) !== known;
      if (value !== known && !isTyping) set(value);
    },
  };
}
