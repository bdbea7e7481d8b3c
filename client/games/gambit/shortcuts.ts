// Past the moments that hold no choice: a forced card, and the bots' own exchanges.
import { useEffect, useRef, useState } from "preact/hooks";
import type { GambitView } from "../../api.gen";
import { api, toast } from "../../kit";
import type { Live } from "../../kit/game";
import type { Context } from "./context";
import { choices } from "./move-types";
import { useForcedCards } from "./preferences";

const FORCED_MS = 900;
/** In the first trick, the player is still taking in the table. */
const FIRST_FORCED_MS = 2500;

/** Plays the only card that may be played, once the table is `settled`. Says whether it is about to. */
export function useForcedCard({ view, legal, live, move }: Context, settled: boolean): boolean {
  const [wanted] = useForcedCards();
  const table = live?.table;
  // Playing again the card that was just taken back would leave no way to go back further.
  const undone = useRef({ revision: table?.revision, moves: -1 });
  if (table && undone.current.revision !== table.revision) {
    undone.current = { revision: table.revision, moves: table.moves };
  }
  const [card, another] = choices(legal, "play", "card");
  const away = table?.seats.some(({ id, away }) => id === view.seat && away);
  const free = table && !table.paused && !table.votes.length && !away && undone.current.moves !== table.moves;
  const forced = wanted && settled && free && move && !another ? card : undefined;
  useEffect(() => {
    if (!forced) return;
    // A steady delay would tell other people that the card was forced.
    const watched = table?.seats.some(({ id, bot }) => !bot && id !== view.seat);
    // If it is refused, another tab has played it.
    const play = () => move?.({ move: "play", card: forced }, { onRefusal: () => {} });
    const delay = (view.tricks ? FORCED_MS : FIRST_FORCED_MS) + (watched ? 2 * FORCED_MS * Math.random() : 0);
    const timer = setTimeout(play, delay);
    return () => clearTimeout(timer);
  }, [forced]);
  return !!forced;
}

/** Goes straight to the ending. It is there once no person's result can change. */
export function finishing({ view, live, move }: Context): (() => void) | undefined {
  const people = live?.table.seats.filter(({ bot }) => !bot).map(({ id }) => id) ?? [];
  const settled = people.every((id) => view.settled.some((seat) => seat === id));
  if (!view.seat || !people.includes(view.seat) || !settled || view.resting.includes(view.seat)) return;
  return () => move?.({ move: "finish" });
}

/** `hurry` is there while bots are trading among themselves, and `hurrying` until they wait for a person. */
export function useHurry(view: GambitView, live?: Live) {
  const [hurrying, setHurrying] = useState(false);
  const isBot = (seat: string | null) => !!live?.table.seats.some(({ id, bot }) => id === seat && bot);
  const botToMove = !!live?.table.seats.some(({ bot, waiting }) => bot && waiting) && !live?.table.paused;
  useEffect(() => {
    if (!botToMove) setHurrying(false);
  }, [botToMove, hurrying]);
  const open = view.request && !view.request.result ? view.request : null;
  const amongBots = botToMove && view.phase !== "play" && (!open || (isBot(open.by) && isBot(open.target)));
  if (!live || !view.seat || isBot(view.seat) || !amongBots || view.resting.includes(view.seat))
    return { hurrying };
  const hurry = () => {
    setHurrying(true);
    api.post("/api/tables/{table_id}/hurry", live.asSeat).catch(toast);
  };
  return { hurrying, hurry };
}
