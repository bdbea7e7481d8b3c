// A trade in three taps: a card of your own, a card of theirs, and the asking.
import { useState } from "preact/hooks";
import type { GambitView } from "../../api.gen";
import { entries, type LegalMove, type Move } from "./move-types";
import { nameOf, type Seat } from "./names";
import type { Picking } from "./player-area";

export interface Trading {
  give: string | null;
  take: string | null;
  target: Seat | null;
  picking(seat: Seat): Picking | undefined;
}

export function useTrading(view: GambitView, legal: LegalMove[], suggest?: Move | null): Trading {
  const step = `${view.seat} ${view.events.at(-1)?.n}`;
  const [picked, setPicked] = useState({ step, give: "", take: "" });
  const now = picked.step === step ? picked : { step, give: "", take: "" };
  const asks = entries(legal, "trade").map(({ target, give = [], take = [] }) => ({
    target: target as Seat,
    give: [give].flat(),
    take: [take].flat(),
  }));
  const givable = asks[0]?.give ?? [];
  const target = asks.find((ask) => ask.take.includes(now.take))?.target ?? null;
  const give = givable.includes(now.give) ? now.give : null;
  const take = target && now.take;

  function picking(seat: Seat): Picking | undefined {
    const mine = seat === view.seat;
    const allowed = mine ? givable : asks.find((ask) => ask.target === seat)?.take;
    if (!allowed?.length) return undefined;
    const side = mine ? "give" : "take";
    return {
      label: mine ? "Give one of yours" : `Take one of ${nameOf(seat)}’s`,
      allowed,
      chosen: mine ? give : seat === target ? take : null,
      suggested: suggest?.move === "trade" ? suggest[side] : undefined,
      first: mine,
      bar: mine ? null : view.take_bar,
      onPick: (card) => setPicked({ ...now, [side]: now[side] === card ? "" : card }),
    };
  }
  return { give, take, target, picking };
}
