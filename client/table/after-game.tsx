import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { go, href, Icon, plural, url } from "../kit";
import type { Live, SeatView } from "../kit/game";
import { NAMELESS, partOf } from "./names";
import "./after-game.css";

/** A freed seat keeps its wins for the player who is expected back. */
const playerOf = (seat: SeatView) => seat.name ?? (seat.free ? seat.played_by.at(-1) : undefined);

function Tally({ live: { table } }: { live: Live }) {
  const ranked = table.seats.filter((seat) => playerOf(seat) || seat.bot).sort((a, b) => b.wins - a.wins);
  // One game against bots would only repeat the ending.
  if (table.games === 1 && ranked.filter(playerOf).length === 1) return null;
  const called = (seat: SeatView) =>
    seat.id === table.seat && seat.name === NAMELESS ? "You" : playerOf(seat);
  return (
    <table class="tally">
      <caption>Wins at this table, after {plural(table.games, "game")}</caption>
      <tbody>
        {ranked.map((seat) => (
          <tr key={seat.id}>
            <th scope="row">
              {playerOf(seat) ? <bdi>{called(seat)}</bdi> : <i>The bot playing {partOf(seat)}</i>}
            </th>
            <td>{seat.wins}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export interface RematchProps {
  live: Live;
  busy: boolean;
  rematch(preset?: string): void;
}

function PlainRematch({ rematch }: RematchProps) {
  return (
    <button type="button" class="btn primary" onClick={() => rematch()}>
      Rematch
    </button>
  );
}

interface Props {
  live?: Live;
  /** Drawn in place of the tally of wins. */
  tally?: ComponentChildren;
  /** A game's own offer of a rematch. */
  Rematch?: ComponentType<RematchProps>;
  children?: ComponentChildren;
}

/** What follows any game: the tally of wins, a rematch, and the record. Draws nothing away from a table. */
export function AfterGame({ live, tally, Rematch = PlainRematch, children }: Props) {
  const [asked, setAsked] = useState(false);
  const next = live?.table.rematch && live.table.latest;
  useEffect(() => {
    if (asked && next) go(`t/${next}`);
  }, [asked, next]);
  if (!live) return null;
  const seated = live.table.held.length > 0;
  const rematch = async (preset?: string) => {
    setAsked(true);
    if (!(await live.act({ do: "rematch", preset }))) setAsked(false);
  };
  return (
    <div class="after-game stack no-print">
      {tally || <Tally live={live} />}
      <div class="after-game-buttons">
        {next ? (
          <a class="btn primary" href={url(`t/${next}`)}>
            {next !== live.table.rematch
              ? "The latest game"
              : seated
                ? "Join the rematch"
                : "Watch the rematch"}
          </a>
        ) : (
          seated && <Rematch live={live} busy={asked} rematch={rematch} />
        )}
        {children}
        <a
          class="btn"
          href={url(`record?table=${live.id}${live.table.seat ? `&seat=${live.table.seat}` : ""}`)}
        >
          <Icon name="play" />
          Step through it
        </a>
        <a
          class="btn"
          href={href("/api/tables/{table_id}/record", live.at)}
          download={`${live.table.game}.jsonl`}
        >
          <Icon name="download" />
          Download the record
        </a>
      </div>
    </div>
  );
}
