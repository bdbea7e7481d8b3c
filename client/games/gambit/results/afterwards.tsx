// What follows a game at a live table.
import type { DealCode as Code } from "../../../api.gen";
import { Icon, Refusal, url, useLoad, useTask } from "../../../kit";
import type { Live } from "../../../kit/game";
import { AfterGame } from "../../../table/after-game";
import { useScreen } from "../context";
import { AfterStage } from "../journey/at-table";
import { playNow } from "../play-now";
import { dailyAt, spokenDate, spokenMoment, today } from "./calendar";
import { DailyResult } from "./daily";
import { DealCode } from "./deal-code";
import { NextGame } from "./next-game";
import { AfterRoundDeal, RoundOffer } from "./rounds";
import { Score } from "./score";
import { Standings } from "./standings";
import "./results.css";

function Review({ live }: { live: Live }) {
  return (
    <a class="btn" href={url(`t/${live.id}/review`)}>
      <Icon name="sparkle" /> Review the game with the coach
    </a>
  );
}

function ThisDeal({ live: { table }, code }: { live: Live } & Code) {
  const { options, aids, settings } = table;
  return (
    <details class="this-deal">
      <summary>Replay this deal, or send it</summary>
      <DealCode code={code} seat={useScreen().view.seat ?? "ariel"} table={{ options, aids, settings }} />
    </details>
  );
}

function AfterDaily({ live, date }: { live: Live; date: string }) {
  const { data: daily, error } = useLoad("/api/daily/{date}", dailyAt(date));
  const another = useTask();
  return (
    <div class="after-game stack no-print">
      <h3>The deal of {spokenDate(date)}</h3>
      <Refusal error={error ?? another.error} />
      {daily?.table === live.id && <DailyResult date={date} daily={daily} />}
      <div class="after-game-buttons">
        <button type="button" class="btn" disabled={another.busy} onClick={() => another.run(playNow)}>
          {another.busy ? "Dealing…" : "Play another game"}
        </button>
        <Review live={live} />
      </div>
      {daily?.code && <ThisDeal live={live} code={daily.code} />}
      {daily && !daily.code && (
        <p class="small muted">
          Its code and record are kept back until the date has ended everywhere: {spokenMoment(daily.ends)}.
        </p>
      )}
    </div>
  );
}

function AfterOther({ live }: { live: Live }) {
  const code = useLoad("/api/tables/{table_id}/deal", live.at).data?.code;
  // Asking also dates the game by this device's calendar.
  const days = useLoad("/api/daily/{date}", dailyAt(today())).data?.days_in_a_row ?? 0;
  return (
    <>
      {days > 1 && live.table.seat && !live.table.in_class && <p class="caps">{days} days in a row</p>}
      <AfterGame
        live={live}
        tally={live.table.settings.match === true && <Standings live={live} />}
        Rematch={NextGame}
      >
        <Review live={live} />
      </AfterGame>
      {code && <ThisDeal live={live} code={code} />}
      {live.table.seats.filter(({ name }) => name).length > 1 && <RoundOffer live={live} />}
    </>
  );
}

export function Afterwards({ live }: { live: Live }) {
  const { daily, stage, round_of } = live.table;
  if (stage) {
    return (
      <AfterStage live={live}>
        <Review live={live} />
      </AfterStage>
    );
  }
  return (
    <>
      <Score live={live} />
      {daily && <AfterDaily live={live} date={daily} />}
      {round_of && (
        <AfterRoundDeal live={live} series={round_of}>
          <Review live={live} />
        </AfterRoundDeal>
      )}
      {!daily && !round_of && <AfterOther live={live} />}
    </>
  );
}
