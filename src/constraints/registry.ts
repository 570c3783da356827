import type { Kind } from "./kind";
import { rod } from "./rod";
import { rope } from "./rope";
import { spring } from "./spring";

/** Every kind. A constraint's `kind` column holds a place in this list. */
export const KINDS: readonly Kind[] = [rod, rope, spring];

/** The place in `KINDS` of the kind that a `type` means between such ends, or -1. */
export function findKind(type: string, between: Kind["between"]): number {
  return KINDS.findIndex(
    (kind) => kind.between === between && (kind.name === type || kind.synonyms?.includes(type)),
  );
}
