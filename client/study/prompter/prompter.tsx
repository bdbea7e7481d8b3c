import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Choice, capitalised, Icon, plural, Refusal, Toggle, url, useDraft } from "../../kit";
import { MeaningOf, NextLine, PART_OPTIONS, RehearseLine, SayLine, Verdict } from "../lines";
import { type Round, tradeMade, useSession } from "./session";

type Session = ReturnType<typeof useSession>;

/** Each step takes the focus as it comes, for keyboards and screen readers. */
function Step({ title, first, children }: { title: string; first?: boolean; children: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!first) heading.current?.focus();
  }, [title]);
  return (
    <section class="step stack">
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </section>
  );
}

function Asking({ session, first }: { session: Session; first: boolean }) {
  const draft = useDraft("prompter:line");
  const name = capitalised(session.character);
  return (
    <Step title="A line, for a trade" first={first}>
      <div class="four-parts">
        <Choice
          label="Who is asking?"
          value={session.character}
          options={PART_OPTIONS}
          onChange={(character) => session.change({ character })}
        />
      </div>
      <SayLine
        draft={draft}
        label={`A line by or about ${name}`}
        send="Judge the line"
        onSend={session.recite}
      />
      <Refusal error={session.error} />
    </Step>
  );
}

function Refused({ session, round }: { session: Session; round: Round }) {
  const draft = useDraft("prompter:line");
  const again = () => {
    draft.set(round.asked.line);
    session.change({ round: undefined });
  };
  return (
    <Step title="The prompter says no">
      <Verdict {...round.verdict} />
      {!round.verdict.match && <p class="said">“{round.asked.line}”</p>}
      <div class="choices">
        <button type="button" class="btn primary" onClick={() => session.finish(null)}>
          No trade, then
        </button>
        <button type="button" class="btn" onClick={again}>
          Correct it
        </button>
        <button
          type="button"
          class="btn"
          onClick={() => session.change({ round: { ...round, stands: true } })}
        >
          The table allows it
        </button>
      </div>
      <Refusal error={session.error} />
    </Step>
  );
}

/** The referee could not find the line, so it cannot judge the answer either (R8). */
function TableJudging({ session, round }: { session: Session; round: Round }) {
  return (
    <Step title="Who knows what follows?">
      <p class="said">“{round.asked.line}”</p>
      <p>The table allows it. The prompter cannot find that line, so the table judges the answer too.</p>
      <div class="choices">
        <button type="button" class="btn" onClick={() => session.settle(true)}>
          The target gave the next line
        </button>
        <button type="button" class="btn" onClick={() => session.settle(false)}>
          The target did not
        </button>
      </div>
    </Step>
  );
}

function Answering({ session, round }: { session: Session; round: Round }) {
  const draft = useDraft("prompter:answer");
  return (
    <Step title="Who knows what follows?">
      <Verdict {...round.verdict}>{!round.verdict.ruling.accepted && <p>The table allows it.</p>}</Verdict>
      <p class="veil small">
        <Icon name="lock" />
        The next line is hidden until the target has tried.
      </p>
      <SayLine draft={draft} label="The target’s answer" send="Judge the answer" onSend={session.finish}>
        <button type="button" class="btn" onClick={async () => (await session.finish(null)) && draft.clear()}>
          I don’t know it
        </button>
      </SayLine>
      <Refusal error={session.error} />
    </Step>
  );
}

function Ending({ session, round }: { session: Session; round: Round }) {
  const { verdict, place, sequel } = round.ending ?? {};
  const made = tradeMade(round);
  return (
    <Step title={made ? "The trade is made" : "The trade is off"}>
      <Verdict {...round.verdict} place={place} title={`${capitalised(round.asked.character)}’s line`}>
        {round.stands && !round.verdict.ruling.accepted && <p>The table allowed it.</p>}
      </Verdict>
      {round.answered !== undefined && (
        <p>By the table’s verdict, the target {round.answered ? "gave" : "did not give"} the next line.</p>
      )}
      {verdict ? (
        <Verdict {...verdict} sequel={sequel} title="The answer" />
      ) : (
        sequel && <NextLine sequel={sequel} />
      )}
      {place && round.verdict.match && (
        <MeaningOf text={round.verdict.match.passage} line={place.line} reach="sequel" folded />
      )}
      <div class="choices">
        <button type="button" class="btn primary" onClick={() => session.change({ round: undefined })}>
          Another trade
        </button>
        {verdict && made && (
          <button type="button" class="btn" onClick={() => session.settle(true)}>
            The table allows the answer
          </button>
        )}
        {place && sequel && made && (
          <RehearseLine kind="sequel" line={place.line} text={round.verdict.match?.passage} />
        )}
        {place && sequel && round.verdict.ruling.reason === "too_many_slips" && !made && (
          <RehearseLine kind="line" line={place.line} character={round.asked.character} />
        )}
      </div>
    </Step>
  );
}

function HouseRules({ session: { strict, once, used, change } }: { session: Session }) {
  return (
    <details class="house-rules">
      <summary>
        House rules{(strict || once) && `: ${plural(Number(strict) + Number(once), "rule")} in force`}
      </summary>
      <div class="stack tight">
        <Toggle
          label="Strict lines"
          hint="No slip is forgiven. Otherwise one is, in every six words."
          checked={strict}
          onChange={(strict) => change({ strict })}
        />
        <Toggle
          label="No line twice"
          hint="From now on, words that have been recited are refused. Two hours without a line frees them all."
          checked={once}
          onChange={(once) => change({ once, used: [] })}
        />
        {once && used.length > 0 && (
          <button type="button" class="btn" onClick={() => change({ used: [] })}>
            New game: free {plural(used.length, "line")}
          </button>
        )}
      </div>
    </details>
  );
}

export function Prompter() {
  const session = useSession();
  const { round } = session;
  const begun = useRef(false);
  begun.current ||= !!round;
  const Allowed = round?.verdict.match ? Answering : TableJudging;
  const Current = round?.ending ? Ending : round?.stands ? Allowed : Refused;
  return (
    <div class="prompter narrow stack">
      <header class="title-block">
        <h1>The prompter</h1>
        {!round && <p class="lede">Playing Miranda’s Gambit with real cards? Let this page hold the book.</p>}
      </header>
      <div class="prompt-box on-cloth">
        {round ? (
          <Current session={session} round={round} />
        ) : (
          <Asking session={session} first={!begun.current} />
        )}
      </div>
      <HouseRules session={session} />
      <nav class="row centre" aria-label="For the table">
        <a class="btn quiet" href={url("rules/gambit")}>
          <Icon name="help" /> The rules
        </a>
        <a class="btn quiet" href={url("print")}>
          <Icon name="print" /> Print kit
        </a>
        <a class="btn quiet" href={url("rehearse")}>
          <Icon name="quill" /> Rehearse
        </a>
      </nav>
    </div>
  );
}
