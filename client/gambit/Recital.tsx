// A request as a scene: the stakes, the line, the answer, and what came of them.
import type { ComponentChildren } from "preact";
import type { GambitRequest, GambitView, GambitWords, Place, Word } from "../api.gen";
import { cx, listed, RuleLink } from "../kit";
import { Passage, PlaceLink, RehearseFor, RehearseLine } from "../lines";
import { Card } from "./Card";
import { nameOf, type Seat } from "./cast";

function Speech({
  seat,
  class: className,
  children,
}: {
  seat: Seat;
  class?: string;
  children: ComponentChildren;
}) {
  return (
    <div class={cx("speech", className)}>
      <span class="caps">{nameOf(seat)}.</span> {children}
    </div>
  );
}

const bare = (word: string) => `“${word.replace(/[,.;:!?]+$/, "")}”`;

function slip({ kind, said, text }: Word): string[] {
  if (kind === "right") return [];
  if (kind === "wrong") return [`${bare(said)} for ${bare(text)}`];
  return [kind === "added" ? `an added ${bare(said)}` : `a missing ${bare(text)}`];
}

interface Saying {
  seat: Seat;
  words: GambitWords;
  place?: Place | null;
  /** A wrong pick from a list needs no explaining. */
  picked?: boolean;
}

function Said({ seat, words, place, picked }: Saying) {
  const { text, ruling, match, accepted, voted } = words;
  const faulted = ruling && !ruling.accepted;
  return (
    <>
      <Speech seat={seat} class={cx(accepted === false && "fluffed")}>
        {text ? <q>{text}</q> : <span class="direction">[Speaks aloud.]</span>}
        {accepted === false && <span class="sr-only"> (wrong)</span>}
      </Speech>
      {match && faulted && match.slips > 0 && <Passage match={match} place={place} />}
      {match && !faulted && match.slips > 0 && (
        <p class="gloss">Forgiven: {listed(match.words.flatMap(slip))}.</p>
      )}
      {faulted && !(picked && accepted === false) && (
        <p class="gloss fault">
          {ruling.message} <RuleLink rule={ruling.rule} />
        </p>
      )}
      {voted && accepted !== null && (
        <p class="gloss">The table {accepted ? "allows it" : "does not allow it"}.</p>
      )}
    </>
  );
}

/** The play's own words for the line, who speaks them and, once it may be told, where. */
function Source({ request: { line, place } }: { request: GambitRequest }) {
  const match = line?.match;
  if (!match || (match.slips && !line.ruling?.accepted)) return null;
  return (
    <p class="gloss">
      {match.passage !== line.text && (
        <>
          <q>{match.passage}</q>{" "}
        </>
      )}
      Spoken by {match.speaker_name}
      {place && (
        <>
          , <PlaceLink place={place} />
        </>
      )}
    </p>
  );
}

/** One tap to learn the line that the viewer missed. */
export function Lesson({ seat, request }: { seat: Seat | null; request: GambitRequest }) {
  const { by, target, result, place, line } = request;
  if (seat === target && result === "made" && place) {
    return <RehearseLine line={place.line} kind="sequel" text={line?.match?.passage} />;
  }
  if (seat !== by || (result !== "refused" && result !== "no_line")) return null;
  if (place && line?.ruling?.reason === "too_many_slips") {
    return <RehearseLine line={place.line} kind="line" character={by} />;
  }
  return <RehearseFor character={by} />;
}

export function Recital({ view, request }: { view: GambitView; request: GambitRequest }) {
  const { by, target, give, take, line, answer, result, sequel } = request;
  const awaited = result ? null : !line ? by : line.accepted && !answer ? target : null;
  return (
    <div class="recital">
      <div class="stakes">
        <Card card={give} />
        <h3>
          {nameOf(by)} asks {nameOf(target)}
          <span class="sr-only"> to trade the first of these cards for the second</span>
          <svg viewBox="0 0 60 12" aria-hidden="true">
            <path d="M8 4h46l-6-3.5M52 8H6l6 3.5" />
          </svg>
        </h3>
        <Card card={take} />
      </div>
      {line && <Said seat={by} words={line} place={request.place} />}
      <Source request={request} />
      {result === "no_line" && (
        <Speech seat={by}>
          <span class="direction">[Has no line.]</span>
        </Speech>
      )}
      {answer && <Said seat={target} words={answer} picked={view.options.recitation === "prompted"} />}
      {result === "made" && line && !answer && (
        <Speech seat={target}>
          <span class="direction">[Is silent.]</span>
        </Speech>
      )}
      {awaited && awaited !== view.seat && (
        <Speech seat={awaited} class="awaited">
          <span class="direction">[{line ? "Searches for the next line" : "Draws breath"}.]</span>
        </Speech>
      )}
      {sequel && (
        <p class="sequel">
          {answer?.accepted && answer.text === sequel.text ? "The very line" : "The next line"}, spoken by{" "}
          {sequel.speaker_name}
          {answer?.accepted && answer.text === sequel.text ? "." : <q>{sequel.text}</q>}
        </p>
      )}
      {result && (
        <p class={cx("outcome", result === "made" && "made")}>
          {result === "made"
            ? "The trade is made"
            : result === "answered"
              ? "Answered! The trade is off"
              : "The trade is off"}
        </p>
      )}
    </div>
  );
}
