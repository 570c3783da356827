import { JOINT_TYPES } from "./joints";
import { PWE_KEYS } from "./translation";
import { PWE_HELP } from "./vocabulary";

const WORDS = new Set([...JOINT_TYPES, ...[...PWE_HELP.values()].flatMap(({ keys }) => Object.keys(keys))]);
const QUOTED = /"(\w+)"/g;

/** A message about a scene in a joint file's words, with no advice that a joint file cannot follow. */
export function inPweWords(message: string): string {
  const cut = message.lastIndexOf("; ");
  if (cut < 0) return message;
  const problem = message.slice(0, cut).replace(QUOTED, (_, key: string) => `"${PWE_KEYS.get(key) ?? key}"`);
  const advice = message.slice(cut + 2);
  const ways = advice.split(", or ").filter(canFollow);
  if (ways.length === 0) return `${problem}; convert this file to a scene, and ${advice}`;
  const tuples = ways.join(", or ").replace(/\[([-\d., e]+)\]/g, "($1)");
  return `${problem}; ${tuples}`;
}

function canFollow(advice: string): boolean {
  return (
    !/\ba body\b|\bjoin bodies\b/.test(advice) &&
    [...advice.matchAll(QUOTED)].every(([, word]) => WORDS.has(word))
  );
}
