// A request as a scene: the stakes, the line, the answer, and what came of them.
import type { ComponentChildren } from "preact";
import type { GambitRequest, GambitView, GambitWords, Place, Word } from "../../api.gen";
import { cx, listed, RuleLink } from "../../kit";
import { MeaningButton, Passage, PlaceLink, RehearseFor, RehearseLine } from "../../study/lines";
import { Card, Chip } from "./card";
import { Guesses } from "./guess";
import { nameOf, type Seat } from "./names";
import { Reaction } from "./reaction";

interface Doing {
  seat: Seat;
  does: string;
  class?: string;
  children?: ComponentChildren;
}

/** Told as a stage direction: a speech heading would claim that the line is the reciter's own in the play. */
function Speech({ seat, does, class: className, children }: Doing) {
  return (
    <div class={cx("speech", className)}>
      <span class="direction">
        {nameOf(seat)} {does}
        {children ? ":" : "."}
      </span>{" "}
      {children}
    </div>
  );
}

const bare = (word: string) => `“${word.replace(/[,.;:!?]+$/, "")}”`;

const letters = (line: string) => line.toLowerCase().replace(/[^a-z]/g, "");

/** A line is not quoted twice for the sake of a comma. */
const alike = (one: string, other: string) => letters(one) === letters(other);

function slip({ kind, said, text }: Word): string[] {
  if (kind === "right") return [];
  if (kind === "wrong") return [`${bare(said)} for ${bare(text)}`];
  return [kind === "added" ? `an added ${bare(said)}` : `a missing ${bare(text)}`];
}

interface Saying {
  seat: Seat;
  does: "recites" | "answers";
  words: GambitWords;
  place?: Place | null;
  /** A wrong pick from a list needs no explaining. */
  picked?: boolean;
}

function Said({ seat, does, words, place, picked }: Saying) {
  const { text, ruling, match, accepted, voted } = words;
  // Once the table has allowed the words, the referee's objection is only in the way.
  const faulted = ruling && !ruling.accepted && !accepted;
  const proofed = faulted && !picked && !!match?.slips;
  return (
    <>
      <Speech seat={seat} does={text ? does : `${does} aloud`} class={cx(accepted === false && "fluffed")}>
        {text && !proofed && (
          <q translate={false} data-say={accepted === false ? undefined : text}>
            {text}
          </q>
        )}
      </Speech>
      {accepted === false && <span class="sr-only">(wrong)</span>}
      {match && faulted && match.slips > 0 && <Passage match={match} place={place} />}
      {match && ruling?.accepted && match.slips > 0 && (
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
  if (!match || (match.slips && !line.ruling?.accepted && !line.accepted)) return null;
  return (
    <p class="gloss">
      {!alike(match.passage, line.text) && (
        <>
          <q translate={false}>{match.passage}</q>{" "}
        </>
      )}
      {match.speaker_name}’s words
      {place ? (
        <>
          , <PlaceLink place={place} />
        </>
      ) : (
        " in the play"
      )}
    </p>
  );
}

/** The words of a decided request, to be explained with the next line. A record keeps no verdict or place. */
export function quotedIn({ result, line, place }: GambitRequest) {
  if (!result || !line?.text || (line.ruling && !line.match)) return null;
  return { text: line.match?.passage ?? line.text, line: place?.line, reach: "sequel" } as const;
}

/** Until the request is decided, only a prompted cue is explained, and nothing of what follows it. */
export function RequestMeaning({ request, prompted }: { request: GambitRequest; prompted?: boolean }) {
  const quoted = quotedIn(request);
  if (quoted) return <MeaningButton {...quoted} />;
  const cue = prompted && !request.result && request.line?.accepted && request.line.match;
  return cue ? <MeaningButton text={cue.passage} reach="words" /> : null;
}

/** One tap to learn the line that the viewer missed. */
export function Lesson({ seat, request }: { seat: Seat | null; request: GambitRequest }) {
  const { by, target, result, place, line } = request;
  const missed = seat === target ? result === "made" : !!seat && request.guesses[seat] === false;
  if (missed && place) {
    return <RehearseLine line={place.line} kind="sequel" text={line?.match?.passage} />;
  }
  if (seat !== by || (result !== "refused" && result !== "no_line")) return null;
  if (place && line?.ruling?.reason === "too_many_slips") {
    return <RehearseLine line={place.line} kind="line" character={by} />;
  }
  return <RehearseFor character={by} />;
}

/** The next line, to the end of its thought. */
export const revealed = ({ sequel }: GambitRequest): string => sequel?.whole ?? sequel?.text ?? "";

/** Whether a decided request went well for the viewer. */
function isWelcome({ target, result, effect }: GambitRequest, seat: Seat | null): boolean {
  const made = result === "made";
  return seat === target ? made === (effect === "helps") : made;
}

export function TradeRequest({ view, request }: { view: GambitView; request: GambitRequest }) {
  const { by, target, give, take, line, answer, result, sequel } = request;
  const awaited = result ? null : !line ? by : line.accepted && !answer ? target : null;
  const exact = answer?.accepted && sequel && alike(answer.text, revealed(request));
  return (
    <div class="recital">
      <div class="stakes">
        <Card card={give} />
        <h3>
          {nameOf(by)} asks {nameOf(target)}
          <span class="sr-only"> to trade the first of these cards for the second</span>
          <span class="terms" aria-hidden="true">
            gives
            <svg viewBox="0 0 60 12" aria-hidden="true">
              <path d="M8 4h46l-6-3.5M52 8H6l6 3.5" />
            </svg>
            takes
          </span>
        </h3>
        <Card card={take} />
      </div>
      {request.extra && (
        <p class="direction">
          A famous line, so also
          {request.extra.map(([given = "", taken = ""], i) => (
            <span key={given}>
              {i ? " and " : " "}
              <Chip card={given} /> for <Chip card={taken} />
            </span>
          ))}
        </p>
      )}
      {line && <Said seat={by} does="recites" words={line} place={request.place} />}
      <Source request={request} />
      {result === "no_line" && <Speech seat={by} does="has no line" />}
      {answer && (
        <Said seat={target} does="answers" words={answer} picked={view.options.recitation === "prompted"} />
      )}
      {result === "made" && line && !answer && (
        <Speech seat={target} does={request.effect === "helps" ? "lets it go through" : "is silent"} />
      )}
      {awaited && awaited !== view.seat && !view.guess?.open && (
        <Speech seat={awaited} does={line ? "searches for the next line" : "draws breath"} class="awaited" />
      )}
      {sequel && (
        <p class="sequel">
          {exact ? "The very line" : "The next line"}, spoken by {sequel.speaker_name}
          {exact ? (
            "."
          ) : (
            <q translate={false} data-say={revealed(request)}>
              {revealed(request)}
            </q>
          )}
        </p>
      )}
      <Guesses request={request} seat={view.seat} />
      <RequestMeaning request={request} prompted={view.manner === "prompted"} />
      {result && (
        <p class={cx("outcome", isWelcome(request, view.seat) && "welcome")}>
          {result === "made"
            ? "The trade is made"
            : result === "answered"
              ? "Answered! The trade is off"
              : "The trade is off"}
          {result !== "made" &&
            view.seat === target &&
            request.effect === "helps" &&
            ", though it would have helped you"}
        </p>
      )}
      {request.reaction && <Reaction reaction={request.reaction} />}
    </div>
  );
}
