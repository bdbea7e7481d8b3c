// What can be done to a line that is already in the script.
import type { ScriptLine } from "../../api.gen";
import { DraftField, Refusal, RuleLink, Sheet } from "../../kit";
import { useRewordable } from "./bots";
import { LIMITS, useScreen, useSheetMove } from "./context";
import { useEditDraft } from "./edit-draft";
import { Quoted } from "./strike";

function Amend({ line }: { line: ScriptLine }) {
  const context = useScreen();
  const draft = useEditDraft(context, `${line.id}`, line.text);
  const want = useEditDraft(context, `${line.id}:want`, line.want);
  const { send, error } = useSheetMove();
  return (
    <div class="stack">
      {line.want && (
        <DraftField
          draft={want}
          label="What you wanted"
          maxLength={LIMITS.phrase}
          send="Correct"
          onSend={(text) => send({ move: "amend", line: line.id, part: "want", text })}
        />
      )}
      <DraftField
        draft={draft}
        label="Your words"
        multiline
        verse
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
  const { alone } = useScreen();
  const rewordable = useRewordable()(line);
  return (
    <div class="stack">
      <Quoted>{[line.want, line.text].filter(Boolean).join("\n")}</Quoted>
      {rewordable && (
        <button type="button" class="btn" onClick={() => send({ move: "reword", line: line.id })}>
          Ask the bot to say something else
        </button>
      )}
      <p>
        Your hero has the higher Divine, so this character may not say that they did something shameful. If
        these words do, the table can strike them. <RuleLink rule="X19" />
      </p>
      <Refusal error={error} />
      <button type="button" class="btn primary" onClick={() => send({ move: "object", line: line.id })}>
        {alone ? "Object, and strike them" : "Object, and put it to the table"}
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
