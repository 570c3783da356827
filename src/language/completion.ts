import type { SceneFormat } from "../formats/registry";
import { jsonHelp, jsonSlot } from "./json-help";
import { pweHelp, pweSlot } from "./pwe-help";
import type { Help, Slot } from "./slot";

const GUIDES = {
  json: { slotAt: jsonSlot, helpAt: jsonHelp },
  pwe: { slotAt: pweSlot, helpAt: pweHelp },
} satisfies Record<SceneFormat, unknown>;

export function slotAt(text: string, format: SceneFormat, offset: number): Slot | null {
  return GUIDES[format].slotAt(text, offset);
}

export function helpAt(text: string, format: SceneFormat, offset: number): Help | null {
  return GUIDES[format].helpAt(text, offset);
}
