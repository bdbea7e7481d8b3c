// Where a player writes a speech, an aside or a stage direction.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type ApiError, DraftField, Icon, Refusal } from "../../kit";
import { LIMITS, useScreen, useSeatDraft } from "./context";
import type { Move } from "./moves";
import { choices, offered } from "./moves";
import { displayName } from "./names";

interface Manner {
  key: string;
  label: string;
  hint: string;
  move: Extract<Move, { move: "speak" | "aside" | "direct" }>;
}

/** `children` share the row under the field. */
export function Composer({ children }: { children?: ComponentChildren }) {
  const context = useScreen();
  const { move, live, seat, view } = context;
  const draft = useSeatDraft("speak");
  const [chosen, choose] = useState<Manner>();
  const [error, setError] = useState<ApiError>();
  const speaker = seat && view.stage.some((role) => role.seat === seat) && displayName(context, seat);
  const direction: Manner = {
    key: "direct",
    label: "Direction",
    hint: "A stage direction…",
    move: { move: "direct" },
  };
  const manners: Manner[] = speaker
    ? [
        { key: "speak", label: "Say", hint: `${speaker} says…`, move: { move: "speak" } },
        ...choices(context.legal, "speak", "to").map(
          (to): Manner => ({
            key: `to:${to}`,
            label: `To ${displayName(context, to)}`,
            hint: `To ${displayName(context, to)}…`,
            move: { move: "speak", to },
          }),
        ),
        ...(offered(context.legal, "aside")
          ? [
              {
                key: "aside",
                label: "Aside",
                hint: "For the audience alone…",
                move: { move: "aside" },
              } as const,
            ]
          : []),
        direction,
      ]
    : [direction];
  const manner = manners.find(({ key }) => key === chosen?.key) ?? (manners[0] as Manner);

  const send = async (text: string) => {
    setError(undefined);
    const sent = await move?.({ ...manner.move, text }, { onRefusal: setError });
    // One aside or direction is rarely followed by another.
    if (sent && manner.move.move !== "speak") choose(undefined);
    return sent;
  };
  return (
    <div class="composer stack tight">
      <Refusal error={draft.text ? error : null} />
      <DraftField
        draft={draft}
        label="Your line"
        hideLabel
        placeholder={manner.hint}
        multiline
        rows={1}
        maxLength={LIMITS.text}
        send={
          <>
            <Icon name="quill" />
            <span class="sr-only">Send</span>
          </>
        }
        onSend={send}
        onTyping={live?.typing}
      />
      <div class="move-buttons">
        <select
          aria-label="How it is delivered"
          value={manner.key}
          onChange={({ currentTarget }) => choose(manners.find(({ key }) => key === currentTarget.value))}
        >
          {manners.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
        {children}
      </div>
    </div>
  );
}
