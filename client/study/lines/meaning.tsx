// The plain English of a line, wherever the line appears.
import { type ComponentChildren, render } from "preact";
import type { ExplainedWords, Meaning, WordMeaning } from "../../api.gen";
import { HearIt, Icon, Sheet, useLoad } from "../../kit";
import { Verse } from "./verdict";
import "./meaning.css";

export const ModelWritten = () => (
  <p class="model-written small muted">
    The plain English and notes are model-written, and may have mistakes.
  </p>
);

export function GlossList({ glosses }: { glosses: WordMeaning[] }) {
  if (!glosses.length) return null;
  return (
    <dl class="gloss-list">
      {glosses.map(({ words, meaning }) => (
        <div key={`${words} ${meaning}`}>
          <dt translate={false}>{words}</dt> <dd class="in-plain">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

/** With `folded`, the hard words and the context wait behind a tap. */
export function MeaningNote({ meaning, folded }: { meaning: Meaning; folded?: boolean }) {
  const { sense, glosses, context } = meaning;
  if (!sense && !glosses.length) return null;
  const more = (
    <>
      <GlossList glosses={glosses} />
      {context && <p class="direction">{context}</p>}
      <ModelWritten />
    </>
  );
  return (
    <div class="meaning">
      {sense && (
        <p class="sense">
          <HearIt what=".sense" compact>
            Hear the plain English
          </HearIt>
          <span class="caps">In plain English</span>{" "}
          <span class="in-plain" data-say={sense}>
            {sense}
          </span>
        </p>
      )}
      {folded ? (
        <details>
          <summary>{context ? "Hard words, and who says it" : "Hard words"}</summary>
          {more}
        </details>
      ) : (
        more
      )}
    </div>
  );
}

export interface Quoted {
  /** Words of the play, with or without slips. */
  text: string;
  /** The line in which they start, once that may be told. */
  line?: string;
  /** How far the meaning goes. "words" tells nothing of what follows them. */
  reach: "words" | "sentence" | "sequel";
}

/** Undefined while it loads, and while the book is shut. */
export function useMeaning({ text, line, reach }: Quoted): ExplainedWords | undefined {
  return useLoad("/api/play/meaning", { query: { text, reach, line: line || undefined } }).data;
}

/** With `quote`, the play's own words come first. */
export function MeaningOf({ folded, quote, ...quoted }: Quoted & { folded?: boolean; quote?: boolean }) {
  const meaning = useMeaning(quoted);
  if (!meaning) return null;
  return (
    <>
      {quote && <Quotation text={meaning.text} />}
      <MeaningNote meaning={meaning} folded={folded} />
    </>
  );
}

// A table moves on by itself, so the sheet has a root of its own and outlives the verdict that opened it.
const sheetRoot = document.createElement("div");

export const closeMeaning = () => render(null, sheetRoot);

function openMeaning(content: ComponentChildren) {
  document.body.append(sheetRoot);
  render(
    <Sheet title="What it means" class="meaning-sheet" onClose={closeMeaning}>
      <div class="stack">
        <HearIt what=".meaning-sheet" />
        {content}
      </div>
    </Sheet>,
    sheetRoot,
  );
}

const Quotation = ({ text }: { text: string }) => (
  <figure class="quotation">
    <blockquote>
      <Verse text={text} />
    </blockquote>
  </figure>
);

/** Opens the glosses of words that have no plain English, such as a stage direction. */
export function explainWords(text: string, glosses: WordMeaning[]) {
  const distinct = [...new Map(glosses.map((gloss) => [gloss.meaning, gloss])).values()];
  openMeaning(
    <>
      <Quotation text={text} />
      <MeaningNote meaning={{ sense: "", context: null, glosses: distinct }} />
    </>,
  );
}

/** The start of the plain English, where room is short. A tap opens all of it, with the hard words. */
export function MeaningButton(quoted: Quoted) {
  const meaning = useMeaning(quoted);
  if (!meaning || !(meaning.sense || meaning.glosses.length)) return null;
  const open = () =>
    openMeaning(
      <>
        <Quotation text={meaning.text} />
        <MeaningNote meaning={meaning} />
      </>,
    );
  return (
    <button type="button" class="meaning-button" aria-haspopup="dialog" onClick={open}>
      <span>
        <span class="caps">{meaning.sense ? "In plain English" : "Hard words"}</span>{" "}
        <span class="in-plain">
          {meaning.sense || meaning.glosses.map(({ words, meaning }) => `${words}: ${meaning}`).join(" · ")}
        </span>
      </span>
      <Icon name="help" />
    </button>
  );
}

function Choice({ text, withSense }: { text: string; withSense: boolean }) {
  const meaning = useMeaning({ text, reach: "words" });
  return (
    <div class="meaning">
      <Quotation text={text} />
      {withSense && meaning?.sense && (
        <p class="sense in-plain" data-say={meaning.sense}>
          {meaning.sense}
        </p>
      )}
      {meaning && <GlossList glosses={meaning.glosses} />}
    </div>
  );
}

/** Explains lines that are on offer. Answers get only their hard words: a sense might show which one fits. */
export function ExplainChoices(props: { choices: string[]; answers: boolean }) {
  const open = () =>
    openMeaning(
      <>
        {props.choices.map((text) => (
          <Choice key={text} text={text} withSense={!props.answers} />
        ))}
        <ModelWritten />
      </>,
    );
  return (
    <button type="button" class="btn quiet small" aria-haspopup="dialog" onClick={open}>
      <Icon name="help" />
      {props.answers ? "Hard words" : "What they mean"}
    </button>
  );
}

export const usePeople = () => useLoad("/api/play/people").data;

/** Two sentences on one of the four: who that is, and why they want their suit. */
export function useCharacterNote(character: string): string | undefined {
  return usePeople()?.people.find(({ id }) => id === character)?.gambit ?? undefined;
}
