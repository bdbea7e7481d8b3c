// What can be done to a line that is already in the script.
import { useEffect, useState } from "preact/hooks";
import type { ScriptLine } from "../../api.gen";
import { type ApiError, DraftField, Refusal, RuleLink, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { heroAt } from "./names";

function Quoted({ children }: { children: string }) {
  return (
    <blockquote class="quoted" dir="auto">
      {children}
    </blockquote>
  );
}

function Amend({ line }: { line: ScriptLine }) {
  const draft = useSeatDraft(`amend:${line.id}`);
  const { send, error } = useSheetMove();
  useEffect(() => {
    draft.set(line.text);
    return draft.clear;
  }, []);
  return (
    <div class="stack">
      <DraftField
        draft={draft}
        label="Your words"
        multiline
        focus
        maxLength={LIMITS.text}
        send="Correct"
        onSend={(text) => send({ move: "amend", line: line.id, text })}
      />
      <Refusal error={error} />
    </div>
  );
}

function Objection({ line }: { line: ScriptLine }) {
  const { send, error } = useSheetMove();
  return (
    <div class="stack">
      <Quoted>{line.text}</Quoted>
      <p>
        Your hero has the higher Divine, so this character may not say that they did something shameful. If
        these words do, the table can strike them. <RuleLink rule="X19" />
      </p>
      <Refusal error={error} />
      <button type="button" class="btn primary" onClick={() => send({ move: "object", line: line.id })}>
        Object, and put it to the table
      </button>
    </div>
  );
}

export function LineSheet({ line }: { line: ScriptLine }) {
  const { seat, show } = useScreen();
  const own = line.amender === seat;
  return (
    <Sheet title={own ? "Correct your line" : "An objection"} onClose={() => show(null)}>
      {own ? <Amend line={line} /> : <Objection line={line} />}
    </Sheet>
  );
}

export function StrikeSheet({ line }: { line: ScriptLine }) {
  const { live, view, show } = useScreen();
  const [error, setError] = useState<ApiError>();
  const hero = line.kind === "book" && !line.text ? heroAt(view, line.seat) : undefined;
  const sheet = hero && [hero.name, hero.loyalty, hero.legacy, hero.token].filter(Boolean).join("\n");
  const strike = async () =>
    (await live?.act({ do: "strike", line: line.id }, { onRefusal: setError })) && show(null);
  return (
    <Sheet title="Strike these words?" onClose={() => show(null)}>
      <div class="stack">
        <Quoted>{sheet || line.text || line.note}</Quoted>
        <p>
          {hero
            ? "The hero’s name and three answers go, and their player can write new ones."
            : line.text
              ? "They go from the script, the record and every playscript made from now on."
              : "The character stays, and loses this name wherever it heads a speech or a direction."}{" "}
          It cannot be undone, and nobody is told who did it.
        </p>
        <Refusal error={error} />
        <button type="button" class="btn primary" onClick={strike}>
          Strike them
        </button>
      </div>
    </Sheet>
  );
}
