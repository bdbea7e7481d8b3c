// Past the moments that hold no choice: a forced card, and the bots' own exchanges.
import { useEffect, useRef, useState } from "preact/hooks";
import { api, toast } from "../../kit";
import type { Context } from "./context";
import { choices } from "./move-types";
import { useForcedCards } from "./preferences";

const FORCED_MS = 900;
/** In the first trick, the player is still taking in the table. */
const FIRST_FORCED_MS = 2500;

/** By post the server does it, and only if asked to: an open tab would tell the others as much as it does. */
export const isByPost = (live: Context["live"]): boolean => live?.table.settings.meeting === "post";

/** Plays the only card that may be played, once the table is `settled`. Says whether it is about to. */
export function useForcedCard({ view, legal, live, move }: Context, settled: boolean): boolean {
  const wanted = useForcedCards()[0] && !isByPost(live);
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
    // If it is refused, another tab has played it.
    const play = () => move?.({ move: "play", card: forced }, { onRefusal: () => {} });
    const alone = isAlone({ view, live });
    const usual = alone ? 1000 * (view.beat ?? 0) : FORCED_MS;
    // A steady delay would tell other people that the card was forced.
    const blur = alone ? 0 : 2 * FORCED_MS * Math.random();
    const timer = setTimeout(play, (view.tricks ? usual : FIRST_FORCED_MS) + blur);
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

export const isAlone = ({ view, live }: Pick<Context, "view" | "live">): boolean =>
  !!live?.table.seats.every(({ id, bot }) => bot || id === view.seat);

/** `hurry` is there while bots trade among themselves at a reader's pace, and `hurrying` until they stop. */
export function useHurry({ view, live }: Pick<Context, "view" | "live">, brisk: boolean) {
  const [hurrying, setHurrying] = useState(false);
  const isBot = (seat: string | null) => !!live?.table.seats.some(({ id, bot }) => id === seat && bot);
  const botToMove = isBot(view.turn) && !live?.table.paused;
  useEffect(() => {
    if (!botToMove) setHurrying(false);
  }, [botToMove, hurrying]);
  const open = view.request && !view.request.result ? view.request : null;
  const amongBots = botToMove && view.phase !== "play" && (!open || (isBot(open.by) && isBot(open.target)));
  const playing = view.seat && !isBot(view.seat) && !view.resting.includes(view.seat);
  if (!live || !playing || !amongBots || brisk) return { hurrying };
  const hurry = () => {
    setHurrying(true);
    api.post("/api/tables/{table_id}/hurry", live.asSeat).catch(toast);
  };
  return { hurrying, hurry };
}
