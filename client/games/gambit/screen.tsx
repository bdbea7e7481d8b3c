import { useState } from "preact/hooks";
import type { GambitView, Hint } from "../../api.gen";
import { ApiError, announce, api, Icon, toast, url } from "../../kit";
import type { AnyMove, ScreenProps } from "../../kit/game";
import { AfterGame } from "../../table/after-game";
import { Board } from "./board";
import { cardName, nameOf } from "./names";
import { ReviewButton } from "./review/handover";

function told({ move, reason }: Hint): string {
  const { card, target, give, take } = move as Record<string, string | undefined>;
  if (card) return `Play the ${cardName(card)}. ${reason}`;
  if (!target || !give || !take) return `Ask for no trade. ${reason}`;
  return `Give the ${cardName(give)} for ${nameOf(target)}’s ${cardName(take)}. ${reason}`;
}

export function Screen({ position: { view, legal }, seats, move, live, record }: ScreenProps<GambitView>) {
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
      onMove={move}
      seats={seats}
      live={live}
      book
      suggest={current?.hint?.move as AnyMove | undefined}
      advice={advice}
    >
      {live && (
        <AfterGame live={live}>
          <a class="btn" href={url(`t/${live.id}/review`)}>
            <Icon name="sparkle" /> Review the game with the coach
          </a>
        </AfterGame>
      )}
      {record && <ReviewButton record={record.text} />}
    </Board>
  );
}
