// Rounds of four deals: setting one, its standings, and what follows a try.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { RoundDeal, RoundMember, Rounds } from "../../../api.gen";
import { api, Confirm, cx, go, href, Refusal, url, useLoad, useTask } from "../../../kit";
import type { Live } from "../../../kit/game";
import { nameOf } from "../names";
import "../../../table/after-game.css";

export function SetRound({ table, number, onSet }: { table: string; number: number; onSet?(): void }) {
  const { run, busy, error } = useTask();
  const [asking, ask] = useState(false);
  const set = async () => {
    await api.put("/api/tables/{table_id}/rounds/{number}", { path: { table_id: table, number } });
    if (onSet) onSet();
    else go(`t/${table}/rounds`);
  };
  return (
    <>
      <button type="button" class="btn" disabled={busy} onClick={() => (number > 1 ? ask(true) : run(set))}>
        {busy ? "Picking four deals…" : number > 1 ? `Set round ${number}` : "Set a round of four deals"}
      </button>
      <Refusal error={error} />
      {asking && (
        <Confirm title={`Set round ${number}?`} button="Set it" onConfirm={set} onClose={() => ask(false)}>
          <p>Everyone is called to four new deals. They can still finish round {number - 1}.</p>
        </Confirm>
      )}
    </>
  );
}

/** For a table's players, who need not find an evening that suits them all. */
export function RoundOffer({ live: { table } }: { live: Live }) {
  if (table.in_class || !table.seat || table.rounds > 0) return null;
  return (
    <div class="stack tight">
      <p>
        <b>No evening in common?</b> Up to forty can play the same four deals against bots, each in their own
        time, for a place in the standings.
      </p>
      <SetRound table={table.series} number={1} />
    </div>
  );
}

interface Column {
  key: number;
  head: ComponentChildren;
  cell(member: RoundMember): ComponentChildren;
}

function Table(props: { caption: string; rounds: Rounds; deals: RoundDeal[]; columns: Column[] }) {
  const { caption, rounds, deals, columns } = props;
  const scored = rounds.standings.some(({ results }) => results.some(({ score }) => score !== null));
  const rows = rounds.standings
    .map((member) => ({ member, ...sumOf(member, deals) }))
    .sort((a, b) => b.total - a.total || b.wins - a.wins);
  return (
    <table class="tally standings">
      <caption>{caption}</caption>
      <thead>
        <tr>
          <th scope="col">Player</th>
          {columns.map(({ key, head }) => (
            <th key={key} scope="col">
              {head}
            </th>
          ))}
          <th scope="col">{scored || !rows.some(({ wins }) => wins) ? "Total" : "Wins"}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ member, total, wins, played }) => (
          <tr key={member.number} class={cx(member.you && "own")}>
            <th scope="row">
              <bdi>{member.name}</bdi>
            </th>
            {columns.map(({ key, cell }) => (
              <td key={key}>{cell(member)}</td>
            ))}
            <td>{played ? (scored ? total : wins) : "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function sumOf(member: RoundMember, deals: RoundDeal[]) {
  const results = member.results.filter(({ deal }) => deals.some(({ number }) => number === deal));
  return {
    played: results.length,
    total: results.reduce((sum, { score }) => sum + (score ?? 0), 0),
    wins: results.filter(({ won }) => won).length,
  };
}

function Cell({ series, deal, member }: { series: string; deal: RoundDeal; member: RoundMember }) {
  const result = member.results.find((each) => each.deal === deal.number);
  if (!result) return <>{member.finished.includes(deal.number) ? "?" : "–"}</>;
  const shown = result.score ?? (result.won ? "won" : "lost");
  if (!result.replay) return <>{shown}</>;
  const from = href("/api/tables/{table_id}/deals/{number}/records/{member}", {
    path: { table_id: series, number: deal.number, member: member.number },
  }).slice(url().length);
  return (
    <a
      href={url(`record?${new URLSearchParams({ from, seat: deal.seat })}`)}
      aria-label={`${shown}: watch ${member.name} as ${nameOf(deal.seat)}`}
    >
      {shown}
    </a>
  );
}

export function RoundTable({ rounds, round }: { rounds: Rounds; round: number }) {
  const deals = rounds.deals.filter((deal) => deal.round === round);
  const columns = deals.map((deal) => ({
    key: deal.number,
    head: <abbr title={nameOf(deal.seat)}>{nameOf(deal.seat).slice(0, 3)}</abbr>,
    cell: (member: RoundMember) => <Cell series={rounds.series} deal={deal} member={member} />,
  }));
  return <Table caption={`Round ${round}`} rounds={rounds} deals={deals} columns={columns} />;
}

export function RoundStandings({ rounds }: { rounds: Rounds }) {
  const played = { key: 0, head: "Deals", cell: ({ results }: RoundMember) => results.length };
  return <Table caption="All the rounds" rounds={rounds} deals={rounds.deals} columns={[played]} />;
}

export function AfterRoundDeal(props: { live: Live; series: string; children: ComponentChildren }) {
  const { live, series, children } = props;
  const { data: rounds } = useLoad("/api/tables/{table_id}/rounds", { path: { table_id: series } });
  const round = rounds?.deals.find(({ table }) => table === live.id)?.round;
  return (
    <div class="after-game stack no-print">
      {rounds && round && <RoundTable rounds={rounds} round={round} />}
      <div class="after-game-buttons">
        <a class="btn primary" href={url(`t/${series}/rounds`)}>
          Back to the round
        </a>
        {children}
      </div>
    </div>
  );
}
