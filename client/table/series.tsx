// The games that the same people play one after another.
import { useEffect, useRef } from "preact/hooks";
import type { TableSummary } from "../api.gen";
import { ago, go, Icon, listed, Refusal, url, useLoad, Waiting } from "../kit";
import type { Live } from "../kit/game";
import { nameOf } from "./names";
import "./series.css";

/** A game's plain link leads on to the latest of its series, so an earlier one needs a mark. */
export const gameUrl = ({ id, latest }: { id: string; latest: string }): string =>
  url(id === latest ? `t/${id}` : `t/${id}?earlier`);

/** The server deletes at midnight in UTC or soon after, which is on or after this local date. */
export const expiryDate = (expires: number): string =>
  new Date(expires * 1000).toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric" });

export const expiresSoon = (expires: number | null): expires is number =>
  expires !== null && expires - Date.now() / 1000 < 30 * 86_400;

/** Once a rematch begins, Back and reload still show this game. A shared screen moves on with the players. */
export function useRematch({ table: { rematch } }: Live, shared: boolean): void {
  const before = useRef(rematch);
  useEffect(() => {
    if (!rematch || before.current) return;
    if (shared) go(`t/${rematch}?screen`);
    else history.replaceState(history.state, "", `${location.pathname}?earlier`);
  }, [rematch]);
}

function result(game: TableSummary): string {
  if (!game.over) return game.started ? "Being played" : "Not begun";
  const winners = game.seats.filter((seat) => game.winners.includes(seat.id));
  return `${listed(winners.map((seat) => seat.played_by.at(-1) ?? nameOf({ ...seat, name: null }))) || "Nobody"} won`;
}

export function SeriesGames({ live }: { live: Live }) {
  const { data: games, error } = useLoad("/api/tables/{table_id}/games", live.at);
  if (!games) return error ? <Refusal error={error} /> : <Waiting>Finding the games…</Waiting>;
  return (
    <ul class="bare-list series-games">
      {[...games].reverse().map((game) => (
        <li key={game.id}>
          <a href={gameUrl(game)} aria-current={game.id === live.id ? "page" : undefined}>
            <span>
              <b>Game {game.number}</b>
              <span class="field-hint">
                <bdi>{result(game)}</bdi>, {ago(game.updated)}
              </span>
            </span>
            {game.id === live.id ? <span class="badge">on this page</span> : <Icon name="next" />}
          </a>
        </li>
      ))}
    </ul>
  );
}

/** Whether it is one player's game on terms that are the same for everyone who tries it. */
export const isSolo = ({ daily, stage, round_of }: Live["table"]): boolean =>
  Boolean(daily || stage || round_of);

/** The link of a table that has rounds, and no game, leads to those, unless it ends in `?table`. */
export function useRounds({ table }: Live): void {
  useEffect(() => {
    if (table.rounds > 0 && !table.started && !location.search && !location.hash) {
      location.replace(url(`t/${table.series}/rounds`));
    }
  }, []);
}
