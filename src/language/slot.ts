import type { Span } from "../base/splices";
import type { Item } from "../model/model";

/** A key or a fixed value that may be written. */
export interface Offer {
  readonly label: string;
  readonly isKey: boolean;
  /** What to insert, as a snippet. */
  readonly snippet: string;
  /** In Markdown. */
  readonly help?: string;
}

/** What may be written at a place in the text. */
export interface Slot {
  /** What has been typed of it, with its quotes. */
  readonly span: Span;
  /** The sorts of ids that fit. */
  readonly sorts: readonly (Item["sort"] | "builder")[];
  readonly offers: readonly Offer[];
  /** Set inside the quotes of an expression: its text up to the cursor. */
  readonly expression?: string;
  /** Where a comma is missing before it. */
  readonly commaAt?: number;
  /** Set where a whole entry may begin: the list or block that it is in, and what must follow it. */
  readonly entry?: { readonly section: string; readonly ending: string };
}

/** What the key or fixed value in `span` means, in Markdown. */
export interface Help {
  readonly span: Span;
  readonly text: string;
}
