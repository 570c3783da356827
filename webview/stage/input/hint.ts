import { fill, html, setText, show } from "../../dom";
import { valueText } from "../../numbers";
import { tickText } from "../../position";
import type { StageState } from "../stage-state";

/** A line of guidance for what the user is in the middle of, and the way back from a rewind. */
export class Hint {
  readonly element = html("div", { class: "stage-hint", hidden: true });
  private readonly text = html("span");
  private readonly back = html("button", { class: "link" });

  constructor(goBack: () => void) {
    fill(this.element, this.text, " ", this.back);
    this.back.addEventListener("click", goBack);
  }

  update(state: StageState): void {
    const guidance = guidanceFor(state);
    const left = guidance === "" && state.snapshot?.atStart && !state.playing ? state.rewoundFrom : null;
    if (left) setText(this.back, `Back to ${tickText(state.runFrames[0].topology, left)}`);
    setText(this.text, left ? "Rewound, because an edit changes the start." : guidance);
    show(this.back, left !== null);
    show(this.element, left !== null || guidance !== "");
  }
}

function guidanceFor({ runFrames, scene, dragged, linking }: StageState): string {
  const [{ topology, info }] = runFrames;
  if (linking) {
    const lead = linking.rewound ? "Rewound to the start. " : "";
    return `${lead}Click the other end of the ${linking.kind}. Esc cancels.`;
  }
  const name = dragged && info.nodeNames.at(dragged.node);
  if (dragged?.steps) return `Carrying ${name} frame by frame. Its starting position is kept. Esc cancels.`;
  if (dragged && !dragged.carried) {
    const start = `Start ${name} at ${valueText(dragged.to, topology.dimension, 8)}`;
    return dragged.rewound ? `Rewound. ${start}. Esc cancels.` : start;
  }
  if (topology.nodeCount > 0) return "";
  if (topology.engine) return "The world has no bodies yet.";
  const offer = topology.world ? ", or write one in the text" : " or to turn gravity on";
  return `This scene is empty.${scene?.editable ? ` Right-click to add a particle${offer}.` : ""}`;
}
