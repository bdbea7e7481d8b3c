// The offer of a rematch: whom the player will be, how that character fares, and the fairer rules.
import type { PresetOdds } from "../../../api.gen";
import { useLoad } from "../../../kit";
import type { RematchProps } from "../../../table/after-game";
import { nameOf, SEATS, type Seat } from "../names";
import { percent, presetOf } from "../options-form";

export function NextGame({ live: { table, act }, busy, rematch }: RematchProps) {
  const presets = useLoad("/api/gambit/odds").data ?? [];
  const next = SEATS[(SEATS.indexOf(table.seat as Seat) + 1) % SEATS.length] ?? "prospero";
  const chance = (odds: PresetOdds) => percent(odds.win_rate[next] ?? 0);
  const present = presetOf(presets, table.options);
  const balanced = presets.find(({ preset }) => preset === "balanced");
  const picked = table.deal === "picked" && table.seats.filter(({ name }) => name !== null).length === 1;
  const played = table.number % SEATS.length;
  const inMatch = table.settings.match === true;
  const label = !inMatch
    ? "Rematch"
    : played
      ? `Play game ${played + 1} of ${SEATS.length}`
      : "Another match";
  return (
    <>
      <button
        type="button"
        class="btn primary"
        disabled={busy}
        aria-describedby="next"
        onClick={() => rematch()}
      >
        {busy ? "Dealing…" : label}
      </button>
      <p id="next" class="small">
        You will play <b>{nameOf(next)}</b>
        {present && `, who wins ${chance(present)} of ${picked ? "random deals" : "games"} under these rules`}
        .{picked && " Yours will be picked to give you a chance."}
      </p>
      {balanced && present !== balanced && !table.in_class && (
        <button type="button" class="btn whole" disabled={busy} onClick={() => rematch("balanced")}>
          Play Balanced: {nameOf(next)} wins {chance(balanced)}
        </button>
      )}
      {!inMatch && played === 1 && !table.in_class && (
        <button
          type="button"
          class="btn whole"
          onClick={() => act({ do: "configure", settings: { match: true } })}
        >
          Make this game 1 of a match
        </button>
      )}
    </>
  );
}
