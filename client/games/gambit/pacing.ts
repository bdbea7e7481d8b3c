// The game moves on at once; the screen dwells on a finished trick or verdict long enough to read it.
import { useEffect, useRef, useState } from "preact/hooks";
import type { GambitRequest, GambitView } from "../../api.gen";

const TRICK_MS = 900;
const VERDICT_MS = 7000;
const OWN_VERDICT_MS = 11_000;
const SILENT_TRADE_MS = 2000;

/** Whether nothing has been done since the last event of these kinds. */
function isLatest(view: GambitView, kinds: string[]): boolean {
  const acts = view.events.filter(({ kind }) => ["play", "request", "pass", ...kinds].includes(kind));
  return kinds.includes(acts.at(-1)?.kind ?? "");
}

/** True for a moment after a trick is completed, while its four cards still lie on the table. */
export function useFullTrick(view: GambitView): boolean {
  const [swept, setSwept] = useState(view.tricks);
  const full = view.tricks === swept + 1 && isLatest(view, ["trick"]);
  useEffect(() => {
    if (!full) return setSwept(view.tricks);
    const timer = setTimeout(() => setSwept(view.tricks), TRICK_MS);
    return () => clearTimeout(timer);
  }, [full, view.tricks]);
  return full;
}

/** Whether a seat asked, was asked, or guessed along. */
export const concerns = ({ by, target, guesses }: GambitRequest, seat: GambitView["seat"]): boolean =>
  !!seat && (by === seat || target === seat || seat in guesses);

/**
 * The trade request to show, if any, and a way to clear a decided one.
 * A `patient` table has nobody else to keep waiting, so a verdict stays until it has been read.
 */
export function useStaged(
  view: GambitView,
  playing: boolean,
  hurrying: boolean,
  patient: boolean,
): [GambitRequest | null, () => void] {
  const { request, seat } = view;
  const [, redraw] = useState(0);
  const fresh = isLatest(view, ["trade", "no_trade"]);
  const over = view.phase === "over";
  const told = useRef(request?.result && (!fresh || over) ? request.n : 0);
  const kept = useRef<GambitRequest | null>(null);

  // An undo can take back a request whose result has been shown.
  const decided = request ? request.n - (request.result ? 0 : 1) : 0;
  if (told.current > decided) [told.current, kept.current] = [decided, null];
  const isOwn = (one: GambitRequest | null) => !!one?.line && concerns(one, seat);
  if (request?.result && request.n > told.current) {
    told.current = request.n;
    if (isOwn(request) || !isOwn(kept.current)) kept.current = request;
  }
  const open = request && !request.result ? request : null;
  const wanted = open && (concerns(open, seat) || view.guess?.open);
  if (open && (!isOwn(kept.current) || (wanted && !patient))) kept.current = null;
  const resting = view.resting.some((one) => one === seat);
  if (resting) kept.current = null;

  if (hurrying && !isOwn(kept.current)) kept.current = null;

  const shown = kept.current;
  const clear = () => {
    kept.current = null;
    redraw((n) => n + 1);
  };
  // A player's own verdict waits for them, unless a newer request needs its place.
  const waits = isOwn(shown) && (patient || (shown?.n === request?.n && !over));
  useEffect(() => {
    if (!shown || waits) return;
    const spoken = isOwn(shown) && !over ? OWN_VERDICT_MS : VERDICT_MS;
    const timer = setTimeout(clear, view.options.recitation === "off" ? SILENT_TRADE_MS : spoken);
    return () => clearTimeout(timer);
  }, [shown, waits, over]);

  if (!playing) return [open ?? (fresh && !over ? request : null), clear];
  return [resting ? null : (shown ?? open), clear];
}
