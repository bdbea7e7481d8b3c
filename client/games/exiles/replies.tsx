// Answering a bot's question, and asking anyone about a fact.
import { useState } from "preact/hooks";
import { api, Choice, DraftField, Refusal, Sheet, useTask } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { choices } from "./move-types";
import { displayName } from "./names";

const NONE = "";

export function Replies() {
  const { view, move } = useScreen();
  return (
    <fieldset class="replies" aria-label="Your reply">
      {view.replies.map(({ id, text }) => (
        <button key={id} type="button" class="option" onClick={() => move?.({ move: "speak", reply: id })}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

/** The player's words go in the script, and the reply that they stand for decides what follows. */
export function OwnWordsSheet() {
  const { view, live, show } = useScreen();
  const draft = useSeatDraft("speak");
  const [reply, setReply] = useState<string>();
  const [hint, setHint] = useState<string>();
  const { send, error } = useSheetMove();
  const asking = useTask();
  const options = [
    ...view.replies.map(({ id, text }) => ({ value: id, label: text })),
    { value: NONE, label: "None of these. I am not answering yet." },
  ];
  const chosen = options.find(({ value }) => value === reply)?.value;
  const written = draft.text.trim() !== "";
  const suggest = () =>
    asking.run(async () => {
      if (!live) return;
      const body = { text: draft.text };
      const { reply } = await api.post("/api/tables/{table_id}/suggested-reply", { ...live.at, body });
      setReply(reply ?? undefined);
      setHint(
        reply
          ? "The language model chose this. Change it if it is wrong."
          : "The language model cannot tell.",
      );
    });
  return (
    <Sheet title="In your own words" onClose={() => show(null)}>
      <div class="stack">
        <DraftField draft={draft} label="What you say" multiline verse focus maxLength={LIMITS.text} />
        {live?.table.writer && (
          <button type="button" class="btn" disabled={!written || asking.busy} onClick={suggest}>
            {asking.busy ? "Reading it…" : "Suggest what it amounts to"}
          </button>
        )}
        <div class="sentences">
          <Choice label="What it amounts to" cards value={chosen} options={options} onChange={setReply} />
        </div>
        {hint && <p role="status">{hint}</p>}
        <Refusal error={error ?? asking.error} />
        <button
          type="button"
          class="btn primary"
          disabled={chosen === undefined || !(written || chosen)}
          onClick={() => draft.send((text) => send({ move: "speak", text, reply: chosen || undefined }))}
        >
          Say it
        </button>
      </div>
    </Sheet>
  );
}

export function AskSheet() {
  const context = useScreen();
  const { view, legal, show } = context;
  const hearers = choices(legal, "speak", "to");
  const [picked, pick] = useState<string>();
  const last = view.script.lines.findLast(({ seat, speaker }) => speaker && hearers.includes(seat));
  const to = hearers.find((seat) => seat === picked) ?? last?.seat ?? hearers[0];
  const { send, error } = useSheetMove();
  return (
    <Sheet title="Ask a question" onClose={() => show(null)}>
      <div class="stack">
        <Choice
          label="Of whom?"
          value={to}
          options={hearers.map((seat) => ({ value: seat, label: displayName(context, seat) }))}
          onChange={pick}
        />
        <Refusal error={error} />
        <div class="replies">
          {view.offers?.facts.map(({ id, ask }) => (
            <button
              key={id}
              type="button"
              class="option"
              onClick={() => send({ move: "speak", about: id, to })}
            >
              {ask}
            </button>
          ))}
        </div>
        <p class="small muted">Each character knows different things, and some of them lie.</p>
      </div>
    </Sheet>
  );
}
