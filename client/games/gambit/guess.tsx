// Guessing along at a line that is put to someone else.
import type { GambitRequest } from "../../api.gen";
import { cx, listed, useDraft } from "../../kit";
import { HearIt } from "../../kit/voice-controls";
import { ExplainChoices, SayLine } from "../../study/lines";
import { useScreen } from "./context";
import { offered } from "./move-types";
import { nameOf, SEATS, type Seat } from "./names";
import { OfferedLines } from "./offered-lines";

export function Guess({ request }: { request: GambitRequest }) {
  const { view, legal, live, move } = useScreen();
  const draft = useDraft(`${live?.id}:${view.seat}:guess:${request.n}`);
  // A guess that the answer overtakes needs no message: the verdict is on the screen by then.
  const guess = (text: string) =>
    move?.({ move: "guess", text }, view.offer.length ? { onRefusal() {} } : {});
  const giveUp = offered(legal, "guess") && (
    <button type="button" class="btn quiet" onClick={() => guess("")}>
      Show me
    </button>
  );
  if (!view.offer.length) {
    return (
      <SayLine draft={draft} label="This one is by heart: what comes next?" send="Guess" onSend={guess}>
        {giveUp}
      </SayLine>
    );
  }
  return (
    <fieldset class="choices guessing">
      <legend>Guess along: what comes next?</legend>
      <OfferedLines view={view} onPick={guess} />
      <div class="row centre">
        <HearIt what=".stage" compact />
        <ExplainChoices choices={view.offer} answers />
        {giveUp}
      </div>
    </fieldset>
  );
}

/** How those who guessed along did. */
export function Guesses({ request: { guesses }, seat }: { request: GambitRequest; seat: Seat | null }) {
  const own = seat ? guesses[seat] : undefined;
  const others = SEATS.filter((other) => other !== seat && guesses[other]).map(nameOf);
  if (own === undefined && !others.length) return null;
  return (
    <p class={cx("guessed", own && "right")} role="status">
      {own !== undefined && (own ? "You guessed it! " : "You missed this one. ")}
      {others.length > 0 && `${listed(others)} guessed it.`}
    </p>
  );
}
