import type { ModeSplit, PassSpan } from "../explain/modes/modes";

export type { Mode, ModeSplit } from "../explain/modes/modes";
export { partAfter } from "../explain/modes/split";

/** Which passes of the run at this place are to be split into modes. */
export interface ModesQuestion extends PassSpan {
  readonly revision: number;
  readonly run: number;
  /** The view's own name for it, which comes back with the answer. */
  readonly key: string;
}

/** Takes the place of this view's last question. Null only withdraws that. */
export interface ModesViewMessage {
  readonly type: "modes";
  readonly question: ModesQuestion | null;
}

export interface ModesHostMessage {
  readonly type: "modes";
  readonly key: string;
  /** Or a sentence on why there is no split. */
  readonly answer: ModeSplit | string;
}
