import { html, setAttribute, show } from "../../dom";
import type { Composition } from "../compose";
import { WHY } from "../readout";

/** A link over each place that the picture has left for one. */
export class WhyLinks {
  readonly element = html("div", { class: "stage-why" });
  private readonly links: HTMLElement[] = [];

  constructor(private readonly ask: (run: number) => void) {}

  update(whys: Composition["whys"]): void {
    for (let run = 0; run < Math.max(whys.length, this.links.length); run++) {
      const [link, box] = [(this.links[run] ??= this.create(run)), whys[run]];
      show(link, Boolean(box));
      if (box) link.style.translate = `${Math.round(box.x)}px ${Math.round(box.y)}px`;
    }
  }

  private create(run: number): HTMLElement {
    const link = this.element.appendChild(html("button", { class: "link" }, WHY));
    setAttribute(link, "title", "Explain this run");
    link.addEventListener("click", () => this.ask(run));
    return link;
  }
}
