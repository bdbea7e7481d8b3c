import type { ExilesView } from "../../api.gen";
import { Choice } from "../../kit";
import type { GameClient, OptionsProps } from "../../kit/game";
import { capital } from "./context";
import { GIFT_NAMES } from "./figures";
import { LobbyExtra } from "./safety";
import { Screen } from "./screen";
import "./styles/index.css";

const defaults = { options: { attack_gifts: GIFT_NAMES, reluctant_tie: "challenger_pays" }, aids: {} };

const RELUCTANT = [
  {
    value: "challenger_pays",
    label: "The challenger pays",
    hint: "The challenger must ascend after all, and wins.",
  },
  { value: "challenger_yields", label: "The challenger yields", hint: "The defender wins, and nobody pays." },
];

function OptionsForm({ options, planned, onChange, ...given }: OptionsProps) {
  const disabled = given.disabled || planned;
  const { attack_gifts: gifts, reluctant_tie: reluctant } = { ...defaults.options, ...options };
  const toggle = (gift: string) =>
    onChange({
      options: { attack_gifts: GIFT_NAMES.filter((each) => gifts.includes(each) !== (each === gift)) },
    });
  return (
    <div class="stack">
      <fieldset class="choice" disabled={disabled}>
        <legend class="field-label">Gifts that may name a conflict</legend>
        <div class="choice-options">
          {GIFT_NAMES.map((gift) => (
            <label key={gift}>
              <input
                type="checkbox"
                checked={gifts.includes(gift)}
                disabled={gifts.length === 1 && gifts.includes(gift)}
                onChange={() => toggle(gift)}
              />
              {capital(gift)}
            </label>
          ))}
        </div>
        <p class="field-hint">
          A Divine of 4 is never beaten outright, so some tables allow only Blade and Policy.
        </p>
      </fieldset>
      <Choice
        label="When neither hero will pay for a tie"
        value={reluctant}
        options={RELUCTANT}
        disabled={disabled}
        onChange={(value) => onChange({ options: { reluctant_tie: value } })}
      />
    </div>
  );
}

/** How long a record that plays itself rests on a step: time enough to read its line. */
function dwell({ script, moves, begun }: ExilesView): number {
  const line = script.lines.at(-1);
  const length = line?.id === moves ? line.note.length + line.text.length : 0;
  return begun ? Math.min(12_000, 900 + 45 * length) : 900;
}

const exiles = { Screen, OptionsForm, defaults, LobbyExtra, dwell };

export default exiles satisfies GameClient<ExilesView>;
