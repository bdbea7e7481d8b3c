// The coach's hint: its button, its words, and the move that it points to.
import { useState } from "preact/hooks";
import type { GambitView, Hint } from "../../api.gen";
import { ApiError, announce, api, Icon, toast } from "../../kit";
import type { Live } from "../../kit/game";
import type { Move } from "./move-types";
import { cardName, nameOf } from "./names";

export function instruction(move: Move): string {
  if (move.move === "play") return `Play the ${cardName(move.card)}.`;
  if (move.move !== "trade") return "Ask for no trade.";
  return `Give the ${cardName(move.give)} for ${nameOf(move.target)}’s ${cardName(move.take)}.`;
}

const GUESS = "Only a guess: the coach’s search is not running. ";
const told = (hint: Hint) => `${hint.guess ? GUESS : ""}${instruction(hint.move as Move)} ${hint.reason}`;

export function useHint(view: GambitView, live?: Live) {
  // A hint belongs to the choice that it was asked for.
  const choice = `${view.seat} ${view.events.at(-1)?.n} ${live?.table.revision}`;
  const [asked, setAsked] = useState<{ choice: string; hint?: Hint } | null>(null);
  const current = asked?.choice === choice ? asked : null;
  // After a guess it is worth asking again, since the search may be ready by now.
  const settled = !!current && !current.hint?.guess;

  async function ask({ asSeat }: Live) {
    if (settled) return;
    setAsked({ choice });
    try {
      const hint = await api.get("/api/tables/{table_id}/hint", asSeat);
      setAsked({ choice, hint });
      announce(told(hint));
    } catch (error) {
      setAsked(null);
      if (!(error instanceof ApiError)) throw error;
      if (error.code !== "no_choice") toast(error);
    }
  }

  const advice = live?.table.settings.hints !== false && live && (
    <>
      <button type="button" class="btn quiet small hint" aria-disabled={settled} onClick={() => ask(live)}>
        <Icon name="sparkle" /> {current && !current.hint ? "Thinking…" : "Hint"}
      </button>
      {current?.hint && <p class="advice">{told(current.hint)}</p>}
    </>
  );
  return { advice, suggest: current?.hint?.move as Move | undefined };
}
