import type { Splice } from "../base/splices";
import type { Expectation, Variant } from "../compile/scene";
import type { Vec3 } from "../math/vec3";
import type { AnyItem } from "../model/contact-ids";
import type { Item, SceneEvent } from "../model/model";

export type PropertyKey = "mass" | "length" | "stiffness" | "compliance";

export interface PropertyEdit {
  readonly type: "property";
  /** Not an index, so that a row of these need not wait for each other's scenes. */
  readonly id: string;
  readonly key: PropertyKey;
  readonly value: number;
  /** Sets it for all of this sort that the item's builder made. */
  readonly all?: boolean;
  /** Sets it only in the variant at this place in `compare`. */
  readonly variant?: number;
}

/** Something to change in a scene's text, in terms of its model. Each becomes one undoable edit. */
export type SceneEdit =
  | { readonly type: "move"; readonly node: number; readonly to: Vec3 }
  | { readonly type: "pin"; readonly node: number; readonly pinned: boolean }
  | { readonly type: "addParticle"; readonly at: Vec3 }
  | { readonly type: "link"; readonly a: number; readonly b: number; readonly kind: string }
  | { readonly type: "delete"; readonly item: Item }
  | PropertyEdit
  /** Any gravity makes the scene move, and null makes it a still solve. */
  | { readonly type: "gravity"; readonly to: Vec3 | null }
  /** Puts a constraint just before another, or last if `before` is null: in the `order` list, if there is one. */
  | { readonly type: "reorder"; readonly constraint: number; readonly before: number | null }
  /** Sets keys of `solver`, and removes those set to null. */
  | { readonly type: "solver"; readonly set: Readonly<Record<string, unknown>> }
  /** Writes out what the builder at this place in the source map's entries makes: to the bit, unless `rounded`. */
  | { readonly type: "expandBuilder"; readonly entry: number; readonly rounded?: boolean }
  | { readonly type: "addEvents"; readonly events: readonly SceneEvent[] }
  /** Gives no splices if the scene has this expectation already. */
  | { readonly type: "expect"; readonly expectation: Expectation }
  /** Plots a property of an item, such as its `force`. */
  | { readonly type: "addPlot"; readonly item: AnyItem; readonly property: string }
  | { readonly type: "removePlot"; readonly place: number }
  | { readonly type: "compare"; readonly variants: readonly Variant[] };

export type EditPlan =
  /** Sorted, and apart from each other, with offsets into the scene's text. */
  | { readonly splices: readonly Splice[] }
  /** The edit concerns what this entry's builder made: offer to expand it first. */
  | { readonly expandFirst: number }
  | { readonly refusal: string };
