// A finished game's score. The ending is drawn without waiting for it.
import { useEffect } from "preact/hooks";
import { announce, url, useLoad } from "../../../kit";
import type { Live } from "../../../kit/game";
import { useScreen } from "../context";
import { nameOf, SEATS } from "../names";
import { scoreWords } from "./score-words";

export function BigScore({ score }: { score: number }) {
  return (
    <p class="big-score">
      Your score <b>{score}</b> of 100
    </p>
  );
}

export function Score({ live }: { live: Live }) {
  const { seat, safe } = useScreen().view;
  const { data: card, error, reload } = useLoad("/api/tables/{table_id}/scores", live.at);
  const [score, field] = seat && card ? [card.scores[seat], card.field[seat]] : [];
  const words = seat && card && field && scoreWords(nameOf(seat), safe.includes(seat), field, card.replays);
  useEffect(() => {
    if (words) announce(`Your score is ${score}. ${words}`);
  }, [words]);
  return (
    <section class="fair-score" aria-label="The score">
      {!card && <p class="muted">{error?.message ?? "The bots are replaying your cards, to score them…"}</p>}
      {error && error.code !== "no_search" && (
        <button type="button" class="btn small" onClick={reload}>
          Try again
        </button>
      )}
      {score !== undefined && <BigScore score={score} />}
      {words && <p>{words}</p>}
      {card && (
        <p class="small muted">
          {SEATS.filter((other) => other !== seat)
            .map((other) => `${nameOf(other)}\u00a0${card.scores[other]}`)
            .join(", ")}
          . Each is measured against {card.replays} bots with the same cards.{" "}
          <a href={url("manual/gambit#the-score")} target="_blank" rel="noopener">
            How it is scored
          </a>
        </p>
      )}
    </section>
  );
}
