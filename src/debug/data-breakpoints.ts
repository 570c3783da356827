import type { DebugProtocol } from "@vscode/debugprotocol";
import { propertiesOf } from "../expressions/properties";
import { findAny, nameOfAny, type AnyItem } from "../model/contact-ids";
import type { Model } from "../model/model";

const WHOLE: Record<AnyItem["sort"], string> = { node: "position", constraint: "error", contact: "error" };
const FIXED = ["type", "mass", "length"];

/** A data id is `id.property`. An id may hold dots; a property never does. */
export function splitDataId(dataId: string): { id: string; property: string } {
  const dot = dataId.lastIndexOf(".");
  return { id: dataId.slice(0, Math.max(dot, 0)), property: dataId.slice(dot + 1) };
}

/** `name` is a variable of `owner`, or with none an expression such as `P1` or `c0.error`. */
export function dataBreakpointInfo(
  model: Model,
  owner: AnyItem | null,
  name: string,
): DebugProtocol.DataBreakpointInfoResponse["body"] {
  const written = owner ? `${nameOfAny(model, owner)}.${name}` : name;
  const whole = owner ? null : findAny(model, written);
  const { id, property } = whole ? { id: written, property: WHOLE[whole.sort] } : splitDataId(written);
  const item = findAny(model, id);
  if (!item || !propertiesOf(item.sort, model).has(property) || FIXED.includes(property)) {
    return {
      dataId: null,
      description: "Watch a particle's position or velocity, or a constraint's error, force or state.",
    };
  }
  const dataId = `${id}.${property}`;
  return { dataId, description: dataId, accessTypes: ["write"], canPersist: true };
}
