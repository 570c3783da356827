import { applySplices } from "../../base/splices";
import { renameIds, sidesIn } from "../../expressions/rename";
import { findItem, nameOf } from "../../model/model";
import type { ItemKeys } from "../item-keys";
import { IN_BRACES, type BreakpointOptions } from "./breakpoint";

/** What a breakpoint has been told in words. `id` is that of a function breakpoint. */
export type Wording = BreakpointOptions & { readonly id?: string };

/** The items that one breakpoint's ids stood for when they were first read. An edit can give them other ids. */
export class MeantItems {
  constructor(private readonly keyOfId = new Map<string, string>()) {}

  /** The same wording, in the ids that its items have now. An id that is new to it is taken as it stands. */
  reword({ id, condition, hitCondition, logMessage }: Wording, keys: ItemKeys): Wording {
    const rename = (text: string): string => renameIds(text, (written) => this.idNow(written, keys));
    return {
      id: id && (this.idNow(id, keys) ?? this.contactNow(id, keys)),
      condition: condition && rename(condition),
      hitCondition,
      logMessage: logMessage?.replace(IN_BRACES, (_, text: string) => `{${rename(text)}}`),
    };
  }

  /** For the breakpoint that takes the new wording. */
  reworded(keys: ItemKeys): MeantItems {
    return new MeantItems(new Map([...this.keyOfId].map(([id, key]) => [this.idNow(id, keys) ?? id, key])));
  }

  private contactNow(name: string, keys: ItemKeys): string {
    const sides = sidesIn(name, (id) => this.idNow(id, keys));
    return applySplices(
      name,
      sides.map(({ start, end, found }) => ({ start, end, text: found })),
    );
  }

  private idNow(id: string, keys: ItemKeys): string | null {
    const { model } = keys.scene;
    const named = this.keyOfId.has(id) ? null : findItem(model, id);
    if (named) this.keyOfId.set(id, keys.keyOf(named));
    const key = this.keyOfId.get(id);
    if (key === undefined) return null;
    const item = keys.itemOf(key);
    return item ? nameOf(model, item) : id;
  }
}
