import { useState } from "preact/hooks";
import type { RoundDeal, Rounds } from "../api.gen";
import { nameOf } from "../games/gambit/names";
import { guessesAlong } from "../games/gambit/preferences";
import { RoundStandings, RoundTable, SetRound } from "../games/gambit/results/rounds";
import {
  api,
  Empty,
  Field,
  go,
  Headpiece,
  LastingAddress,
  mount,
  pageData,
  Refusal,
  url,
  useLoad,
  useTask,
  Waiting,
} from "../kit";
import { ThisDevice } from "../table/calls";
import { Invitation } from "../table/invitation";
import { NameInput } from "../table/name-input";
import { keepName, useOwnName } from "../table/names";
import { canPush, needsHomeScreen } from "../table/push";
import { expiresSoon, expiryDate } from "../table/series";
import "../games/gambit/results/results.css";

const path = { table_id: pageData<{ table: string }>().table };
const isWaiting = ({ state }: RoundDeal) => state === "untried" || state === "playing";

/** The latest round comes first, since that is the one that the others are playing. */
function NextDeal({ rounds: { deals, standings } }: { rounds: Rounds }) {
  const { run, busy, error } = useTask();
  const member = standings.find(({ you }) => you);
  const known = useOwnName();
  const [typed, setName] = useState<string>();
  const name = typed ?? (known || member?.name) ?? "";
  const waiting = deals.filter(isWaiting).sort((a, b) => b.round - a.round);
  const deal = waiting.find(({ state }) => state === "playing") ?? waiting[0];
  if (!deal) return <p>You have played every deal. The standings move as the others play theirs.</p>;
  const begin = async () => {
    if (typed?.trim() && typed !== known) await keepName(typed).catch(() => {});
    const { id } = await api.post("/api/tables/{table_id}/deals/{number}", {
      path: { ...path, number: deal.number },
      body: { name, guessing: guessesAlong() },
    });
    go(`t/${id}`);
  };
  return (
    <form
      class="stack tight"
      onSubmit={(event) => {
        event.preventDefault();
        run(begin);
      }}
    >
      {!member && (
        <Field label="Your name, for the standings">
          <NameInput required autocomplete="nickname" value={name} onChange={setName} />
        </Field>
      )}
      <button type="submit" class="btn primary big" disabled={busy}>
        {deal.state === "playing" ? "Go on as" : "Play as"} {nameOf(deal.seat)}
        {deal.round !== deals.at(-1)?.round && `, in round ${deal.round}`}
      </button>
      <Refusal error={error} />
      <p class="small muted">
        One try at each deal, with no undo and no hints. New to the game?{" "}
        <a href={url("learn/gambit")}>Learn it first</a>.
      </p>
    </form>
  );
}

function RoundsPage() {
  const { data: rounds, error, reload } = useLoad("/api/tables/{table_id}/rounds", { path, every: 30_000 });
  if (error && !rounds) {
    return (
      <Empty title="This round cannot be shown">
        <Refusal error={error} />
      </Empty>
    );
  }
  if (!rounds) return <Waiting>Finding the round…</Waiting>;
  const latest = rounds.deals.at(-1)?.round ?? 0;
  const earlier = Array.from({ length: Math.max(0, latest - 1) }, (_, n) => latest - 1 - n);
  return (
    <div class="stack narrow rounds">
      <div class="title-block">
        <Headpiece />
        <h1>{latest ? `Round ${latest}` : "No round is set"}</h1>
        <p class="lede">
          Four deals of Miranda’s Gambit, one in each character. Everyone plays the same cards against bots,
          in their own time.
        </p>
      </div>
      {expiresSoon(rounds.expires) && (
        <p class="notice small">
          These rounds will be deleted on {expiryDate(rounds.expires)}, unless someone begins a deal or uses
          the table.
        </p>
      )}
      {latest > 0 && <NextDeal rounds={rounds} />}
      {rounds.standings.length > 0 && (
        <section class="panel stack" aria-label="Standings">
          <RoundTable rounds={rounds} round={latest} />
          <p class="small muted">
            A question mark hides a score until you have played that deal. Tap a score to watch that game.
          </p>
          {latest > 1 && <RoundStandings rounds={rounds} />}
          {earlier.map((round) => (
            <details key={round}>
              <summary>Round {round}</summary>
              <RoundTable rounds={rounds} round={round} />
            </details>
          ))}
        </section>
      )}
      {(rounds.may_set || rounds.standings.some(({ you }) => you)) && (canPush() || needsHomeScreen()) && (
        <ThisDevice table={rounds.series} label="Notify me of new rounds and my turns" />
      )}
      {!rounds.locked && (
        <section class="panel stack" aria-labelledby="invite">
          <h2 id="invite">Invite up to forty</h2>
          <Invitation id={rounds.series} />
          <LastingAddress for="round" />
        </section>
      )}
      <div class="row centre">
        {rounds.may_set && <SetRound table={rounds.series} number={latest + 1} onSet={reload} />}
        {(rounds.may_set || !rounds.locked) && (
          <a class="btn quiet" href={url(`t/${rounds.series}?table`)}>
            The table and its talk
          </a>
        )}
      </div>
    </div>
  );
}

mount(<RoundsPage />);
