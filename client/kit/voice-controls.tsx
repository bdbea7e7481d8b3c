import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./art";
import { useStored } from "./browser";
import { Choice, Select } from "./fields";
import { RATE_KEY, type Reading, readAloud, type Spoken, spokenIn, useVoices, VOICE_KEY } from "./voice";
import { cx } from "./words";
import "./voice.css";

/** A component's own reading, which stops when the component goes. */
export function useReading() {
  const own = useRef<Reading>(null);
  const [reading, setReading] = useState(false);
  const stop = () => own.current?.stop();
  useEffect(() => stop, []);
  const read = async (...what: Parameters<typeof readAloud>): Promise<boolean> => {
    const begun = readAloud(...what);
    own.current = begun;
    setReading(true);
    const whole = await begun.finished;
    if (own.current === begun) setReading(false);
    return whole;
  };
  return { available: !!useVoices().voice, reading, read, stop };
}

interface Props {
  /** The selector of an ancestor, in which everything with `data-say` is read; or what to read. */
  what: string | (() => Spoken[]);
  /** Shows the icon alone. */
  compact?: boolean;
  children?: ComponentChildren;
}

/** Reads aloud, and stops if pressed again. It is absent on a device with no voice. */
export function HearIt({ what, compact, children = "Hear it" }: Props) {
  const { available, reading, read, stop } = useReading();
  if (!available) return null;
  return (
    <button
      type="button"
      class={cx("btn quiet hear-it no-print", compact ? "icon" : "small")}
      aria-pressed={reading}
      onClick={({ currentTarget }) => {
        if (reading) stop();
        else read(typeof what === "string" ? spokenIn(currentTarget.closest(what)) : what());
      }}
    >
      <Icon name={reading ? "pause" : "sound"} />
      <span class={compact ? "sr-only" : undefined}>{children}</span>
    </button>
  );
}

const RATES = [
  { value: 0.75, label: "Slow" },
  { value: 1, label: "Steady" },
  { value: 1.25, label: "Brisk" },
];

export function VoiceSettings() {
  const { all, voice } = useVoices();
  const [, choose] = useStored(VOICE_KEY, "");
  const [rate, setRate] = useStored(RATE_KEY, 1);
  if (!all.length) return null;
  const options = all.map(({ voiceURI, name, localService }) => ({
    value: voiceURI,
    label: localService ? name : `${name} (online)`,
  }));
  return (
    <>
      <Select
        label="Voice"
        hint={all.some((one) => !one.localService) && "An online voice sends what it reads to its maker."}
        value={voice?.voiceURI ?? ""}
        options={all[0]?.localService ? options : [{ value: "", label: "None" }, ...options]}
        onChange={choose}
      />
      {voice && <Choice label="Pace of the voice" value={rate} options={RATES} onChange={setRate} />}
    </>
  );
}
