// The line that always says whose move it is and what to do, with the buttons for a trade.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { GambitView } from "../../api.gen";
import { announce, cx, Icon } from "../../kit";
import { Chip } from "./card";
import { useScreen } from "./context";
import { offered } from "./move-types";
import { cardName, nameOf, SUIT_NAMES, suitOf } from "./names";
import { PartNote } from "./part-note";
import type { Trading } from "./trading";

function words(view: GambitView, mine: boolean, voting: boolean): string {
  if (!view.turn) return "";
  if (view.seat && view.resting.includes(view.seat)) return "Playing on to the ending…";
  const name = nameOf(view.turn);
  if (view.guess?.open) return `${name} to answer. Guess along.`;
  const led = view.trick[0] && SUIT_NAMES[suitOf(view.trick[0].card)];
  const last = view.safe.length > 0;
  if ((view.request?.answer ?? view.request?.line)?.accepted === null) {
    if (voting) return "The table is voting.";
    return mine ? "Your turn: let it go, or ask the table." : `${name} may ask the table to judge.`;
  }
  switch (view.phase) {
    case "play":
      if (mine) return led ? `Your turn: ${led} were led.` : "Your turn to lead.";
      return `${name} to ${led ? "play" : "lead"}.`;
    case "trade":
      if (mine) return last ? "Your last turn: trade, or pass." : "Your turn: trade, or pass.";
      return last ? `${name}’s last turn.` : `${name} may ask for a trade.`;
    case "recite":
      return mine ? "Your turn: give your line." : `${name} to recite.`;
    default:
      return mine ? "Your turn: give the next line." : `${name} to answer.`;
  }
}

interface Props {
  /** Present while the viewer is choosing a trade. */
  trading?: Trading;
  /** The viewer's only card is about to be played for them. */
  forced?: boolean;
  onHurry?(): void;
  onFinish?(): void;
  children?: ComponentChildren;
}

export function ActionBar({ trading, forced, onHurry, onFinish, children }: Props) {
  const { view, legal, move, live, suggest } = useScreen();
  const voting = !!live?.table.votes.some(({ kind }) => kind === "game");
  // A record shows a seat's hand, but its reader is not that player.
  const mine = view.turn === view.seat && !!(move || live);
  const text = forced ? "Only one card will do: it plays itself." : words(view, mine, voting);
  const { warning } = view;
  // Before the fourth trick, whenever a card could take it; afterwards, until the next one is played.
  const warn = warning?.taken
    ? view.events.some((e) => e.kind === "fourth" && e.seat === view.seat)
    : mine && !!warning?.cards.length;
  const caution = warn ? warning?.message : undefined;
  useEffect(() => {
    const more = caution && !warning?.taken ? caution : view.consequence;
    if ((mine || view.guess?.open) && move) announce(more ? `${text} ${more}` : text);
  }, [mine, text, view.events.at(-1)?.n]);

  const own = view.players.find(({ seat }) => seat === view.seat);
  // A first card that plays itself leaves no time to read this, so it then stays for a second trick.
  const openingTricks = useRef(1);
  if (forced && !view.tricks) openingTricks.current = 2;
  const part = move && view.tricks < openingTricks.current && view.phase === "play" && own;
  const { give, take, target } = trading ?? {};
  const ready = give && take && target;
  return (
    <div class={cx("prompt", mine && "mine")}>
      {caution && <p class="caution">{caution}</p>}
      {part && (
        <p class="advice opening">
          You are {nameOf(part.seat)}. {!live?.table.stage && <PartNote seat={part.seat} />}{" "}
          <span class="opening-goal">
            Among the cards that you take, you want <b>{part.goal.toLowerCase()}</b>.
          </span>
        </p>
      )}
      {trading && own && !own.reachable && !live?.table.stage && (
        <p class="advice">You cannot win now, but ending nearer your goal can raise your score.</p>
      )}
      <p class="cue">{text}</p>
      {onFinish && (
        <button type="button" class="btn quiet small" onClick={onFinish}>
          <Icon name="last" /> Skip to the ending
        </button>
      )}
      {onHurry && !onFinish && (
        <button type="button" class="btn quiet small" onClick={onHurry}>
          <Icon name="last" /> Hurry
        </button>
      )}
      {children}
      {trading && (
        <div class="asking">
          {offered(legal, "pass") && (
            <button
              type="button"
              class={cx("btn", suggest?.move === "pass" && "suggested")}
              onClick={() => move?.({ move: "pass" })}
            >
              No trade
            </button>
          )}
          <button
            type="button"
            class="btn primary"
            disabled={!ready}
            aria-label={
              ready
                ? `Ask ${nameOf(target)} for the ${cardName(take)}, giving the ${cardName(give)}`
                : undefined
            }
            onClick={() => ready && move?.({ move: "trade", target, give, take })}
          >
            {ready ? (
              <>
                Ask {nameOf(target)} <Chip card={give} /> for <Chip card={take} />
              </>
            ) : (
              `Pick a card to ${give ? "take" : "give"}`
            )}
          </button>
        </div>
      )}
    </div>
  );
}
