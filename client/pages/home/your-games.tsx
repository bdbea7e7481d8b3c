import type { OwnRounds, TableSummary } from "../../api.gen";
import { ago, factsOf, Icon, listed, plural, url, useLoad } from "../../kit";
import { nameOf } from "../../table/names";
import { expiresSoon, expiryDate } from "../../table/series";

const SHOWN_AT_FIRST = 2;

function Game({ table }: { table: TableSummary }) {
  const others = table.seats.filter((seat) => seat.name !== null && !table.held.includes(seat.id));
  const alone = table.seats.some((seat) => seat.bot) ? "against bots" : "on this device";
  const won = table.held.some((seat) => table.winners.includes(seat));
  return (
    <li>
      <a class="your-game" href={url(`t/${table.id}`)}>
        <span>
          <b>{table.stage ? "The journey" : factsOf(table.game).title}</b>
          <span class="field-hint">
            {others.length ? `with ${listed(others.map(nameOf))}` : alone}, {ago(table.updated)}
            {table.number > 1 && `, game ${table.number}`}
          </span>
          {expiresSoon(table.expires) && (
            <span class="field-hint">
              To be deleted on {expiryDate(table.expires)}, unless someone uses it
            </span>
          )}
        </span>
        {table.your_turn && <span class="badge accent">{table.over ? "your vote" : "your turn"}</span>}
        {table.deserted && <span class="badge">paused</span>}
        {!table.started && <span class="badge">not begun</span>}
        {won && <span class="badge gold">won</span>}
        <Icon name="next" />
      </a>
    </li>
  );
}

const roundRow = ({ series, round, left }: OwnRounds) => (
  <li key={series}>
    <a class="your-game" href={url(`t/${series}/rounds`)}>
      <span>
        <b>Round {round}</b>
        <span class="field-hint">
          {left ? "with friends, in your own time" : "played: see the standings"}
        </span>
      </span>
      {left > 0 && <span class="badge accent">{plural(left, "deal")} to play</span>}
      <Icon name="next" />
    </a>
  </li>
);

function Games({ tables }: { tables: TableSummary[] }) {
  return (
    <ul class="bare-list">
      {tables.map((table) => (
        <Game key={table.id} table={table} />
      ))}
    </ul>
  );
}

export function YourGames() {
  const { data: all = [] } = useLoad("/api/tables", { query: { latest: true }, every: 60_000 });
  const { data: rounds = [] } = useLoad("/api/rounds", { every: 60_000 });
  const tables = all.filter(
    (table) => table.started || !rounds.some(({ series }) => series === table.series),
  );
  if (tables.length + rounds.length === 0) return null;
  // A finished table stays in sight while a vote or its expiry calls for attention.
  const settled = (table: TableSummary) => table.over && !table.your_turn && !expiresSoon(table.expires);
  const unfinished = tables.filter((table) => !settled(table)).sort((a, b) => +b.your_turn - +a.your_turn);
  const finished = tables.filter(settled);
  const folded = (label: string, some: TableSummary[]) =>
    some.length > 0 && (
      <details>
        <summary>
          {label} ({some.length})
        </summary>
        <Games tables={some} />
      </details>
    );
  return (
    <section class="your-games" aria-labelledby="your-games">
      <h2 id="your-games" class="caps">
        Your games
      </h2>
      {rounds.length > 0 && <ul class="bare-list">{rounds.map(roundRow)}</ul>}
      {unfinished.length > 0 && <Games tables={unfinished.slice(0, SHOWN_AT_FIRST)} />}
      {folded("More unfinished games", unfinished.slice(SHOWN_AT_FIRST))}
      {folded("Finished games", finished)}
    </section>
  );
}
