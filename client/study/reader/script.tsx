import { Fragment } from "preact";
import type { SceneDirection, SceneLine, ScenePassage, SceneSpeech, SceneText } from "../../api.gen";
import { cx } from "../../kit";
import { explainWords, type Part } from "../lines";
import { addressOf } from "../rehearsal/address";
import { Glossed } from "./glossed";
import { linesIn, linesOf, type Picked } from "./lines";
import { claims, Marks } from "./marks";

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** The scene is one stop for the Tab key, and the arrows move between its lines and glossed directions. */
function step(event: KeyboardEvent) {
  const by = STEPS[event.key];
  if (!by) return;
  const stops = [...document.querySelectorAll<HTMLElement>(".script .number, .script .explain")];
  const next = stops[stops.indexOf(event.currentTarget as HTMLElement) + by];
  if (!next) return;
  event.preventDefault();
  for (const stop of stops) stop.tabIndex = stop === next ? 0 : -1;
  next.focus();
}

function Direction({ direction: { text, glosses } }: { direction: SceneDirection }) {
  return (
    <p class="direction">
      <Glossed text={text} glosses={glosses} />
      {glosses.length > 0 && (
        <button
          type="button"
          class="explain"
          tabIndex={-1}
          aria-haspopup="dialog"
          onKeyDown={step}
          onClick={() => explainWords(text, glosses)}
        >
          Hard words
        </button>
      )}
    </p>
  );
}

const Context = ({ scene, passage }: { scene: string; passage: ScenePassage }) => (
  <p class="context">
    {passage.context}{" "}
    <a
      class="no-print"
      href={addressOf({ selection: { scene, first: passage.first, last: passage.last } })}
      tabIndex={-1}
    >
      Rehearse this
    </a>
  </p>
);

const voices = (speech: SceneSpeech): Part[] => [...new Set(linesIn(speech).flatMap((line) => line.by))];

interface Run {
  parts: SceneSpeech["parts"];
  sense?: string;
}

/** A speech in runs of lines, each with the plain English that goes under or beside it. */
function runsOf(speech: SceneSpeech, senses: Map<string, string[]>): Run[] {
  const runs: Run[] = [];
  for (const part of speech.parts) {
    const last = runs.at(-1);
    const run = last && !last.sense ? last : { parts: [] as Run["parts"], sense: undefined };
    if (run !== last) runs.push(run);
    run.parts.push(part);
    run.sense = senses.get(part.id)?.join(" ");
  }
  return runs;
}

interface Props {
  scene: SceneText;
  followed: Part | null;
  linked?: string;
  /** Whether to set the plain English and each passage's context with the text. */
  plain: boolean;
  onPick: (picked: Picked) => void;
}

export function Script({ scene, followed, linked, plain, onPick }: Props) {
  const lines = linesOf(scene).map(({ line }) => line);
  const stop = lines.find((line) => line.id === linked) ?? lines[0];
  const senses = new Map<string, string[]>();
  for (const { after, sense } of plain ? scene.senses : [])
    senses.set(after, [...(senses.get(after) ?? []), sense]);
  const contexts = (among: SceneSpeech["parts"]) =>
    (plain ? scene.passages : [])
      .filter(({ first }) => among.some(({ id }) => id === first))
      .map((passage) => <Context key={passage.id} scene={scene.id} passage={passage} />);

  const drawn = (line: SceneLine, speech: SceneSpeech) => (
    // biome-ignore lint/a11y/useKeyWithClickEvents: its number is a button, whose clicks arrive here
    <p
      key={line.id}
      id={`line-${line.id}`}
      class={cx(
        "line",
        line.kind === "prose" ? "sentence" : line.kind,
        followed && (line.by.includes(followed) ? "spoken" : line.about.includes(followed) && "spoken-of"),
        followed && `part-${followed}`,
        line.id === linked && "linked",
      )}
      onClick={(event) => (event.detail === 0 || getSelection()?.isCollapsed) && onPick({ line, speech })}
    >
      <button
        type="button"
        class={cx("number", line.number % 5 === 0 && "fifth")}
        tabIndex={line === stop ? 0 : -1}
        aria-label={[`Line ${line.number}`, claims(line)].filter(Boolean).join(", ")}
        data-number={line.number}
        onKeyDown={step}
      />
      <span class="words">
        <Glossed text={line.text} glosses={line.glosses} />
      </span>
      <Marks by={[]} about={line.about} />
    </p>
  );
  const spoken = (speech: SceneSpeech) => (
    <Fragment key={speech.id}>
      {contexts(linesIn(speech).slice(0, 1))}
      <div class="speech">
        <p class="speaker caps" translate={false}>
          {speech.speaker_name} <Marks by={voices(speech)} about={[]} />
        </p>
        <div class={voices(speech).map((one) => `by part-${one}`)[0]}>
          {runsOf(speech, senses).map(({ parts, sense }) => (
            <Fragment key={parts[0]?.id}>
              {contexts(parts.filter((part) => part !== linesIn(speech)[0]))}
              <div class="sentences">
                <div>
                  {parts.map((own) =>
                    own.kind === "direction" ? (
                      <Direction key={own.id} direction={own} />
                    ) : (
                      drawn(own, speech)
                    ),
                  )}
                </div>
                {sense && (
                  <p class="plain">
                    <span class="sr-only">In plain English: </span>
                    {sense}
                  </p>
                )}
              </div>
            </Fragment>
          ))}
        </div>
      </div>
    </Fragment>
  );
  return (
    <div class="script">
      {scene.parts.map((part) =>
        part.kind === "direction" ? <Direction key={part.id} direction={part} /> : spoken(part),
      )}
    </div>
  );
}
