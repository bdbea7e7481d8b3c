import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { SpeechStatus } from "../../api.gen";
import { cx, type Draft, DraftField, guardAfterWait, Icon, reducedMotion } from "../../kit";
import { DICTATION, type Phase, useSpeechInput } from "./speech-input";

/** A press shorter than this is a tap, which leaves the microphone open until the next. */
const TAP = 350;
const LONGEST_LINE = 2000;
const LABELS: Record<Phase, string> = {
  resting: "Hold to speak",
  opening: "One moment…",
  listening: "Listening…",
  writing: "Writing it down…",
};

const megabytes = (bytes: number) => Math.round(bytes / 1e6);

function Download({ status }: { status: SpeechStatus }) {
  return (
    <div class="speech-download small muted">
      <progress aria-label="The speech model’s download" value={status.received} max={status.size || 1} />
      {megabytes(status.received)} of {megabytes(status.size)} MB
    </div>
  );
}

interface Speaking {
  onHeard: (text: string) => void;
  /** Called as a recording ends, before its words are known. */
  onSpoken?: () => void;
  /** Drawn beside the button. */
  children?: ComponentChildren;
}

export function Speak({ onHeard, onSpoken, children }: Speaking) {
  const { status, phase, note, barred, begin, finish, level } = useSpeechInput(onHeard);
  const [latched, setLatched] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const pressedAt = useRef<number | null>(null);
  const open = phase === "opening" || phase === "listening";

  useEffect(() => {
    if (phase === "writing") onSpoken?.();
    if (phase !== "listening" || reducedMotion()) return;
    const timer = setInterval(() => button.current?.style.setProperty("--level", String(level())), 60);
    return () => clearInterval(timer);
  }, [phase]);

  const press = (at: number) => {
    pressedAt.current = open ? null : at;
    setLatched(false);
    (open ? finish : begin)();
  };
  const release = (at: number) => {
    if (pressedAt.current === null) return;
    if (at - pressedAt.current < TAP) setLatched(true);
    else finish();
    pressedAt.current = null;
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) (event.type === "keydown" ? press : release)(event.timeStamp);
  };

  const troubled = status?.state === "failed" || status?.state === "downloading";
  const news = barred
    ? `${barred} ${DICTATION}`
    : phase === "resting" && troubled
      ? `${status.message} ${DICTATION}`
      : phase === "writing" && status?.state === "loading"
        ? status.message
        : note;
  return (
    <div class="speak">
      {/* Above the buttons and never emptied, so that no other button slides under a waiting finger. */}
      <p class={cx("speak-note small muted", phase !== "resting" && news === note && "stale")} role="status">
        {news}
      </p>
      {!barred && status?.state === "downloading" && <Download status={status} />}
      <div class="speak-buttons">
        {!barred && (
          <button
            ref={button}
            type="button"
            class={cx("btn", "hold", phase)}
            aria-disabled={phase === "writing"}
            onPointerDown={(event) => {
              if (event.button !== 0) return;
              event.currentTarget.setPointerCapture(event.pointerId);
              press(event.timeStamp);
            }}
            onPointerUp={(event) => release(event.timeStamp)}
            onPointerCancel={(event) => release(event.timeStamp)}
            onBlur={(event) => release(event.timeStamp)}
            onKeyDown={onKey}
            onKeyUp={onKey}
            onClick={(event) => {
              // A screen reader clicks without pressing.
              if (event.detail > 0) return;
              press(event.timeStamp);
              release(event.timeStamp);
            }}
            onContextMenu={(event) => event.preventDefault()}
          >
            <Icon name="mic" />
            {phase === "listening" && latched ? "Tap when done" : LABELS[phase]}
          </button>
        )}
        {children}
      </div>
    </div>
  );
}

interface Saying {
  draft: Draft;
  label: string;
  send: string;
  onSend: (text: string) => unknown;
  placeholder?: string;
  hint?: ComponentChildren;
  focus?: boolean;
  children?: ComponentChildren;
}

/** A line, typed or spoken. Speech only fills the field: nothing counts until the player sends it. */
export function SayLine({ draft, send, onSend, children, ...field }: Saying) {
  const [nudged, setNudged] = useState(false);
  const [busy, setBusy] = useState(false);
  const whenSpoken = useRef("");
  const deliver = async (text: string) => {
    setBusy(true);
    try {
      return await onSend(text);
    } finally {
      setBusy(false);
    }
  };
  const press = async ({ detail: taps }: MouseEvent) => {
    if (!draft.text.trim()) setNudged(true);
    else if ((await draft.send(deliver)) && taps) guardAfterWait();
  };
  useEffect(() => setNudged(false), [draft.text]);
  return (
    <div class="say-line">
      <DraftField {...field} draft={draft} multiline plain maxLength={LONGEST_LINE} onSend={deliver} />
      <Speak
        onSpoken={() => {
          whenSpoken.current = draft.text;
        }}
        // What was typed while the server listened is not thrown away.
        onHeard={(text) => draft.text === whenSpoken.current && draft.set(text)}
      >
        <button type="button" class="btn primary" aria-busy={busy} onClick={press}>
          {send}
        </button>
        {children}
      </Speak>
      {nudged && (
        <p class="notice small" role="alert">
          Type or say the words first.
        </p>
      )}
    </div>
  );
}
