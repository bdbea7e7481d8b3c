import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameWords, ListedGame } from "../../api.gen";
import { api, CopyButton, factsOf, listed, Refusal, Select, toast, useLoad } from "../../kit";
import { OFTEN, type SectionProps } from "../section";
import { AuthorButton, moment, type Powers, RemarkRow } from "./remark";

export type Source = Pick<SectionProps, "at"> & Powers;

const RARELY = 60_000;

function Remarks({ game, title, ...powers }: Powers & { game: GameWords; title: string }) {
  const names = game.remarks.flatMap(({ kind, author }) => (kind === "name" && author ? [author] : []));
  const said = game.remarks.filter((remark) => remark.kind !== "name");
  const scroller = useRef<HTMLElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) scroller.current?.scrollTo(0, 1e9);
  }, [said.at(-1)?.id]);
  return (
    <>
      <div class="remark-names">
        {names.map((author) => (
          <AuthorButton key={author.id} author={author} choose={powers.choose} />
        ))}
      </div>
      <section
        ref={scroller}
        class="remarks"
        aria-label={`Words at ${title}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
        }}
      >
        {said.length === 0 && <p class="direction">Nothing has been said or written.</p>}
        {said.map((remark) => (
          <RemarkRow
            key={remark.id}
            game={game.table}
            remark={remark}
            author={remark.author}
            {...powers}
            at={remark.at}
          />
        ))}
      </section>
    </>
  );
}

function WholeGame({
  table,
  title,
  meanwhile,
  ...source
}: Source & { table: string; title: string; meanwhile?: GameWords }) {
  const { data = meanwhile, error } = useLoad("/api/classes/{class_id}/words/{table_id}", {
    ...source.at,
    path: { ...source.at.path, table_id: table },
    every: OFTEN,
  });
  return (
    <>
      <Refusal error={error} />
      {data && <Remarks game={data} title={title} {...source} />}
    </>
  );
}

export function TableWords({ game, ...source }: Source & { game: GameWords }) {
  const [whole, setWhole] = useState(false);
  const title = `table ${game.number}`;
  return (
    <div class="panel stack tight table-card">
      <div class="row spread">
        <h2>Table {game.number}</h2>
        {game.earlier > 0 && !whole && (
          <button type="button" class="btn quiet small" onClick={() => setWhole(true)}>
            Show {game.earlier} earlier
          </button>
        )}
      </div>
      {whole ? (
        <WholeGame table={game.table} title={title} meanwhile={game} {...source} />
      ) : (
        <Remarks game={game} title={title} {...source} />
      )}
    </div>
  );
}

const labelOf = (game: ListedGame) =>
  `${moment(game.updated)}, ${factsOf(game.game).title}: ${listed(game.names)}`;

/** Any game of the term, and the plays that are shared beyond the class. */
export function EveryGame(source: Source) {
  const {
    data: games = [],
    error,
    reload,
  } = useLoad("/api/classes/{class_id}/games", { ...source.at, every: RARELY });
  const [table, setTable] = useState("");
  const chosen = games.find((game) => game.table === table);
  const shared = games.filter((game) => game.shared);
  const share = (table_id: string) =>
    api.post("/api/tables/{table_id}/share", { path: { table_id } }).then(reload, toast);
  const withdraw = (table_id: string) =>
    api.delete("/api/tables/{table_id}/share", { path: { table_id } }).then(reload, toast);
  return (
    <>
      <details>
        <summary>Every game of the term</summary>
        <div class="stack tight">
          <Refusal error={error} />
          <Select
            label="Game"
            value={table}
            options={[
              { value: "", label: "Choose a game" },
              ...games.map((game) => ({ value: game.table, label: labelOf(game) })),
            ]}
            onChange={setTable}
          />
          {chosen && <WholeGame key={table} table={table} title="the chosen game" {...source} />}
          {chosen && factsOf(chosen.game).script && !chosen.shared && (
            <p>
              <button type="button" class="btn" onClick={() => share(table)}>
                Share its playscript
              </button>
            </p>
          )}
        </div>
      </details>
      {shared.length > 0 && (
        <section class="panel stack tight" aria-labelledby="shared-plays">
          <h2 id="shared-plays">Shared plays</h2>
          <p class="small muted">
            Anyone who has one of these links can read that script, with no pupil’s name.
          </p>
          {shared.map((game) => (
            <div key={game.table} class="row spread">
              <a href={game.shared ?? ""} target="_blank" rel="noopener" class="btn quiet small">
                {labelOf(game)}
              </a>
              <div class="row">
                <CopyButton class="btn small" text={game.shared ?? ""}>
                  Copy the link
                </CopyButton>
                <button type="button" class="btn small danger" onClick={() => withdraw(game.table)}>
                  Withdraw
                </button>
              </div>
            </div>
          ))}
        </section>
      )}
    </>
  );
}
