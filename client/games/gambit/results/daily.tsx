// How a daily deal went: beside the others who played it, and as a line to share.
import type { Daily, Others } from "../../../api.gen";
import { CopyButton, cx, plural, url } from "../../../kit";
import { nameOf } from "../names";
import { spokenDate } from "./calendar";
import "./results.css";

const BAND = 20;

/** It names the character and the score, and nothing of the cards or of who won. */
function shareLine(date: string, { seat, score, days_in_a_row: days }: Daily): string {
  const result = score === null ? `played as ${nameOf(seat)}` : `${score} of 100 as ${nameOf(seat)}`;
  return `Miranda’s Gambit, ${spokenDate(date)}: ${result}${days > 1 ? `, ${days} days in a row` : ""}. ${url("daily")}`;
}

function othersWords({ players, wins, beaten, mean }: Others): string {
  if (!players) return "No other try has been finished. Look again later to compare.";
  if (players === 1) {
    return `One other try has been finished. It ${wins ? "won" : "lost"}${mean === null ? "" : `, scoring ${mean}`}.`;
  }
  const told = `${players} other tries have been finished, and ${wins || "none"} won.`;
  return mean === null
    ? told
    : `${told} They averaged ${mean}, and you outscored ${beaten || "none"} of them.`;
}

function Bands({ bands, score }: { bands: number[]; score: number }) {
  const last = bands.length - 1;
  const own = Math.min(Math.floor(score / BAND), last);
  const everyone = bands.map((count, n) => count + +(n === own));
  return (
    <ol class="score-bands bare-list" aria-label="The scores of every try">
      {everyone.map((count, n) => (
        <li key={n} class={cx(n === own && "own")} style={{ "--share": count / Math.max(...everyone) }}>
          <span>
            {n * BAND}–{n === last ? 100 : (n + 1) * BAND - 1}
          </span>
          <span class="band" />
          <span>
            <span class="sr-only">tries: </span>
            {count}
            {n === own && (count > 1 ? ", with you" : ": you")}
          </span>
        </li>
      ))}
    </ol>
  );
}

export function DailyResult({ date, daily }: { date: string; daily: Daily }) {
  const { others, score, days_in_a_row: days } = daily;
  const line = shareLine(date, daily);
  return (
    <div class="daily-result stack tight">
      {others && <p>{othersWords(others)}</p>}
      {others && others.players > 1 && score !== null && <Bands bands={others.bands} score={score} />}
      {!!others?.players && (
        <p class="small muted">Each browser gets a try, so some may be second tries on known cards.</p>
      )}
      {days > 1 && <p class="caps">{plural(days, "day")} in a row</p>}
      <p class="share-line small">{line}</p>
      <CopyButton text={line} class="btn primary">
        Copy this to share
      </CopyButton>
    </div>
  );
}
