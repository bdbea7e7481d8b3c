import type { Comparison } from "../../../api.gen";

/** A share in tenths, never rounded to all or none unless it is. */
const tenths = (count: number, of: number) => Math.min(9, Math.max(1, Math.round((10 * count) / of)));

function odds(name: string, wins: number, replays: number): string {
  if (wins === 0) return `No bot won this deal as ${name}.`;
  if (wins === replays) return `Every bot won this deal as ${name}.`;
  const often = wins <= replays / 4 ? "seldom" : wins < (3 * replays) / 4 ? "sometimes" : "usually";
  return `${name} ${often} wins this deal.`;
}

/** A result beside the bots' replays, in two sentences. */
export function scoreWords(name: string, won: boolean, field: Comparison, replays: number): string {
  const { wins, beaten, tied } = field;
  const share = (count: number) =>
    count === replays ? "all of them" : `${tenths(count, replays)}\u00a0in\u00a010`;
  const told = odds(name, wins, replays);
  if (won) return `${told} ${beaten ? `You won where ${share(beaten)} lost.` : "So did you."}`;
  if (beaten === replays) return `${told} You came closer than any bot.`;
  // Two rounded shares would not add up to the score.
  if (beaten && tied)
    return `${told} You came closer than ${beaten} of ${replays} bots, and tied with ${tied}.`;
  if (beaten) return `${told} You came closer than ${share(beaten)}.`;
  if (tied === replays) return `${told} You tied with every bot.`;
  return `${told} ${tied ? `You tied with ${tied} of ${replays} bots, and the rest did better.` : "Every bot did better."}`;
}
