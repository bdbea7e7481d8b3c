import type { NextStep, ScoreAt } from "../../api.gen";
import { nameOf } from "../../games/gambit/names";
import { playAlone } from "../../games/gambit/play-now";
import { ownZone, spokenDate } from "../../games/gambit/results/calendar";
import { cx, Refusal, url, useLoad, useTask } from "../../kit";
import { Section } from "./section";
import "../../games/gambit/results/results.css";

const SMOOTHED = 5;
const DAILIES = 7;

/** A dot for each game, and a line through the mean of the last few. */
function Chart({ scores }: { scores: ScoreAt[] }) {
  const values = scores.map(({ score }) => score);
  const x = (n: number) => 32 + (n * 262) / (values.length - 1);
  const y = (score: number) => 106 - score;
  const trend = values.map((_, n) => {
    const some = values.slice(Math.max(0, n + 1 - SMOOTHED), n + 1);
    return `${x(n)},${y(some.reduce((sum, score) => sum + score) / some.length)}`;
  });
  return (
    <figure class="score-chart">
      <svg viewBox="0 0 300 112" role="img" aria-label={`Your scores, oldest first: ${values.join(", ")}`}>
        {[0, 50, 100].map((mark) => (
          <g key={mark}>
            <text x="22" y={y(mark) + 4} text-anchor="end">
              {mark}
            </text>
            <line x1="27" x2="299" y1={y(mark)} y2={y(mark)} />
          </g>
        ))}
        {scores.map(({ score, daily }, n) => (
          <circle key={n} class={cx(daily && "daily")} cx={x(n)} cy={y(score)} r="3" />
        ))}
        <polyline points={trend.join(" ")} />
      </svg>
      <figcaption class="small muted">
        Your last {values.length} scores. The line averages up to {SMOOTHED} at a time, and Shrewd bots score
        about 50. {scores.some(({ daily }) => daily) && "A ringed dot is a daily deal."}
      </figcaption>
    </figure>
  );
}

function Next({ step: { kind, text, seat, level } }: { step: NextStep }) {
  const { run, busy, error } = useTask();
  const labels = {
    character: `Play as ${nameOf(seat)}`,
    stronger_bots: "Play stronger bots",
    by_heart: "Play by heart",
    match: "Play a match",
  };
  const table = {
    pick: seat,
    options: { recitation: kind === "by_heart" ? "by_heart" : "prompted" },
    settings: { level, match: kind === "match" },
  };
  return (
    <div class="stack tight">
      <h3>Your next step</h3>
      <p>{text}</p>
      <p>
        {kind === "rehearse" ? (
          <a class="btn primary" href={url("rehearse")}>
            Rehearse
          </a>
        ) : (
          <button
            type="button"
            class="btn primary"
            disabled={busy}
            onClick={() => run(() => playAlone(seat, table))}
          >
            {busy ? "Dealing…" : labels[kind]}
          </button>
        )}
      </p>
      <Refusal error={error} />
    </div>
  );
}

export function YourResults() {
  const { data: results, error } = useLoad("/api/you/results", { query: ownZone() });
  const puzzles = useLoad("/api/you/puzzles").data;
  if (!results) return <Refusal error={error} />;
  const { games, characters, scores, lines, days_in_a_row: days } = results;
  if (!games && !lines.met && !puzzles?.tried) return null;
  const dailies = scores
    .filter(({ daily }) => daily)
    .slice(-DAILIES)
    .reverse();
  const figures = [
    [days, "day", "in a row"],
    [puzzles?.solved ?? 0, "puzzle", "solved"],
    [lines.met, "line", "met"],
    [lines.understood, "line", "understood"],
    [lines.by_heart, "line", "by heart"],
  ] as const;
  return (
    <Section title="Your results">
      <ul class="own-figures bare-list">
        {figures.map(([count, noun, rest]) => (
          <li key={rest}>
            <b>{count}</b> {count === 1 ? noun : `${noun}s`} {rest}
          </li>
        ))}
      </ul>
      {games > 0 && (
        <table class="by-character">
          <thead>
            <tr>
              {["Playing", "Games", "Wins", "Average score"].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {characters.map(({ seat, games, wins, score }) => (
              <tr key={seat}>
                <th scope="row">{nameOf(seat)}</th>
                <td>{games}</td>
                <td>{wins}</td>
                <td>{score ?? "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {scores.length > 1 && <Chart scores={scores} />}
      {dailies.length > 0 && (
        <div>
          <h3>Your latest daily deals</h3>
          <ul class="bare-list">
            {dailies.map(({ at, daily, seat, score }) => (
              <li key={at}>
                {spokenDate(daily ?? "")}: <b>{score}</b> as {nameOf(seat)}
              </li>
            ))}
          </ul>
        </div>
      )}
      <Next step={results.next_step} />
    </Section>
  );
}
