import type { Site } from "../../base/user-module";

export interface GameRequest {
  readonly id: number;
  readonly name: string;
  readonly data: unknown;
}

/** It has a file if the user's code is to blame. */
export type Fault = Partial<Site> & { readonly message: string };

export type GameReply = { readonly id: number } & (
  | { readonly type: "progress"; readonly progress: unknown }
  | { readonly type: "done"; readonly result: unknown }
  | { readonly type: "failed"; readonly fault: Fault }
);

/** Where a process that is about to end writes a `Fault`, as a line of JSON. A message might never be sent. */
export const LAST_WORDS_FD = 4;
