// The recitation, with whatever the viewer must do in it.

import { useEffect, useRef } from "preact/hooks";
import type { GambitRequest } from "../../api.gen";
import { cx, useDraft } from "../../kit";
import { HearIt } from "../../kit/voice-controls";
import { closeMeaning, ExplainChoices, SayLine } from "../../study/lines";
import { useScreen } from "./context";
import { Guess } from "./guess";
import { offered } from "./move-types";
import { nameOf } from "./names";
import { OfferedLines } from "./offered-lines";
import { concerns } from "./pacing";
import { isAlone } from "./shortcuts";
import { Lesson, TradeRequest } from "./trade-request";

interface Props {
  request: GambitRequest;
  onClear?: () => void;
}

function Appealing({ request }: Props) {
  const { live, move } = useScreen();
  if (live?.table.votes.some(({ kind }) => kind === "game")) {
    return <p class="direction">The others are deciding.</p>;
  }
  const refereed = (request.answer ?? request.line)?.ruling?.accepted === false;
  return (
    <div class="row centre">
      <button type="button" class="btn" data-first onClick={() => move?.({ move: "pass" })}>
        {refereed ? "Accept the verdict" : "Withdraw it"}
      </button>
      <button type="button" class="btn primary" onClick={() => move?.({ move: "appeal" })}>
        {refereed ? "Appeal to the table" : "Ask the table"}
      </button>
    </div>
  );
}

function Speaking({ request }: Props) {
  const { view, legal, live, move } = useScreen();
  const draft = useDraft(`${live?.id}:${view.seat}:${view.phase}:${request.n}`);
  const reciting = view.phase === "recite";
  const wanted = reciting ? `a line by or about ${nameOf(request.by)}` : "the next line";
  const say = (text: string) => move?.(reciting ? { move: "recite", text } : { move: "answer", text });
  const giveUp = offered(legal, "pass") && (reciting || request.effect !== "helps") && (
    <button type="button" class="btn quiet" onClick={() => move?.({ move: "pass" })}>
      {reciting ? "I have no line" : "I don’t know it: let it go through"}
    </button>
  );

  if (view.manner === "prompted") {
    const label = reciting
      ? `Pick a line that ${nameOf(request.target)} cannot follow`
      : `${request.effect === "helps" ? "Or pick" : "Pick"} the next line to stop the trade`;
    return (
      <fieldset class="choices">
        <legend>{label}</legend>
        <OfferedLines view={view} onPick={say} />
        <div class="row centre">
          <HearIt what=".stage" compact />
          <ExplainChoices choices={view.offer} answers={!reciting} />
          {giveUp}
        </div>
      </fieldset>
    );
  }

  const aloud = view.options.recitation === "table";
  const botListens = reciting && live?.table.seats.some(({ id, bot }) => bot && id === request.target);
  const alone = isAlone({ view, live });
  if (aloud && !botListens && !alone) {
    return (
      <div class="choices">
        <p>Say {wanted} aloud. The table will judge it.</p>
        <button type="button" class="btn primary" data-first onClick={() => say("")}>
          I have said it
        </button>
        {giveUp}
      </div>
    );
  }
  const hint = () => {
    if (view.manner !== "table") return undefined;
    if (alone) return "Nobody else is here to judge, so the referee will.";
    return aloud
      ? `${nameOf(request.target)} is a bot, and can answer only a line that you give here.`
      : "The referee could not place that line, so the table will judge your answer.";
  };
  return (
    <SayLine
      draft={draft}
      label={
        view.options.recitation === "prompted" ? "This one is by heart: give the next line" : `Give ${wanted}`
      }
      send={reciting ? "Recite" : "Answer"}
      hint={hint()}
      onSend={say}
    >
      {giveUp}
    </SayLine>
  );
}

/** What the trade would do to its target. Where it helps, stopping it must not look like the only move. */
function Consequence({ request, answering }: Props & { answering: boolean }) {
  const { view, move } = useScreen();
  const helps = request.effect === "helps" && view.seat === request.target;
  return (
    <div class={cx("consequence", helps && "helps")}>
      <p>{view.consequence}</p>
      {answering && helps && (
        <button type="button" class="btn primary" data-first onClick={() => move?.({ move: "pass" })}>
          Let it go through
        </button>
      )}
    </div>
  );
}

export function Recitation({ request, onClear }: Props) {
  const { view, legal, live, move } = useScreen();
  const appealing = !request.result && offered(legal, "appeal");
  const speaking = !request.result && (offered(legal, "recite") || offered(legal, "answer"));
  const guessing = !request.result && !!move && !!view.guess?.open;
  const acting = appealing || speaking || guessing;
  const stage = useRef<HTMLElement>(null);
  const concerned = acting || (request.result && concerns(request, view.seat));
  useEffect(() => {
    if (move && concerned) stage.current?.scrollIntoView({ block: "nearest" });
  }, [concerned, view.phase]);
  useEffect(() => {
    // The book may have shut, and in any case the table is waiting.
    if (speaking || guessing) closeMeaning();
  }, [speaking, guessing, request.n]);

  return (
    <section ref={stage} class="stage" aria-label="The recitation">
      <TradeRequest view={view} request={request} />
      {move && view.consequence && !request.result && (
        <Consequence request={request} answering={!!move && offered(legal, "answer")} />
      )}
      {move && appealing && <Appealing request={request} />}
      {move && speaking && <Speaking key={view.phase} request={request} />}
      {guessing && <Guess request={request} />}
      {!acting && !request.result && view.offer.length > 0 && (
        <ul class="guesses bare-list" aria-label={`${nameOf(request.target)}’s choices`}>
          {view.offer.map((text) => (
            <li key={text} class={cx(text === view.guess?.text && "picked")} translate={false}>
              {text}
            </li>
          ))}
        </ul>
      )}
      {request.result && onClear && (
        <div class="row centre after">
          {request.line && <HearIt what=".stage" compact />}
          {live && <Lesson key={request.n} seat={view.seat} request={request} />}
          <button
            type="button"
            class="btn small"
            data-first={view.phase !== "play" || undefined}
            onClick={onClear}
          >
            Go on
          </button>
        </div>
      )}
    </section>
  );
}
