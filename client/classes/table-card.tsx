import type { ClassTable, SeatView } from "../api.gen";
import { ago, cx, factsOf, Icon, IconButton, listed, plural, url } from "../kit";
import { nameOf, partOf } from "../table/names";
import { expiresSoon, expiryDate } from "../table/series";
import type { ClassAction } from "./section";

export interface Confirmation {
  question: string;
  warning: string;
  button: string;
  carryOut(): Promise<unknown>;
}

interface Props {
  table: ClassTable;
  act(action: ClassAction): Promise<unknown>;
  confirm(confirmation: Confirmation): void;
}

const NUMERALS = ["I", "II", "III", "IV", "V"];

/** How far the play has come, to be read at a glance down the page. */
function Acts({ table: { game, act } }: { table: ClassTable }) {
  const acts = game?.started && NUMERALS.slice(0, factsOf(game.game).acts);
  if (!acts) return null;
  const reached = game.over ? acts.length + 1 : (act ?? 0);
  return (
    <div class="table-card-acts" aria-hidden="true">
      {acts.map((numeral, place) => (
        <span key={numeral} class={cx(place + 1 < reached && "played", place + 1 === reached && "playing")}>
          {numeral}
        </span>
      ))}
    </div>
  );
}

function progress({ game, act }: ClassTable): string {
  if (!game) return "This table is damaged, and cannot be read.";
  if (!game.started)
    return game.seats.some((seat) => seat.name) ? "Taking their seats" : "Nobody has come yet";
  const reached = act ? `Act ${act}` : factsOf(game.game).acts ? "Prologue" : "Playing";
  if (!game.over) return `${reached}, ${game.moves ? plural(game.moves, "move") : "no moves yet"}`;
  const winners = game.seats
    .filter((seat) => game.winners.includes(seat.id))
    .map((seat) => seat.played_by.at(-1) ?? nameOf({ ...seat, name: null }));
  return `Finished: ${listed(winners) || "nobody"} won`;
}

export function TableCard({ table, act, confirm }: Props) {
  const { number, game } = table;
  const vacant = game && !game.started && game.seats.every((seat) => seat.name === null);
  const free = (seat: SeatView) =>
    confirm({
      question: `Free ${seat.name}’s seat?`,
      warning: `Their device loses it at once. Whoever opens table ${number}’s link next can take it, just as it stands.`,
      button: "Free the seat",
      carryOut: () => act({ do: "free", table: number, seat: seat.id }),
    });
  const dismiss = (seat: SeatView) =>
    confirm({
      question: `Remove ${seat.name} from the class?`,
      warning:
        "Their seat is closed and this table is locked. Nobody new can join the class at a desk until you allow it again. You can let them back in on the Pupils tab.",
      button: "Remove them",
      carryOut: () => act({ do: "dismiss", table: number, seat: seat.id }),
    });
  const remove = () =>
    confirm({
      question: `Delete table ${number}?`,
      warning:
        "Every game played at it will be erased for ever. Download the scripts first if you want them.",
      button: "Delete it",
      carryOut: () => act({ do: "delete", table: number }),
    });
  const whereabouts = (seat: SeatView) =>
    seat.away ? "away" : table.online.includes(seat.id) ? "here" : "not connected";
  const player = (seat: SeatView) => (
    <li key={seat.id} class="table-card-seat">
      <span>
        <bdi>{seat.name}</bdi>{" "}
        {partOf(seat) && (
          <i class="muted">
            as <bdi>{partOf(seat)}</bdi>
          </i>
        )}
        <span class={cx("field-hint whereabouts", whereabouts(seat) === "here" && "present")}>
          {whereabouts(seat)} {seat.waiting && <b>· to move</b>}
        </span>
      </span>
      <button
        type="button"
        class="btn quiet small"
        aria-label={`Free ${seat.name}’s seat`}
        onClick={() => free(seat)}
      >
        Free seat
      </button>
      <IconButton icon="door" label={`Remove ${seat.name}`} title="Remove" onClick={() => dismiss(seat)} />
    </li>
  );
  const emptied = (seat: SeatView) => (
    <li key={seat.id} class="table-card-seat">
      <span class="muted">
        <bdi>{seat.played_by.at(-1)}</bdi>’s seat
        <span class="field-hint">{seat.free ? "free to take" : "closed"}</span>
      </span>
      {!seat.free && (
        <button
          type="button"
          class="btn quiet small"
          aria-label={`Free the seat that was ${seat.played_by.at(-1)}’s`}
          onClick={() => act({ do: "free", table: number, seat: seat.id })}
        >
          Free seat
        </button>
      )}
    </li>
  );
  return (
    <section
      class={cx(
        "panel stack tight table-card",
        game?.over && "finished",
        table.paused && "halted",
        vacant && "vacant",
      )}
      aria-labelledby={`table-${number}`}
    >
      <div class="row spread">
        <h2 id={`table-${number}`}>Table {number}</h2>
        <span class="row">
          {table.games > 1 && <span class="badge">game {table.games}</span>}
          {table.paused && <span class="badge accent">paused by the X-card</span>}
          {game?.deserted && <span class="badge">paused</span>}
          {game?.locked && <span class="badge gold">locked</span>}
        </span>
      </div>
      <Acts table={table} />
      <p>
        {progress(table)}
        {game?.started && <span class="small muted"> · {ago(game.updated)}</span>}
      </p>
      {game && expiresSoon(game.expires) && (
        <p class="small muted">To be deleted on {expiryDate(game.expires)}, unless someone uses it.</p>
      )}
      <ul class="bare-list">
        {game?.seats.map((seat) =>
          seat.name !== null ? player(seat) : seat.played_by.length > 0 && emptied(seat),
        )}
      </ul>
      <div class="row table-card-tools">
        {game && (
          <a
            class="btn small"
            href={url(`t/${game.id}`)}
            target="_blank"
            rel="noopener"
            aria-label={`Open table ${number}`}
          >
            <Icon name="eye" />
            Open
          </a>
        )}
        {game && (
          <button
            type="button"
            class="btn small"
            aria-label={`${game.locked ? "Unlock" : "Lock"} table ${number}`}
            onClick={() => act({ do: "lock", table: number, locked: !game.locked })}
          >
            <Icon name="lock" />
            {game.locked ? "Unlock" : "Lock"}
          </button>
        )}
        <button
          type="button"
          class="btn quiet icon danger"
          aria-label={`Delete table ${number}`}
          onClick={remove}
        >
          <Icon name="trash" />
        </button>
      </div>
    </section>
  );
}
