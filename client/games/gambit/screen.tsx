import { useState } from "preact/hooks";
import type { GambitMove, GambitView, Hint } from "../../api.gen";
import { ApiError, announce, api, Icon, toast } from "../../kit";
import type { ScreenProps } from "../../kit/game";
import { Board } from "./board";
import type { Move } from "./moves";
import { cardName, nameOf } from "./names";
import { Afterwards } from "./results/afterwards";
import { ReviewButton } from "./review/handover";

function told(hint: Hint): string {
  const move = hint.move as Move;
  if (move.move === "play") return `Play the ${cardName(move.card)}. ${hint.reason}`;
  if (move.move !== "trade") return `Ask for no trade. ${hint.reason}`;
  return `Give the ${cardName(move.give)} for ${nameOf(move.target)}’s ${cardName(move.take)}. ${hint.reason}`;
}

export function Screen({
  position: { view, legal },
  seats,
  move,
  live,
  record,
}: ScreenProps<GambitView, GambitMove>) {
  // A hint belongs to the choice that it was asked for.
  const choice = `${view.seat} ${view.events.at(-1)?.n} ${live?.table.revision}`;
  const [asked, setAsked] = useState<{ choice: string; hint?: Hint } | null>(null);
  const current = asked?.choice === choice ? asked : null;

  async function ask(path: string) {
    if (current) return;
    setAsked({ choice });
    try {
      const hint = await api<Hint>(path);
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
      <button
        type="button"
        class="btn quiet small hint"
        aria-disabled={!!current}
        onClick={() => ask(live.path("hint"))}
      >
        <Icon name="sparkle" /> {current && !current.hint ? "Thinking…" : "Hint"}
      </button>
      {current?.hint && <p class="advice">{told(current.hint)}</p>}
    </>
  );
  return (
    <Board
      view={view}
      legal={legal}
      move={move}
      seats={seats}
      live={live}
      sidePanel
      suggest={current?.hint?.move as Move | undefined}
      advice={advice}
    >
      {live && <Afterwards live={live} />}
      {record && <ReviewButton record={record.text} />}
    </Board>
  );
}
