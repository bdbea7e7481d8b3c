import type { ComponentChildren } from "preact";
import { DraftField, Refusal, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { Inspire, type Topic } from "./inspire";
import type { Move } from "./moves";

interface Worded {
  title: string;
  move: Extract<Move, { move: "title" | "redeem" | "die" }>;
  label: string;
  button: string;
  topic?: Topic;
  children?: ComponentChildren;
}

/** A move with a few words, which may be left out. */
export function WordedSheet({ title, move, label, button, topic, children }: Worded) {
  const { show } = useScreen();
  const draft = useSeatDraft(move.move);
  const { send, error } = useSheetMove();
  const make = (text: string) => send({ ...move, text });
  return (
    <Sheet title={title} onClose={() => show(null)}>
      <div class="stack">
        {children}
        <DraftField
          draft={draft}
          label={label}
          multiline={!topic}
          maxLength={topic ? LIMITS.phrase : LIMITS.text}
        >
          {topic && <Inspire draft={draft} from={[topic]} compact />}
        </DraftField>
        <Refusal error={error} />
        <button type="button" class="btn primary" onClick={() => draft.send(make)}>
          {button}
        </button>
      </div>
    </Sheet>
  );
}

export function TitleSheet() {
  return (
    <WordedSheet
      title="Name the play"
      move={{ move: "title" }}
      label="Its title"
      button="So it is called"
      topic="titles"
    />
  );
}
