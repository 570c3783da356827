import type { Site } from "../../base/user-module";

/** What was made of a text, by a key. The host keeps these, so that a game's next process starts no compiler. */
export type Memo = readonly [key: string, { readonly from: string; readonly made: string }];

export type GameRequest =
  | { readonly type: "memos"; readonly memos: readonly Memo[] }
  | { readonly type: "call"; readonly id: number; readonly name: string; readonly data: unknown };

/** It has a file if the user's code is to blame. */
export type Fault = Partial<Site> & { readonly message: string };

export type GameReply =
  | { readonly type: "memo"; readonly memo: Memo }
  | { readonly type: "progress"; readonly id: number; readonly progress: unknown }
  | { readonly type: "done"; readonly id: number; readonly result: unknown }
  | { readonly type: "failed"; readonly id: number; readonly fault: Fault };

/** Where a process that cannot go on writes a `Fault`, as a line of JSON. A message might never be sent. */
export const LAST_WORDS_FD = 4;
