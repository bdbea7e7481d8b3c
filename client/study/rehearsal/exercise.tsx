import { useEffect, useRef, useState } from "preact/hooks";
import type { AttemptResult, Exercise, Fragment } from "../../api.gen";
import {
  ApiError,
  announce,
  api,
  cx,
  HearIt,
  Icon,
  Refusal,
  spokenIn,
  Toggle,
  useDraft,
  useReading,
  useStored,
  useTask,
} from "../../kit";
import { MeaningNote, PlaceLink, SayLine, Verdict, Verse } from "../lines";
import { CueMeaning } from "./cue-meaning";
import { type Graded, UndoGrade } from "./undo";
import { inTime, STAGE_NAMES, STAGES, type Stage } from "./words";

const ASKS: Record<Stage, string> = {
  whole: "Read it aloud",
  gaps: "Say it, gaps and all",
  letters: "Say it from its first letters",
  cue: "Say it by heart",
};
const NEXT_TIME: Record<Stage, string> = {
  whole: "whole",
  gaps: "with gaps",
  letters: "as first letters",
  cue: "with only its cue",
};

function outcome({ card, recall }: AttemptResult): string {
  const praise = recall === "knew" ? "Well said." : recall === "shaky" ? "Nearly." : "Not yet.";
  const opening = card.words.text
    .split(" ")
    .slice(0, 3)
    .join(" ")
    .replace(/\P{L}+$/u, "");
  return `${praise} “${opening}…” comes back ${card.due_in > 0 ? inTime(card.due_in) : NEXT_TIME[card.stage]}.`;
}

/** Faded letters keep their room, so that the line holds its shape as it goes and comes back. */
function Fading({ fragments, shown, bare }: { fragments: Fragment[]; shown: number; bare: boolean }) {
  const whole = shown >= fragments.filter(({ faded }) => faded).length;
  const text = fragments.map((fragment) => fragment.shown + fragment.faded).join("");
  let gaps = 0;
  const drawn = bare ? fragments.slice(0, shown) : fragments;
  return (
    <p class="fading" translate={false} data-say={whole ? text : undefined}>
      {drawn.map(({ shown: letters, faded }, at) => {
        const lit = faded !== "" && gaps++ < shown;
        const [, before, word] = letters.match(/^(.*?)(\p{L}?)$/su) ?? [];
        return (
          <span key={at}>
            {before}
            <span class="word">
              {word}
              {faded && (
                <span class={cx("faded", lit && "lit")}>
                  <span>{faded}</span>
                  {!lit && <span class="sr-only"> blank </span>}
                </span>
              )}
            </span>
          </span>
        );
      })}
      {drawn.length < fragments.length && <span class="unwritten" />}
    </p>
  );
}

type Judged = AttemptResult & { unaided: boolean };

interface Props {
  exercise: Exercise;
  /** The card may not be among the learner's yet. */
  add?: boolean;
  /** Only an answer that the referee hears, from the cue alone, will count. */
  marked?: boolean;
  onDone: (graded?: Graded) => unknown;
  onUndone: (again: Exercise) => void;
}

