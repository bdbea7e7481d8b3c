import type { GameFacts } from "../api.gen";
import { cx, plural } from "../kit";
import type { Live, SeatView } from "../kit/game";
import { Clock } from "./clock";
import { nameOf, partOf } from "./names";
import { Nudge, useCalls } from "./nudge";

export const isOffline = (live: Live, seat: SeatView): boolean =>
  seat.name !== null && live.presence !== null && !live.presence.online.includes(seat.id);

/** In words as well as by a mark, so that it reads without colour. */
export function SeatStatus({ live, seat }: { live: Live; seat: SeatView }) {
  if (seat.name === null || live.table.rematch) return null;
  if (seat.away)
    return <span class="badge gold">{seat.bot && !live.table.deserted ? "a bot stands in" : "away"}</span>;
  if (live.table.held.includes(seat.id)) {
    return <span class="badge good">{live.table.held.length > 1 ? "this device" : "you"}</span>;
  }
  if (!live.presence) return null;
  const offline = isOffline(live, seat);
  return <span class={cx("badge", !offline && "good")}>{offline ? "not connected" : "here"}</span>;
}

export const ProgramBadge = ({ seat }: { seat: SeatView }) =>
  seat.program ? <span class="badge">a program</span> : null;

export function Watchers({ live }: { live: Live }) {
  const count = live.presence?.watchers;
  return count ? <p class="small muted">{plural(count, "person is", "people are")} watching.</p> : null;
}

export const awayLabel = (facts: GameFacts, name: string): string =>
  facts.stand_ins ? `Let a bot stand in for ${name}` : `Go on without ${name}`;

function role(seat: SeatView): string {
  if (seat.free) return "a free seat";
  if (seat.name === null) return seat.bot ? "a bot" : "no player";
  const part = partOf(seat);
  return part && part !== seat.name ? `as ${part}` : "";
}

interface Props {
  live: Live;
  facts: GameFacts;
  playing: boolean;
  onDone(): void;
}

/** Who is at the table, and the way to go on without any of them. */
export function Players({ live, facts, playing, onDone }: Props) {
  const { seats, held } = live.table;
  const nudgeable = useCalls(live).data?.nudgeable;
  return (
    <div class="stack">
      <ul class="bare-list company">
        {seats.map((seat) => (
          <li key={seat.id} class="row spread">
            <span class="row">
              <bdi class="company-name">{nameOf(seat)}</bdi>
              <span class="muted">{role(seat)}</span>
              <ProgramBadge seat={seat} />
              <SeatStatus live={live} seat={seat} />
              <Clock deadline={seat.deadline} live={live} />
            </span>
            {nudgeable?.includes(seat.id) && <Nudge live={live} seat={seat} />}
            {playing && held.length > 0 && !held.includes(seat.id) && seat.name !== null && !seat.away && (
              <button
                type="button"
                class="btn small"
                aria-label={awayLabel(facts, seat.name)}
                onClick={() => live.act({ do: "away", seat: seat.id }).then((asked) => asked && onDone())}
              >
                {facts.stand_ins ? "Let a bot stand in" : "Go on without"}
              </button>
            )}
          </li>
        ))}
      </ul>
      <Watchers live={live} />
    </div>
  );
}
