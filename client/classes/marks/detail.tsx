// What one pupil has done and missed, for the teacher and for that pupil.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Counts, GameMark, Missed, MissedQuestion } from "../../api.gen";
import { capitalised, factsOf, Refusal, useLoad } from "../../kit";
import { ModelWritten, PlaceLink, Verse } from "../../study/lines";
import { dayName } from "./homework-words";
import "./marks.css";

export const REFRESH = 15_000;
const FEW = 10;
const EVERYTHING = 10_000;
const ASKED = { line: "The line", next: "The line", sequel: "What comes next", meaning: "The meaning" };

/** Every meaning is right in the end, even for a pupil who guesses. */
export const neverMissed = (counts: Counts): number => counts.meanings_asked - counts.meanings_missed;

/** `cards` adds how their games went, which says nothing of what they know of the play. */
export function CountList({ counts, cards }: { counts: Counts; cards?: boolean }) {
  const figures = {
    "Lines met": counts.lines_met,
    "Lines answered": counts.lines_answered,
    "Meanings never missed": neverMissed(counts),
    ...(cards && { Games: counts.games, Won: counts.wins, "Mean score": counts.mean_score ?? "–" }),
  };
  return (
    <dl class="mark-counts">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Miss({ miss, children }: { miss: Missed | MissedQuestion; children: ComponentChildren }) {
  const { kind, cue, words, gloss, sense, place } = miss;
  return (
    <li>
      <div class="row">
        <span class="caps">{ASKED[kind]}</span>
        {children}
      </div>
      {cue && (
        <p class="muted">
          <Verse text={cue.text} />
        </p>
      )}
      <p class="missed-words">
        <Verse text={words.text} />
      </p>
      {gloss && (
        <p>
          “<span translate={false}>{gloss.words}</span>” here: {gloss.meaning}
        </p>
      )}
      <p class="small">
        <span class="in-plain">{sense}</span>
      </p>
      <p class="row small muted">
        <span translate={false}>{words.speaker_name}</span> <PlaceLink place={place} />
      </p>
    </li>
  );
}

function Game({ at, game, seat, won, score }: GameMark) {
  const facts = factsOf(game);
  const part = facts.characters.length ? ` as ${capitalised(seat)}` : "";
  const result = [won && "won", score !== null && `scored ${score}`].filter(Boolean).join(", ");
  return (
    <li>
      <span class="muted">{dayName(new Date(at * 1000))}</span> {facts.title}
      {part}
      {result && `: ${result}`}
    </li>
  );
}

export type PupilAt = { path: { class_id: string; pupil_id: string } };

/** With no `at`, the caller's own. */
export function Detail({ at, cards }: { at?: PupilAt; cards?: boolean }) {
  const [whole, setWhole] = useState(false);
  const route = at ? "/api/classes/{class_id}/marks/pupils/{pupil_id}/detail" : "/api/pupil/marks/detail";
  const { data, error } = useLoad(route, {
    ...at,
    query: { limit: whole ? EVERYTHING : FEW },
    every: REFRESH,
  });
  if (!data) return <Refusal error={error} />;
  return (
    <>
      {data.missed.length > 0 && (
        <>
          <h3 class="marks-heading">Missed</h3>
          <ul class="missed-list bare-list">
            {data.missed.map((miss) => (
              <Miss key={`${miss.kind} ${miss.place.line} ${miss.words.text}`} miss={miss}>
                {miss.times > 1 && <span class="badge">Missed {miss.times} times</span>}
                {miss.mended && <span class="badge good">Also got right</span>}
              </Miss>
            ))}
          </ul>
          <ModelWritten />
        </>
      )}
      {cards && data.games.length > 0 && (
        <>
          <h3 class="marks-heading">Games</h3>
          <ul class="bare-list">
            {data.games.map((game) => (
              <Game key={game.at} {...game} />
            ))}
          </ul>
        </>
      )}
      {!data.missed.length && <p class="muted">Nothing missed so far.</p>}
      {data.more && (cards || data.missed.length === FEW) && (
        <button type="button" class="btn" onClick={() => setWhole(true)}>
          Show everything
        </button>
      )}
    </>
  );
}
