import type { ComponentChildren, TargetedEvent } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { store, stored, useMedia, useStored } from "./browser";
import { cx } from "./words";

type Send = (text: string) => unknown;

export interface Draft {
  text: string;
  set(text: string): void;
  clear(): void;
  /** Hands over the text, and clears it if `deliver` gives true. Whatever was typed meanwhile stays. */
  send(deliver: Send): Promise<boolean>;
}

const sending = new Set<string>();

/** Unsent words, kept in this browser under `name` until they are sent. */
export function useDraft(name: string): Draft {
  const key = `draft:${name}`;
  const [text, keep] = useStored<string | undefined>(key, "");
  return {
    text: text ?? "",
    set: (next) => keep(next || undefined),
    clear: () => keep(undefined),
    async send(deliver) {
      if (sending.has(key)) return false;
      sending.add(key);
      try {
        const sent = stored(key, "");
        if ((await deliver(sent.trim())) !== true) return false;
        const now = stored(key, "");
        if (now.startsWith(sent)) store(key, now.slice(sent.length).trimStart() || undefined);
        return true;
      } finally {
        sending.delete(key);
      }
    },
  };
}

/** Safari ends a composition before the Enter that ended it, and marks that key only by its code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

interface Props {
  draft: Draft;
  label: ComponentChildren;
  hideLabel?: boolean;
  hint?: ComponentChildren;
  multiline?: boolean;
  /** On a touch screen, which has no Shift+Enter, Enter starts a new line. The field needs a button to send. */
  verse?: boolean;
  rows?: number;
  placeholder?: string;
  maxLength?: number;
  /** Takes the focus when it appears. */
  focus?: boolean;
  /** Turns off the browser's suggestions and corrections. */
  plain?: boolean;
  /** The label of a button that sends. */
  send?: ComponentChildren;
  onSend?: Send;
  /** Drawn beside the field. */
  children?: ComponentChildren;
}

export function DraftField({ draft, onSend, multiline, ...props }: Props) {
  const id = useId();
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  useEffect(() => {
    if (props.focus) field.current?.focus();
  }, [props.focus]);
  useLayoutEffect(() => {
    const element = field.current;
    if (!multiline || !element?.offsetHeight) return;
    element.style.height = "";
    element.style.height = `${Math.min(element.scrollHeight + 2, innerHeight / 3)}px`;
  }, [draft.text, multiline]);

  const touch = useMedia("(pointer: coarse)");
  const enterSends = onSend && !(props.verse && touch);
  const send = () => {
    if (!onSend) return;
    draft.send((text) => text !== "" && onSend(text));
  };
  const common = {
    id,
    ref: field,
    value: draft.text,
    placeholder: props.placeholder,
    maxLength: props.maxLength,
    dir: "auto" as const,
    autocomplete: "off",
    spellcheck: !props.plain,
    enterkeyhint: enterSends ? ("send" as const) : undefined,
    "data-focus": props.focus || undefined,
    "aria-describedby": props.hint ? `${id}-hint` : undefined,
    onInput(event: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>) {
      draft.set(event.currentTarget.value);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" || !enterSends || isComposing(event) || (multiline && event.shiftKey)) return;
      event.preventDefault();
      send();
    },
  };
  return (
    <div class="field">
      <label for={id} class={cx("field-label", props.hideLabel && "sr-only")}>
        {props.label}
      </label>
      <div class="field-line">
        {multiline ? <textarea rows={props.rows ?? 2} {...common} /> : <input type="text" {...common} />}
        {props.children}
        {props.send && (
          <button type="button" class="btn primary" onClick={send}>
            {props.send}
          </button>
        )}
      </div>
      {props.hint && (
        <p id={`${id}-hint`} class="field-hint">
          {props.hint}
        </p>
      )}
    </div>
  );
}
