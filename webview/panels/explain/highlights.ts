import type { Cause, ShownExplanation, ShownFix } from "../../../src/protocol";
import type { Overlay } from "../../stage/draw-input";
import type { Stage } from "../../stage/stage";

interface Choices {
  /** The cause that stays lit. */
  readonly chosen: Cause | null;
  /** What the pointer or the focus is on. */
  readonly cause: Cause | null;
  readonly fix: ShownFix | null;
  readonly tension: boolean;
}

/** What the tab lays over the stage. */
export class Highlights {
  private explanation: ShownExplanation | null = null;
  private run: number | null = null;
  private choices: Choices = { chosen: null, cause: null, fix: null, tension: false };

  constructor(private readonly stage: Stage) {}

  setExplanation(explanation: ShownExplanation): void {
    this.explanation = explanation;
    const { causes, why } = explanation;
    this.choose({ chosen: why === null ? null : causes[why], cause: null, fix: null });
  }

  /** The place among the runs on the stage of the one that is explained. Null takes the overlay away. */
  showOn(run: number | null): void {
    if (run === null && this.run !== null) this.stage.setOverlay(null);
    this.run = run;
    this.choose({});
  }

  choose(choices: Partial<Choices>): void {
    this.choices = { ...this.choices, ...choices };
    const { run, explanation } = this;
    if (run !== null && explanation) this.stage.setOverlay({ ...overlayOf(explanation, this.choices), run });
  }
}

/** Calls back with whether the pointer or the focus is within an element. */
export function whileAttended(element: HTMLElement, listener: (attended: boolean) => void): void {
  for (const type of ["pointerenter", "focusin"]) element.addEventListener(type, () => listener(true));
  for (const type of ["pointerleave", "focusout"]) element.addEventListener(type, () => listener(false));
}

function overlayOf({ restPose, exactPose, tension }: ShownExplanation, choices: Choices): Overlay {
  const { fix, cause, chosen } = choices;
  const ghosts = [
    { label: "exact", pose: exactPose },
    { label: "at rest", pose: restPose },
    { label: "with the fix", pose: fix?.pose },
  ];
  return {
    ghosts: ghosts.flatMap(({ label, pose }) => (pose ? [{ label, pose }] : [])),
    highlighted: fix ? [] : (cause ?? chosen)?.items,
    values: choices.tension && tension ? { label: "tension at rest", unit: "", values: tension } : undefined,
  };
}
