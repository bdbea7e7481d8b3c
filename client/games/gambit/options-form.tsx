import type { GambitAids, GambitOptions, PresetOdds } from "../../api.gen";
import { Choice, Select, Toggle, useLoad } from "../../kit";
import type { Json, OptionsProps } from "../../kit/game";
import { ClassAids } from "./class-aids";
import { nameOf, SEATS } from "./names";
import "./styles/sheets.css";

export const defaults = {
  options: {
    recitation: "prompted",
    strict_lines: false,
    repeat_lines: true,
    act3_turns: 40,
    empty_pile_wins: true,
    suit_target: null,
    least_tricks: 0,
    sole_winner: false,
    famous_lines: false,
  } satisfies Required<GambitOptions>,
  aids: {
    prompted: [],
    last_act: 5,
    sensitive: false,
    guessing: true,
    lines: [],
    by_heart: [],
  } satisfies Required<GambitAids>,
};

export const RECITATIONS: { value: Required<GambitOptions>["recitation"]; label: string; hint: string }[] = [
  { value: "prompted", label: "Prompted", hint: "Pick from a list. Nobody needs to know the play." },
  { value: "by_heart", label: "By heart", hint: "Type or say your lines, and the referee judges." },
  { value: "table", label: "Aloud", hint: "Say your lines to the room, and the others judge." },
  { value: "off", label: "No lines", hint: "Only the cards: every trade goes through." },
];
const PRESETS: Record<string, string> = { printed: "As printed", balanced: "Balanced" };
const ABOUT_LINES = ["recitation", "strict_lines", "repeat_lines", "famous_lines"];

export const houseRules = (options: Json) =>
  Object.fromEntries(Object.entries(options).filter(([name]) => !ABOUT_LINES.includes(name)));
export const fameCounts = ({ famous_lines, recitation }: Json) =>
  famous_lines === true && (recitation === "prompted" || recitation === "by_heart");
export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** The preset whose house rules these options have, if any. */
export const presetOf = (presets: PresetOdds[], options: Json) =>
  presets.find((one) =>
    Object.entries(houseRules(one.options)).every(
      ([name, value]) => (({ ...defaults.options, ...options }) as Json)[name] === value,
    ),
  );

/** Choices of a number, with the present one kept even if it came from elsewhere. */
function numbers(usual: number[], present: number | null, label: (n: number) => string) {
  const all = new Set(present === null ? usual : [...usual, present]);
  return [...all]
    .sort((a, b) => a - b)
    .map((value) => ({ value: value as number | null, label: label(value) }));
}

function Odds({ odds }: { odds: PresetOdds }) {
  return (
    <span class="gambit-odds">
      {SEATS.map((seat) => (
        <span key={seat} class="odds-row">
          <span>{nameOf(seat)}</span>
          <span class="odds-bar" style={{ "--share": odds.win_rate[seat] ?? 0 }} />
          <span>{percent(odds.win_rate[seat] ?? 0)}</span>
        </span>
      ))}
      <span>
        {percent(odds.shared)} shared, {percent(odds.no_winner)} with no winner.
      </span>
    </span>
  );
}

