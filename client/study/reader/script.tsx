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
  const stops = [...document.querySelectorAll<HTMLElement>(".script .handle, .script .explain")];
  const next = stops[stops.indexOf(event.currentTarget as HTMLElement) + by];
  if (!next) return;
  event.preventDefault();
  for (const stop of stops) stop.tabIndex = stop === next ? 0 : -1;
  next.focus();
}

function Direction({ direction: { text, glosses } }: { direction: SceneDirection }) {
  return (
    <p class="direction" data-say={text}>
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
    <span class="in-plain">{passage.context}</span>{" "}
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
  senses: string[];
}

/** A speech in runs of lines, each with the plain English that goes under or beside it. Prose runs on. */
function runsOf(speech: SceneSpeech, senses: Map<string, string[]>, openings: Set<string>): Run[] {
  const runs: Run[] = [];
  for (const part of speech.parts) {
    const last = runs.at(-1);
    const runsOn = part.kind === "prose" && last?.parts.at(-1)?.kind === "prose";
    const joins = last && !openings.has(part.id) && (runsOn || !last.senses.length);
    const run: Run = joins ? last : { parts: [], senses: [] };
    if (!joins) runs.push(run);
    run.parts.push(part);
    run.senses.push(...(senses.get(part.id) ?? []));
  }
  return runs;
}

interface Props {
  scene: SceneText;
  /** The speakers whose parts are picked out. */
  picked: string[];
  /** Whether to show who may recite each line in Gambit. */
  marked: boolean;
  linked?: string;
  /** The lines that are in the reader’s collection. */
  collected: Set<string>;
  /** Whether to set the plain English and each passage's context with the text. */
  plain: boolean;
  onPick: (picked: Picked) => void;
}

export function Script({ scene, picked, marked, linked, collected, plain, onPick }: Props) {
  const lines = linesOf(scene).map(({ line }) => line);
  const stop = lines.find((line) => line.id === linked) ?? lines[0];
  const senses = new Map<string, string[]>();
  for (const { after, sense } of plain ? scene.senses : [])
    senses.set(after, [...(senses.get(after) ?? []), sense]);
  const passages = plain ? scene.passages : [];
  const openings = new Set(passages.map(({ first }) => first));
  const contexts = (among: SceneSpeech["parts"]) =>
    passages
      .filter(({ first }) => among.some(({ id }) => id === first))
      .map((passage) => <Context key={passage.id} scene={scene.id} passage={passage} />);

  const drawn = (line: SceneLine, speech: SceneSpeech) => {
    const subject = marked && line.about.find((part) => picked.includes(part));
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/noStaticElementInteractions: its handle is a button, whose clicks arrive here
      <span
        key={line.id}
        id={`line-${line.id}`}
        class={cx(
          "line",
          line.kind === "prose" ? "sentence" : line.kind,
          line.step > 0 && "stepped",
          subject && `spoken-of part-${subject}`,
          line.id === linked && "linked",
          collected.has(line.id) && "collected",
        )}
        style={line.step ? { "--step": line.step, "--length": line.text.length } : undefined}
        onClick={(event) => (event.detail === 0 || getSelection()?.isCollapsed) && onPick({ line, speech })}
      >
        <button
          type="button"
          class="handle"
          tabIndex={line === stop ? 0 : -1}
          aria-label={[`Open “${line.first_words}”`, marked && claims(line)].filter(Boolean).join(", ")}
          onKeyDown={step}
        />
        <span class="words" data-say={line.text}>
          <Glossed text={line.text} glosses={line.glosses} />
        </span>
        {marked && <Marks by={[]} about={line.about} />}{" "}
      </span>
    );
  };
  const spoken = (speech: SceneSpeech) => (
    <Fragment key={speech.id}>
      {contexts(linesIn(speech).slice(0, 1))}
      <div
        id={speech.id}
        class={cx("speech", speech.speakers.some((one) => picked.includes(one)) && "picked")}
      >
        <p class="speaker caps" translate={false} data-say={speech.speaker_name}>
          {speech.speaker_name} {marked && <Marks by={voices(speech)} about={[]} />}
        </p>
        <div class={marked ? voices(speech).map((one) => `by part-${one}`)[0] : undefined}>
          {runsOf(speech, senses, openings).map(({ parts, senses }) => (
            <Fragment key={parts[0]?.id}>
              {contexts(parts.filter((part) => part !== linesIn(speech)[0]))}
              <div class="sentences">
                <div class="run">
                  {parts.map((own) =>
                    own.kind === "direction" ? (
                      <Direction key={own.id} direction={own} />
                    ) : (
                      drawn(own, speech)
                    ),
                  )}
                </div>
                {senses.length > 0 && (
                  <p class="plain">
                    <span class="sr-only">In plain English: </span>
                    {senses.map((sense, at) => (
                      <span key={at} class="in-plain">
                        {sense}{" "}
                      </span>
                    ))}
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
