import type { Daily } from "../api.gen";
import { nameOf } from "../games/gambit/names";
import { guessesAlong } from "../games/gambit/preferences";
import { dailyAt, dayBefore, spokenDate } from "../games/gambit/results/calendar";
import { DailyResult } from "../games/gambit/results/daily";
import { DealCode } from "../games/gambit/results/deal-code";
import { BigScore } from "../games/gambit/results/score";
import { api, go, Headpiece, mount, Refusal, url, useLoad, useTask, Waiting } from "../kit";
import { NAMELESS, ownName } from "../table/names";
import { useToday } from "./daily/use-today";

function Begin({ date, daily }: { date: string; daily: Daily }) {
  const { run, busy, error } = useTask();
  const begin = async () => {
    const name = (await ownName()) || NAMELESS;
    const { id } = await api.post("/api/daily/{date}", {
      path: { date },
      body: { name, guessing: guessesAlong() },
    });
    go(`t/${id}`);
  };
  return (
    <>
      <p>You have one try, with no undo and no hints. Win or lose, you are scored on how near you come.</p>
      <button type="button" class="btn primary big" disabled={busy} onClick={() => run(begin)}>
        {busy ? "Dealing…" : `Play as ${nameOf(daily.seat)}`}
      </button>
      <Refusal error={error} />
      {daily.games === 0 && (
        <p class="small">
          New to the game? <a href={url("learn/gambit")}>Learn it first</a>, in three minutes.
        </p>
      )}
    </>
  );
}

function Today({ date, daily }: { date: string; daily: Daily }) {
  const table = daily.table && url(`t/${daily.table}`);
  if (daily.state === "untried") return <Begin date={date} daily={daily} />;
  if (daily.state === "deleted")
    return <p>You deleted your try before its end. There is a new deal tomorrow.</p>;
  if (daily.state === "playing" && table) {
    return (
      <a class="btn primary big" href={table}>
        Go on with your game
      </a>
    );
  }
  return (
    <>
      {daily.score !== null && <BigScore score={daily.score} />}
      <DailyResult date={date} daily={daily} />
      <p>There is a new deal tomorrow. {table && <a href={table}>See how your game ended</a>}</p>
    </>
  );
}

/** The latest deal whose code is out: yesterday's, or else that of the day before. */
function Earlier({ date, further }: { date: string; further?: boolean }) {
  const daily = useLoad("/api/daily/{date}", dailyAt(date)).data;
  if (!daily?.code) return daily && further ? <Earlier date={dayBefore(date)} /> : null;
  return (
    <section class="panel stack" aria-labelledby="earlier">
      <h2 id="earlier">
        The deal of {spokenDate(date)}, for {nameOf(daily.seat)}
      </h2>
      <DealCode
        code={daily.code}
        seat={daily.seat}
        table={{ options: { recitation: "prompted" }, aids: { guessing: true } }}
      />
    </section>
  );
}

function DailyPage() {
  const { date, daily, error } = useToday();
  return (
    <div class="stack narrow">
      <div class="title-block">
        <Headpiece />
        <h1>Today’s deal</h1>
        <p class="lede">
          {spokenDate(date)}: everyone here plays the same cards of Miranda’s Gambit
          {daily && `, as ${nameOf(daily.seat)}`}.
        </p>
        <Refusal error={error} />
        {daily ? <Today date={date} daily={daily} /> : !error && <Waiting>Finding the day’s deal…</Waiting>}
      </div>
      <Earlier date={dayBefore(date)} further />
    </div>
  );
}

mount(<DailyPage />);