export function ExerciseCard({ exercise, add, marked, onDone, onUndone }: Props) {
  const { id, cue, words, stage, fragments, tries, meaning, cue_meaning } = exercise;
  const draft = useDraft(`rehearse:${id}`);
  const task = useTask();
  const [prompts, setPrompts] = useState(0);
  const [looking, setLooking] = useState(false);
  // Stored, so that neither a reload nor Back makes a line that was shown pass for one known by heart.
  const [helpedAt, setHelpedAt] = useStored("rehearse-helped", "");
  const turn = `${id} ${tries}`;
  const prompted = helpedAt === `${turn} prompted`;
  const helped = prompted || helpedAt === turn;
  const voice = useReading();
  const [cued, setCued] = useStored("rehearse:cues-aloud", false);
  const tested = marked && stage === "cue";
  const [result, setResult] = useState<Judged>();
  const leaf = useRef<HTMLElement>(null);
  const onward = useRef<HTMLButtonElement>(null);
  const gaps = fragments.filter((fragment) => fragment.faded);
  const open = looking || !!result;

  useEffect(() => {
    leaf.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  useEffect(() => onward.current?.focus(), [looking, result]);
  useEffect(() => {
    if (cued && voice.available) voice.read(spokenIn(leaf.current?.querySelector(".cue")));
  }, [cued, voice.available]);

  const told = (judged: Judged) => {
    if (!tested || !judged.marking?.ruling.accepted) return outcome(judged);
    return judged.unaided ? "Well said. That counts." : "Right, but with help, so it will come back.";
  };
  const attempt = (how: { text: string } | { knew: boolean }) =>
    task.run(async () => {
      const body = { ...how, tries, add, prompted: prompted || (helped && "text" in how) };
      const judged = await api
        .post("/api/rehearsal/cards/{card}/attempts", { path: { card: id }, body })
        .catch((error) => {
          // Another tab has tried this card, or dropped it.
          if (error.status !== 409 && error.status !== 404) throw error;
        });
      if (judged?.marking && !judged.recall) throw new ApiError(judged.marking.ruling.message, 422);
      setHelpedAt("");
      if (!judged?.marking) {
        draft.clear();
        return onDone(judged ? { news: outcome(judged), result: judged } : undefined);
      }
      const unaided = !body.prompted;
      announce(`${told({ ...judged, unaided })} ${words.text}`);
      setResult({ ...judged, unaided });
    });
  const prompt = () => {
    const gap = gaps[prompts];
    if (gap) announce(`${gap.shown.match(/\p{L}?$/u)?.[0]}${gap.faded}`);
    setHelpedAt(`${turn} prompted`);
    setPrompts(Math.min(gaps.length, prompts + 1));
  };
  const look = () => {
    announce(words.text);
    if (!prompted) setHelpedAt(turn);
    setLooking(true);
  };
  const perfect = result?.marking?.ruling.accepted && !result.marking.match?.slips;

  return (
    <>
      <ol class="stages bare-list" aria-label="Stages">
        {STAGES.map((one, at) => (
          <li
            key={one}
            class={cx(at < STAGES.indexOf(stage) && "passed")}
            aria-current={one === stage ? "step" : undefined}
          >
            {STAGE_NAMES[one]}
          </li>
        ))}
      </ol>
      <div class="side-by-side">
        <section
          ref={leaf}
          class={cx("lesson framed", perfect && "perfect")}
          tabIndex={-1}
          aria-label={ASKS[stage]}
        >
          <HearIt what=".lesson" compact />
          {cue && (
            <div class="cue">
              <p class="caps">{cue.speaker_name}</p>
              <p>
                <Verse text={cue.text} />
              </p>
            </div>
          )}
          {cue?.speaker_name !== words.speaker_name && <p class="caps speaker">{words.speaker_name}</p>}
          <Fading fragments={fragments} shown={open ? fragments.length : prompts} bare={stage === "cue"} />
          <div class="row spread">
            <PlaceLink place={exercise.place} />
            {gaps.length > 0 && !open && (
              <button type="button" class="btn quiet small" onClick={prompt}>
                <Icon name="help" />
                Prompt me
              </button>
            )}
          </div>
        </section>
        <div class="card-reply">
          {result ? (
            <>
              {result.marking && !perfect && <Verdict {...result.marking} />}
              <p class={cx("outcome judged", perfect && "perfect")}>
                {perfect && <Icon name="sparkle" />} {told(result)}
              </p>
              <button ref={onward} type="button" class="btn primary big" onClick={() => onDone()}>
                Next line
              </button>
              {!marked && <UndoGrade result={result} onUndone={onUndone} />}
            </>
          ) : looking && tested ? (
            <>
              <p class="outcome">Learn it now. It will come back.</p>
              <button
                ref={onward}
                type="button"
                class="btn primary big"
                onClick={() => attempt({ knew: false })}
              >
                Next line
              </button>
            </>
          ) : looking ? (
            <div class="stack tight">
              <p class="outcome">Is that what you said?</p>
              <div class="either">
                <button type="button" class="btn big" onClick={() => attempt({ knew: false })}>
                  Not yet
                </button>
                <button
                  ref={onward}
                  type="button"
                  class="btn primary big"
                  onClick={() => attempt({ knew: true })}
                >
                  I had it
                </button>
              </div>
            </div>
          ) : tested ? (
            <>
              <SayLine draft={draft} label={ASKS.cue} send="Check" onSend={(text) => attempt({ text })} />
              <p class="tested small muted">
                {helped ? "You have had help, so this try will not count." : "It counts if you have no help."}
              </p>
              <button type="button" class="btn quiet" onClick={look}>
                Show me the line
              </button>
            </>
          ) : (
            <>
              <div class="stack tight">
                <p class="outcome">{ASKS[stage]}.</p>
                <button
                  type="button"
                  class="btn primary big"
                  onClick={gaps.length ? look : () => attempt({ knew: true })}
                >
                  {gaps.length ? "Show me the line" : "I have read it"}
                </button>
              </div>
              <SayLine
                draft={draft}
                label="Or let the referee hear it"
                send="Check"
                onSend={(text) => attempt({ text })}
              />
            </>
          )}
          <Refusal error={task.error} />
          {open || !gaps.length ? (
            <MeaningNote meaning={meaning} folded />
          ) : (
            cue_meaning && <CueMeaning meaning={cue_meaning} />
          )}
          {voice.available && <Toggle label="Read me my cues" checked={cued} onChange={setCued} />}
        </div>
      </div>
    </>
  );
}
