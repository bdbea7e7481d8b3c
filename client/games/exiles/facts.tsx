// The card of what is true, and changing it by agreement.
import { useState } from "preact/hooks";
import { Choice, Refusal, Sheet } from "../../kit";
import { useDeciding, useScreen, useSheetMove } from "./context";
import { StrikeQuotes } from "./strike";

export function FactSheet() {
  const { view, show } = useScreen();
  const [picked, pick] = useState<string>();
  const { send, error } = useSheetMove();
  const deciding = useDeciding("Make it so");
  const changes = (view.offers?.facts ?? []).flatMap(({ id, values }) =>
    values.map(({ value, text }) => ({ value: `${id} ${value}`, label: text, change: { fact: id, value } })),
  );
  const change = changes.find(({ value }) => value === picked)?.change;
  return (
    <Sheet title="Change what is true" onClose={() => show(null)}>
      <div class="stack sentences">
        <Choice label="What has the story come to?" cards value={picked} options={changes} onChange={pick} />
        <Refusal error={error} />
        <button
          type="button"
          class="btn primary"
          disabled={!change}
          onClick={() => change && send({ move: "fact", ...change })}
        >
          {deciding}
        </button>
      </div>
    </Sheet>
  );
}

export function useMayChangeFacts(): boolean {
  const { view, live, playing, paused } = useScreen();
  const open = view.phase === "play" || view.phase === "crowning";
  return Boolean(
    live && playing && !paused && open && view.offers?.facts.some(({ values }) => values.length),
  );
}

export function Facts() {
  const { view, show } = useScreen();
  const { facts, remembered } = view.story;
  const mayChange = useMayChangeFacts();
  return (
    <div class="stack tight">
      <h3>What is true</h3>
      <ul class="facts">
        {facts.map(({ id, text }) => (
          <li key={id}>{text}</li>
        ))}
        {remembered.map(({ text, quotes }) => (
          <li key={text}>
            <i dir="auto">{text}</i>
            <StrikeQuotes quotes={quotes} />
          </li>
        ))}
      </ul>
      {mayChange && (
        <button type="button" class="btn" onClick={() => show(<FactSheet />)}>
          Change what is true
        </button>
      )}
    </div>
  );
}

/** After a win in one's own words, which changes no fact by itself. */
export function FactProposal() {
  const { view, seat, show } = useScreen();
  const mayChange = useMayChangeFacts();
  const challenge = view.script.lines.findLast(({ kind }) => kind === "challenge" || kind === "scene");
  const won = view.story.remembered.some(
    (each) => each.seat === seat && each.quotes.some(({ line }) => line === challenge?.id),
  );
  const proposed = view.script.lines.some(({ id, seat }) => seat === "table" && id > (challenge?.id ?? 0));
  if (!mayChange || !won || proposed || view.conflict || view.scene === null) return null;
  return (
    <button type="button" class="btn small" onClick={() => show(<FactSheet />)}>
      Did your win change what is true?
    </button>
  );
}
