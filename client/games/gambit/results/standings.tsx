import type { Standing } from "../../../api.gen";
import { cx, listed, Refusal, useLoad } from "../../../kit";
import type { Live } from "../../../kit/game";
import { NAMELESS } from "../../../table/names";
import { nameOf } from "../names";

export function Standings({ live }: { live: Live }) {
  const { data: match, error } = useLoad("/api/tables/{table_id}/match", live.at);
  if (!match) return <Refusal error={error} />;
  const { length, played, standings } = match;
  const isOwn = (row: Standing) => row.seat === live.table.seat;
  const bots = standings.filter(({ names }) => !names.length);
  const called = (row: Standing) => {
    if (!row.names.length) return `Bot ${bots.filter(({ chair }) => chair <= row.chair).length}`;
    return isOwn(row) && row.names.join() === NAMELESS ? "You" : listed(row.names);
  };
  const leaders = standings.filter(({ place }) => place === 1).map(called);
  const verb = leaders.length > 1 ? "share" : leaders[0] === "You" ? "win" : "wins";
  const scored = standings.some(({ scores }) => scores.some((score) => score !== null));
  const games = scored ? Array.from({ length }, (_, n) => n) : [];
  return (
    <table class="tally standings">
      <caption>
        {played === length
          ? `${listed(leaders)} ${verb} the match`
          : `The match, after game ${played} of ${length}`}
      </caption>
      <thead>
        <tr>
          <th scope="col">Player</th>
          {games.map((n) => (
            <th key={n} scope="col">
              <span class="sr-only">Game </span>
              {n + 1}
            </th>
          ))}
          <th scope="col">{scored ? "Total" : "Wins"}</th>
        </tr>
      </thead>
      <tbody>
        {standings.map((row) => (
          <tr key={row.seat} class={cx(isOwn(row) && "own")}>
            <th scope="row">
              <bdi>{called(row)}</bdi>
              {!row.names.length && <span class="small muted"> as {nameOf(row.seat)}</span>}
            </th>
            {games.map((n) => (
              <td key={n}>{row.scores[n] ?? "–"}</td>
            ))}
            <td>{scored ? row.total : row.wins}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
