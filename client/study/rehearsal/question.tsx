import { useEffect, useRef, useState } from "preact/hooks";
import type { ChoiceResult, Question } from "../../api.gen";
import { announce, api, cx, HearIt, Icon, Refusal, spokenIn, useTask } from "../../kit";
import { MeaningNote, ModelWritten, PlaceLink, Verse } from "../lines";
import { CueMeaning } from "./cue-meaning";

const wordsOf = (text: string) => text.split(/([\p{L}’]+)/u);

/** Readings of one sentence are nearly alike, so the words in which they differ are set in bold. */
function Contrasted({ choice, among }: { choice: string; among: string[] }) {
  const all = among.map(wordsOf);
  const common = (word: string) => !/\p{L}/u.test(word) || all.every((words) => words.includes(word));
  return (
    <span class="in-plain">
      {wordsOf(choice).map((word, at) => (common(word) ? word : <b key={at}>{word}</b>))}
    </span>
  );
}

interface Props {
  question: Question;
  /** Has a choice judged elsewhere than in rehearsal, where a missed question does not come back. */
  send?(choice: string): Promise<ChoiceResult>;
  onDone(answer?: { right: boolean }): unknown;
}

/** A question with four choices: what comes next, or what it means. */
export function QuestionCard({ question, send, onDone }: Props) {
  const { kind, line, tries, asked, choices, speaker_name, cue_meaning } = question;
  const task = useTask();
  const [result, setResult] = useState<ChoiceResult & { choice: string }>();
  const leaf = useRef<HTMLElement>(null);
  const answers = useRef<HTMLFieldSetElement>(null);
  const onward = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    leaf.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  useEffect(() => onward.current?.focus(), [result]);

  const choose = (choice: string) =>
    task.run(async () => {
      const body = { kind, line, tries, choice };
      const judged = await (send?.(choice) ?? api.post("/api/rehearsal/answers", { body })).catch((error) => {
        // Another tab has answered it.
        if (error.status !== 409) throw error;
      });
      if (!judged) return onDone();
      announce(judged.right ? "Right." : `Not that one. It is: ${judged.answer}`);
      setResult({ ...judged, choice });
    });
  const goesOn = asked.at(-1)?.speaker_name === speaker_name;
  const ask =
    kind === "meaning" ? "What does it mean?" : goesOn ? "What comes next?" : `Next, from ${speaker_name}:`;
  const shown = result ? choices.filter((one) => one === result.answer || one === result.choice) : choices;

  return (
    <>
      <section
        ref={leaf}
        class={cx("lesson framed asked", result?.right && "perfect")}
        tabIndex={-1}
        aria-label={ask}
      >
        {asked.map((one, at) => (
          <div key={at}>
            {one.speaker_name !== asked[at - 1]?.speaker_name && (
              <p class="caps" translate={false}>
                {one.speaker_name}
              </p>
            )}
            <p class="asked-words">
              <Verse text={one.text} />
            </p>
          </div>
        ))}
        {cue_meaning && !result && <CueMeaning meaning={cue_meaning} />}
        {result ? (
          <PlaceLink place={result.place} />
        ) : (
          <HearIt what={() => [leaf, answers].flatMap(({ current }) => spokenIn(current))}>
            Hear the question
          </HearIt>
        )}
      </section>
      <fieldset ref={answers} class="answers" disabled={!!result}>
        <legend data-say={ask}>{ask}</legend>
        {shown.map((choice) => (
          <button
            key={choice}
            type="button"
            class={cx("btn", result && (choice === result.answer ? "right" : "wrong"))}
            data-say={choice}
            onClick={() => choose(choice)}
          >
            {result && <Icon name={choice === result.answer ? "check" : "close"} />}
            {result && <span class="sr-only">{choice === result.answer ? "Right:" : "Wrong:"}</span>}
            {kind === "meaning" ? (
              <Contrasted choice={choice} among={choices} />
            ) : (
              <span translate={false}>{choice}</span>
            )}
          </button>
        ))}
      </fieldset>
      {result && (
        <>
          <p class={cx("outcome judged", result.right && "perfect")}>
            {result.right ? "Right." : `Not that one.${send ? "" : " It will come round again."}`}
          </p>
          <button ref={onward} type="button" class="btn primary big" onClick={() => onDone(result)}>
            Go on
          </button>
          <MeaningNote meaning={kind === "meaning" ? { ...result.meaning, sense: "" } : result.meaning} />
        </>
      )}
      {kind === "meaning" && !result && <ModelWritten />}
      <Refusal error={task.error} />
    </>
  );
}
