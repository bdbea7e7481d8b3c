// Past the moments that hold no choice: a forced card, and the bots' own exchanges.
import { useEffect, useRef, useState } from "preact/hooks";
import { api, toast } from "../../kit";
import type { Context } from "./context";
import { choices } from "./move-types";
import { useForcedCards } from "./preferences";

const FORCED_MS = 900;
/** In the first trick, the player is still taking in the table. */
const FIRST_FORCED_MS = 2500;
const IDLE_MS = 4000;

/** By post the server does it, and only if asked to: an open tab would tell the others as much as it does. */
export const isByPost = (live: Context["live"]): boolean => live?.table.settings.meeting === "post";

const usePlaysItself = (live: Context["live"]): boolean => useForcedCards()[0] && !isByPost(live);

/** Plays the only card that may be played, once the table is `settled`. Says whether it is about to. */
export function useForcedCard(
  { view, legal, live, move }: Context,
  settled: boolean,
  hurrying: boolean,
): boolean {
  const wanted = usePlaysItself(live);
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
    const timer = setTimeout(play, hurrying ? 0 : delay);
    return () => clearTimeout(timer);
  }, [forced, hurrying]);
  return !!forced;
}

/** Goes straight to the ending. It is there once no person's result can change. */
export function finishing({ view, live, move }: Context): (() => void) | undefined {
  const people = live?.table.seats.filter(({ bot }) => !bot).map(({ id }) => id) ?? [];
  const settled = people.every((id) => view.settled.some((seat) => seat === id));
  if (!view.seat || !people.includes(view.seat) || !settled || view.resting.includes(view.seat)) return;
  return () => move?.({ move: "finish" });
}

export const isAlone = ({ view, live }: Pick<Context, "view" | "live">): boolean =>
  !!live?.table.seats.every(({ id, bot }) => bot || id === view.seat);

/**
 * `hurry` is there while bots are trading among themselves, or once a lone player has had no choice for a while.
 * `hurrying` lasts until a person has one.
 */
export function useHurry({ view, legal, live }: Pick<Context, "view" | "legal" | "live">) {
  const [hurrying, setHurrying] = useState(false);
  const [idle, setIdle] = useState(false);
  const playsItself = usePlaysItself(live);
  const alone = isAlone({ view, live });
  const isBot = (seat: string | null) => !!live?.table.seats.some(({ id, bot }) => id === seat && bot);
  const botToMove = !!live?.table.seats.some(({ bot, waiting }) => bot && waiting) && !live?.table.paused;
  const forced = alone && playsItself && choices(legal, "play", "card").length === 1;
  const passive = botToMove || forced;
  useEffect(() => {
    if (!passive) {
      setHurrying(false);
      return setIdle(false);
    }
    const timer = setTimeout(() => setIdle(true), IDLE_MS);
    return () => clearTimeout(timer);
  }, [passive]);
  // The server stops hurrying at each forced card.
  useEffect(() => {
    if (live && hurrying && botToMove) api.post("/api/tables/{table_id}/hurry", live.asSeat).catch(toast);
  }, [hurrying, botToMove]);
  const open = view.request && !view.request.result ? view.request : null;
  const amongBots = botToMove && view.phase !== "play" && (!open || (isBot(open.by) && isBot(open.target)));
  const playing = view.seat && !isBot(view.seat) && !view.resting.includes(view.seat);
  const offered = live && playing && passive && (alone ? idle : amongBots);
  return { hurrying: hurrying && passive, hurry: offered ? () => setHurrying(true) : undefined };
}