export function OptionsForm({ seats, planned, onChange, ...given }: OptionsProps) {
  const disabled = given.disabled || planned;
  const options = { ...defaults.options, ...given.options } as Required<GambitOptions>;
  const aids = { ...defaults.aids, ...given.aids } as Required<GambitAids>;
  const presets = useLoad("/api/gambit/odds").data ?? [];
  const set = (change: GambitOptions) => onChange({ options: change });
  const preset = presetOf(presets, options);
  const byHeart = options.recitation === "by_heart";
  const prompts = byHeart || options.recitation === "prompted";
  const people = SEATS.filter(
    (seat) => !seats || aids.prompted.includes(seat) || seats.some(({ id, name }) => id === seat && name),
  );

  return (
    <>
      {presets.length > 0 && (
        <Choice
          cards
          label="Rules"
          hint={`${preset ? "" : "This table has house rules of its own. "}How often each character won, shared wins included, in ${Math.min(...presets.map((one) => one.games)).toLocaleString("en-GB")} or more games between bots.`}
          value={preset}
          options={presets.map((one) => ({
            value: one,
            label: PRESETS[one.preset] ?? one.preset,
            hint: <Odds odds={one} />,
          }))}
          disabled={disabled}
          onChange={(one) => one && set(houseRules(one.options))}
        />
      )}
      <Choice
        cards
        label="Lines from the play"
        value={options.recitation}
        options={RECITATIONS}
        disabled={disabled}
        onChange={(recitation) => set({ recitation })}
      />
      {byHeart && people.length > 0 && (
        <fieldset disabled={given.disabled}>
          <legend class="field-label">Handicap</legend>
          <p class="field-hint">A newcomer picks from a list while the others play by heart.</p>
          {people.map((seat) => (
            <Toggle
              key={seat}
              label={`Prompt ${nameOf(seat)}`}
              hint={seats?.find(({ id }) => id === seat)?.name}
              checked={aids.prompted.includes(seat)}
              onChange={(on) =>
                onChange({
                  aids: {
                    prompted: SEATS.filter((one) => (one === seat ? on : aids.prompted.includes(one))),
                  },
                })
              }
            />
          ))}
        </fieldset>
      )}
      {options.recitation === "prompted" && (
        <Toggle
          label="Guess along"
          hint="When a line is put to someone else, you may guess what follows it too."
          checked={aids.guessing}
          disabled={disabled}
          onChange={(guessing) => onChange({ aids: { guessing } })}
        />
      )}
      {prompts && <ClassAids aids={aids} disabled={disabled} onChange={(aids) => onChange({ aids })} />}
      <details>
        <summary>House rules</summary>
        <div class="stack">
          <Toggle
            label="An empty pile can win"
            hint="Prospero and Ariel may win by taking no tricks at all."
            checked={options.empty_pile_wins && !options.least_tricks}
            disabled={disabled || options.least_tricks > 0}
            onChange={(empty_pile_wins) => set({ empty_pile_wins })}
          />
          <Select
            label="Miranda and Caliban also win with"
            value={options.suit_target}
            options={[
              { value: null, label: "Nothing else" },
              ...numbers([5, 6, 7, 8, 9, 10, 11, 12], options.suit_target, (n) => `${n} of their suit`),
            ]}
            disabled={disabled}
            onChange={(suit_target) => set({ suit_target })}
          />
          <Select
            label="Tricks needed to win"
            value={options.least_tricks}
            options={["Any number", "At least one", "At least two", "At least three"].map((label, value) => ({
              value,
              label,
            }))}
            disabled={disabled}
            onChange={(least_tricks) => set({ least_tricks })}
          />
          <Toggle
            label="One winner"
            hint="You win only as your own turn in Act III ends, and nobody gets a last turn."
            checked={options.sole_winner}
            disabled={disabled}
            onChange={(sole_winner) => set({ sole_winner })}
          />
          <Select
            label="Act III ends with no winner after"
            value={options.act3_turns}
            options={[
              ...numbers([12, 20, 40, 80], options.act3_turns, (n) => `${n} turns`),
              { value: null, label: "No limit" },
            ]}
            disabled={disabled}
            onChange={(act3_turns) => set({ act3_turns })}
          />
          <Toggle
            label="Famous lines buy more"
            hint="A famous line is easier to answer, but trades up to three cards each way."
            checked={options.famous_lines}
            disabled={disabled || !prompts}
            onChange={(famous_lines) => set({ famous_lines })}
          />
          <Toggle
            label="Strict lines"
            hint="No slips: every word must be right."
            checked={options.strict_lines}
            disabled={disabled || !byHeart}
            onChange={(strict_lines) => set({ strict_lines })}
          />
          <Toggle
            label="Lines may be repeated"
            hint="Turn this off and each line serves once in a game."
            checked={options.repeat_lines}
            disabled={disabled || options.recitation === "off"}
            onChange={(repeat_lines) => set({ repeat_lines })}
          />
        </div>
      </details>
    </>
  );
}
