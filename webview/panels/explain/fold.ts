import { fill, html, setText, show, type Child } from "../../dom";

/** A part of the tab that starts folded. It stays as the reader left it from one report to the next. */
export class Fold {
  readonly element: HTMLDetailsElement;
  private readonly title = html("summary");
  private readonly content = html("div");

  constructor(name: string) {
    this.element = html("details", { class: "explain-fold", "data-fold": name, hidden: true });
    this.element.append(this.title, this.content);
  }

  /** With no content, it hides. */
  set(title: string, ...content: Child[]): void {
    setText(this.title, title);
    fill(this.content, ...content);
    show(this.element, this.content.hasChildNodes());
  }
}
