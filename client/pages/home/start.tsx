// The one obvious start, and beside it a lesson for a newcomer or today's deal for someone who is back.
import type { Daily } from "../../api.gen";
import { nameOf, SEATS, type Seat } from "../../games/gambit/names";
import { playNow, useCharacter } from "../../games/gambit/play-now";
import { Icon, plural, Refusal, url, useTask } from "../../kit";
import { useToday } from "../daily/use-today";

function dailyNote({ state, seat, score, days_in_a_row: days }: Daily): string {
  const run = days > 1 ? `. ${plural(days, "day")} in a row` : "";
  if (state === "untried") return `Today’s deal is for ${nameOf(seat)}${run}`;
  if (state === "playing") return "You have not finished today’s deal";
  return `${score === null ? "You have had your try at" : `You scored ${score} on`} today’s deal${run}`;
}

export function PlayNow({
  label,
  ...attributes
}: {
  label: string;
  class: string;
  "aria-describedby"?: string;
}) {
  const { run, busy, error } = useTask();
  return (
    <>
      <button type="button" {...attributes} onClick={() => run(playNow)}>
        {busy ? "Dealing…" : label}
      </button>
      <Refusal error={error} />
    </>
  );
}

export function Start() {
  const [seat, setSeat] = useCharacter();
  const { daily } = useToday();
  const back = daily && (daily.games > 0 || daily.state !== "untried");
  return (
    <>
      <PlayNow class="btn primary big" label="Play now" aria-describedby="now" />
      <p id="now" class="small muted">
        Miranda’s Gambit, as{" "}
        <select
          aria-label="Your character"
          value={seat}
          onChange={(event) => setSeat(event.currentTarget.value as Seat)}
        >
          {SEATS.map((each) => (
            <option key={each} value={each}>
              {nameOf(each)}
            </option>
          ))}
        </select>{" "}
        against bots
      </p>
      <p class="other-ways">
        {back ? (
          <a class="btn" href={url("daily")}>
            <Icon name={daily.state === "finished" ? "check" : "sun"} /> Today’s deal
          </a>
        ) : (
          <a href={url("learn/gambit")}>Teach me first</a>
        )}
        <a href={url("new/gambit")}>Choose options</a>
      </p>
      {back && <p class="small muted daily-note">{dailyNote(daily)}</p>}
    </>
  );
}
