import type { ComponentChildren } from "preact";
import { DraftField, Refusal, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { useEditDraft } from "./edit-draft";
import { Inspire } from "./inspire";
import type { Move } from "./move-types";

interface Worded {
  title: string;
  move: Extract<Move, { move: "redeem" | "die" }>;
  label: string;
  button: string;
  children?: ComponentChildren;
}

/** A move with a few words, which may be left out. */
export function WordedSheet({ title, move, label, button, children }: Worded) {
  const { show } = useScreen();
  const draft = useSeatDraft(move.move);
  const { send, error } = useSheetMove();
  const make = (text: string) => send({ ...move, text });
  return (
    <Sheet title={title} onClose={() => show(null)}>
      <div class="stack">
        {children}
        <DraftField draft={draft} label={label} multiline maxLength={LIMITS.text} />
        <Refusal error={error} />
        <button type="button" class="btn primary" onClick={() => draft.send(make)}>
          {button}
        </button>
      </div>
    </Sheet>
  );
}

export function TitleSheet() {
  const context = useScreen();
  const draft = useEditDraft(context, "title", context.view.title);
  const { send, error } = useSheetMove();
  const name = (text: string) => send({ move: "title", text });
  return (
    <Sheet title="Name the play" onClose={() => context.show(null)}>
      <div class="stack">
        <DraftField draft={draft} label="Its title" maxLength={LIMITS.phrase} onSend={name}>
          <Inspire draft={draft} from={["titles"]} compact />
        </DraftField>
        <Refusal error={error} />
        <button
          type="button"
          class="btn primary"
          disabled={!draft.text.trim()}
          onClick={() => draft.send(name)}
        >
          So it is called
        </button>
      </div>
    </Sheet>
  );
}
