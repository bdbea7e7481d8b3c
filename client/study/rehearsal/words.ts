import type { CardView } from "../../api.gen";
import { plural } from "../../kit";

export type Stage = CardView["stage"];

export const STAGES: readonly Stage[] = ["whole", "gaps", "letters", "cue"];
export const STAGE_NAMES: Record<Stage, string> = {
  whole: "Whole",
  gaps: "Gaps",
  letters: "First letters",
  cue: "Cue only",
};

export function inTime(seconds: number): string {
  const minutes = Math.max(1, Math.round(seconds / 60));
  if (minutes < 60) return `in ${plural(minutes, "minute")}`;
  if (minutes < 23 * 60) return `in ${plural(Math.round(minutes / 60), "hour")}`;
  return `in ${plural(Math.round(minutes / (24 * 60)), "day")}`;
}

export function standing(card: CardView): string {
  if (!card.by_heart) return card.stage === "whole" ? "New" : STAGE_NAMES[card.stage];
  return card.due_in > 0 ? `By heart; again ${inTime(card.due_in)}` : "Due now";
}
