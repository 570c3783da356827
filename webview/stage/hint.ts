import { valueText } from "../numbers";
import type { Show } from "./show";

/** A line of guidance for what the user is in the middle of, or nothing. */
export function hintFor({ subjects, scene, held, linking }: Show): string {
  const [{ topology, facts }] = subjects;
  if (linking) return `Click the other end of the ${linking.kind}. Esc cancels.`;
  if (held && !held.carried) {
    return `Start ${facts.nodeNames.at(held.node)} at ${valueText(held.to, topology.dimension, 8)}`;
  }
  if (topology.nodeCount > 0) return "";
  return `This scene is empty.${scene?.editable ? " Right-click to add a particle, or write one in the text." : ""}`;
}
