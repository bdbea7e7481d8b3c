import type { Settings } from "../api.gen";
import { Choice, LastingAddress, plural, Select, Toggle } from "../kit";
import type { Json } from "../kit/game";
import { WriterToggle } from "./writer";

export const DEFAULT_SETTINGS: Settings = {
  pace: 1,
  level: 2,
  hints: true,
  meeting: "live",
  turn_clock: null,
  line_clock: null,
  match: false,
};

const LEVELS = [
  { value: 1, label: "Gentle", hint: "A child can beat them, and they know only the famous lines." },
  { value: 2, label: "Shrewd", hint: "They play a fair game, and remember the lines that they hear." },
  { value: 3, label: "Masterly", hint: "They think hard, and know most of the play." },
];
const PACES = [
  { value: 2, label: "Stately" },
  { value: 1, label: "Steady" },
  { value: 0.4, label: "Brisk" },
];
const MEETINGS = [
  { value: "live", label: "By text", hint: "Everyone types, at the same time." },
  { value: "room", label: "Aloud", hint: "Round a table or on a call. All typing is optional." },
  { value: "post", label: "By post", hint: "Over days or weeks. A vote stays open for two days." },
];

function span(seconds: number | null): string {
  if (seconds === null) return "No clock";
  const units = [
    [86_400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ] as const;
  const [size, unit] = units.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return plural(seconds / size, unit);
}

/** A table made through the API may have a time that is not on the list. */
const clocks = (offered: number[], chosen: unknown) =>
  [...new Set([null, ...offered, (chosen ?? null) as number | null])].map((value) => ({
    value,
    label: span(value),
  }));

interface Props {
  shown: (keyof Settings | "post")[];
  settings: Json;
  disabled?: boolean;
  inClass?: boolean;
  onChange(change: Json): void;
}

export function SettingsForm({ shown, settings, disabled, inClass, onChange }: Props) {
  const field = (key: keyof Settings) => ({
    value: settings[key] ?? null,
    disabled,
    onChange: (value: unknown) => onChange({ [key]: value }),
  });
  return (
    <div class="stack">
      {shown.includes("match") && (
        <Toggle
          label="Play a match"
          hint="A game in each character, with standings by score."
          checked={settings.match === true}
          disabled={disabled}
          onChange={(match) => onChange({ match })}
        />
      )}
      {shown.includes("post") && !inClass && (
        <Toggle
          label="Play by post"
          hint="Over days or weeks, each called to their turn. A vote stays open for two days."
          checked={settings.meeting === "post"}
          disabled={disabled}
          onChange={(post) => onChange({ meeting: post ? "post" : "live" })}
        />
      )}
      {settings.meeting === "post" && !disabled && <LastingAddress for="post" />}
      {shown.includes("level") && (
        <Choice<unknown> label="The bots’ skill" options={LEVELS} {...field("level")} />
      )}
      {shown.includes("pace") && (
        <Choice<unknown> label="The bots’ pace" options={PACES} {...field("pace")} />
      )}
      {shown.includes("writer") && (
        <WriterToggle
          checked={(settings.writer ?? !inClass) === true}
          disabled={disabled}
          onChange={(writer) => onChange({ writer })}
        />
      )}
      {shown.includes("hints") && (
        <Toggle
          label="Hints"
          hint="Any player may ask the coach what to do."
          checked={settings.hints === true}
          disabled={disabled}
          onChange={(hints) => onChange({ hints })}
        />
      )}
      {shown.includes("meeting") && (
        <Choice<unknown> label="How you meet" options={MEETINGS} {...field("meeting")} />
      )}
      <div class="pair">
        {shown.includes("turn_clock") && (
          <Select<unknown>
            label="Time for a turn"
            options={clocks([30, 60, 120, 300, 86_400, 259_200], settings.turn_clock)}
            {...field("turn_clock")}
          />
        )}
        {shown.includes("line_clock") && (
          <Select<unknown>
            label="Time for a line"
            options={clocks([20, 30, 60, 120], settings.line_clock)}
            {...field("line_clock")}
          />
        )}
      </div>
    </div>
  );
}
