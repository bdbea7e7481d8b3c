// Where a player writes a speech, an aside or a stage direction.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Speak } from "../../api.gen";
import { type ApiError, capitalised, DraftField, Icon, Refusal, useStored } from "../../kit";
import { type Context, LIMITS, ownKey, useScreen, useSeatDraft } from "./context";
import { choices, type Move, offered } from "./move-types";
import { displayName } from "./names";
import { OwnWordsSheet } from "./replies";

type Tack = NonNullable<Speak["tack"]>;
const TACKS: Tack[] = ["ask", "plead", "threaten", "flatter", "confide", "jest"];

interface Manner {
  /** Says who speaks and to whom, so that it lapses if either part changes hands. */
  key: string;
  label: string;
  hint: string;
  move: Extract<Move, { move: "speak" | "aside" | "direct" }>;
}

function mannersOf(context: Context): Manner[] {
  const { view, seat, legal } = context;
  const part = (at: string | null) => view.stage.find((role) => role.seat === at);
  const role = part(seat);
  const found: Manner[] = [];
  if (role) {
    found.push({ key: `say:${role.npc}`, label: "Say", hint: `${role.name} says…`, move: { move: "speak" } });
    for (const to of choices(legal, "speak", "to")) {
      const label = `To ${displayName(context, to)}`;
      const key = `say:${role.npc}:${to}:${part(to)?.npc}`;
      found.push({ key, label, hint: `${label}…`, move: { move: "speak", to } });
    }
    if (offered(legal, "aside")) {
      const hint = "For the audience alone…";
      found.push({ key: `aside:${role.npc}`, label: "Aside", hint, move: { move: "aside" } });
    }
  }
  if (offered(legal, "direct")) {
    found.push({ key: "direct", label: "Direction", hint: "A stage direction…", move: { move: "direct" } });
  }
  return found;
}

function Tacks({ tack, onChange }: { tack?: Tack; onChange(tack?: Tack): void }) {
  const { live } = useScreen();
  const limit = live?.table.writer
    ? "Your words do not change what a bot does."
    : "A bot cannot follow your words.";
  return (
    <fieldset class="tacks">
      <legend class="small muted">{limit} Tap what you mean, if you like:</legend>
      {TACKS.map((each) => (
        <button
          key={each}
          type="button"
          class="btn small"
          aria-pressed={tack === each}
          data-repeat
          onClick={() => onChange(tack === each ? undefined : each)}
        >
          {capitalised(each)}
        </button>
      ))}
    </fieldset>
  );
}

/** `children` share the row under the field. */
export function Composer({ children }: { children?: ComponentChildren }) {
  const context = useScreen();
  const { move, view, seats, show } = context;
  const draft = useSeatDraft("speak");
  const [chosen, choose] = useStored<string | undefined>(ownKey(context, "manner"), undefined);
  const [tack, setTack] = useState<Tack>();
  const [error, setError] = useState<ApiError>();
  const manners = mannersOf(context);
  // Words keep the manner in which they were begun. If it lapses, the writer must choose another.
  const manner = manners.find(({ key }) => key === chosen) ?? (draft.text && chosen ? undefined : manners[0]);
  const writing = draft.text !== "";
  useEffect(() => {
    if (writing && manner) choose(manner.key);
    else if (!writing && manner?.key !== chosen) choose(undefined);
  }, [writing, manner?.key]);

  const send = async (text: string) => {
    if (!manner) return false;
    if (view.replies.length && manner.move.move === "speak") return show(<OwnWordsSheet />);
    setError(undefined);
    const made = manner.move.move === "speak" ? { ...manner.move, text, tack } : { ...manner.move, text };
    const sent = await move?.(made, { onRefusal: setError });
    if (sent) setTack(undefined);
    // One aside or direction is rarely followed by another.
    if (sent && made.move !== "speak") choose(undefined);
    return sent;
  };
  const botListens = view.stage.some((role) => seats.some(({ id, bot }) => bot && id === role.seat));
  return (
    <div class="composer stack tight">
      <Refusal error={draft.text ? error : null} />
      {writing && !manner && (
        <p class="notice small" role="alert">
          {manners.length
            ? "The stage changed while you were writing. Choose how these words are delivered now."
            : "The scene ended while you were writing. Your words are kept for the next."}
        </p>
      )}
      {writing && botListens && !view.replies.length && manner?.move.move === "speak" && (
        <Tacks tack={tack} onChange={setTack} />
      )}
      <DraftField
        draft={draft}
        label="Your line"
        hideLabel
        placeholder={manner?.hint}
        multiline
        verse
        rows={1}
        maxLength={LIMITS.text}
        send={
          <>
            <Icon name="quill" />
            <span class="sr-only">Send</span>
          </>
        }
        onSend={send}
      />
      <div class="move-buttons">
        {manners.length > 0 && (
          <select
            aria-label="How it is delivered"
            value={manner?.key ?? ""}
            onChange={({ currentTarget }) => choose(currentTarget.value)}
          >
            {!manner && <option value="">Choose…</option>}
            {manners.map(({ key, label }) => (
              <option key={key} value={key}>
                {label}
              </option>
            ))}
          </select>
        )}
        {children}
      </div>
    </div>
  );
}
