import { nameOf, SEATS, type Seat } from "../../games/gambit/names";
import { playNow, useCharacter } from "../../games/gambit/play-now";
import { Refusal, useTask } from "../../kit";

/** Gambit's one start: a game against bots, as the character beside the button. */
export function PlayNow() {
  const [seat, setSeat] = useCharacter();
  const { run, busy, error } = useTask();
  return (
    <>
      <button type="button" class="btn primary" onClick={() => run(playNow)}>
        {busy ? "Dealing…" : "Play now"}
      </button>
      <select
        aria-label="Your character"
        value={seat}
        onChange={(event) => setSeat(event.currentTarget.value as Seat)}
      >
        {SEATS.map((each) => (
          <option key={each} value={each}>
            as {nameOf(each)}
          </option>
        ))}
      </select>
      <Refusal error={error} />
    </>
  );
}
