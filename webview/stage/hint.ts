import { fill, html, setText, show as reveal } from "../dom";
import { valueText } from "../numbers";
import { tickText } from "../position";
import type { Show } from "./show";

/** A line of guidance for what the user is in the middle of, and the way back from a rewind. */
export class Hint {
  readonly element = html("div", { class: "stage-hint", hidden: true });
  private readonly text = html("span");
  private readonly back = html("button", { class: "link" });

  constructor(goBack: () => void) {
    fill(this.element, this.text, " ", this.back);
    this.back.addEventListener("click", goBack);
  }

  update(show: Show): void {
    const guidance = guidanceFor(show);
    const left = guidance === "" && show.snapshot?.atStart && !show.playing ? show.rewoundFrom : null;
    if (left) setText(this.back, `Back to ${tickText(show.subjects[0].topology, left)}`);
    setText(this.text, left ? "Rewound, because an edit changes the start." : guidance);
    reveal(this.back, left !== null);
    reveal(this.element, left !== null || guidance !== "");
  }
}

function guidanceFor({ subjects, scene, held, linking }: Show): string {
  const [{ topology, facts }] = subjects;
  if (linking) {
    const lead = linking.rewound ? "Rewound to the start. " : "";
    return `${lead}Click the other end of the ${linking.kind}. Esc cancels.`;
  }
  const name = held && facts.nodeNames.at(held.node);
  if (held?.steps) return `Carrying ${name} frame by frame. Its start stays as it is. Esc cancels.`;
  if (held && !held.carried) {
    const start = `Start ${name} at ${valueText(held.to, topology.dimension, 8)}`;
    return held.rewound ? `Rewound. ${start}. Esc cancels.` : start;
  }
  if (topology.nodeCount > 0) return "";
  return `This scene is empty.${scene?.editable ? " Right-click to add a particle, or write one in the text." : ""}`;
}
