import { ExilesRules, HeroSheet } from "../games/exiles/print";
import { CharacterCards, CribSheet, GambitRules, type PrintedRules } from "../games/gambit/print";
import {
  Icon,
  mount,
  pageData,
  plural,
  Refusal,
  Select,
  Toggle,
  url,
  useLoad,
  useStored,
  Waiting,
} from "../kit";
import { ACTS_STUDIED } from "../study/lines/acts";
import { HideWhileReciting } from "../study/lines/hide-while-reciting";
import "../study/lines/lines.css";
import "./print/print.css";
import "./print/pages.css";

const presets = pageData<Record<"printed" | "balanced", PrintedRules>>();
const PRESETS = [
  { value: "printed", label: "As printed" },
  { value: "balanced", label: "Balanced" },
];
const EVERYTHING = {
  preset: "printed",
  gambit: true,
  cards: true,
  cribs: true,
  lastAct: 5,
  exiles: true,
  hero: true,
  heroes: 1,
};
const COPIES = [1, 2, 3, 4, 5, 6].map((value) => ({ value, label: String(value) }));

function PrintKit() {
  const [kept, keep] = useStored("print", EVERYTHING);
  const chosen = { ...EVERYTHING, ...kept };
  const { data, error, reload } = useLoad("/api/print/cribs", {
    query: { last_act: chosen.lastAct },
    when: chosen.cribs,
  });
  const rules = chosen.preset === "balanced" ? presets.balanced : presets.printed;
  const waiting = chosen.cribs && !data && !error;
  const toggle = (key: "gambit" | "cards" | "cribs" | "exiles" | "hero", label: string, hint: string) => (
    <Toggle
      label={label}
      hint={hint}
      checked={chosen[key]}
      onChange={(on) => keep({ ...chosen, [key]: on })}
    />
  );
  const leaves = [
    chosen.gambit && <GambitRules key="gambit" rules={rules} />,
    chosen.cards && <CharacterCards key="cards" rules={rules} />,
    ...(data ?? []).map((crib) => <CribSheet key={crib.seat} crib={crib} />),
    chosen.exiles && <ExilesRules key="exiles" />,
    ...COPIES.slice(0, chosen.hero ? chosen.heroes : 0).map(({ value }) => (
      <HeroSheet key={value} label={`Hero sheet ${value}`} />
    )),
  ].filter(Boolean);

  return (
    <div class="print-kit">
      <div class="title-block no-print">
        <h1>The print kit</h1>
        <p class="lede">Both games with no screen. Add a pack of cards and some pencils.</p>
      </div>
      <div class="order panel stack no-print">
        <fieldset class="stack tight">
          <legend class="display">Miranda’s Gambit</legend>
          <Select
            label="Rules to play by"
            value={chosen.preset}
            options={PRESETS}
            onChange={(preset) => keep({ ...chosen, preset })}
          />
          {toggle("gambit", "Rules of Gambit", "On one page.")}
          {toggle("cards", "Character cards", "Four to cut out, with goals and bans.")}
          {toggle("cribs", "Cribs", "A page of lines and next lines for each character.")}
          {chosen.cribs && (
            <Select
              label="Lines from"
              value={chosen.lastAct}
              options={ACTS_STUDIED}
              onChange={(lastAct) => keep({ ...chosen, lastAct })}
            />
          )}
        </fieldset>
        <fieldset class="stack tight">
          <legend class="display">Exiles</legend>
          {toggle("exiles", "Rules of Exiles", "On one page.")}
          {toggle("hero", "Hero sheet", "Each player needs one.")}
          {chosen.hero && (
            <Select
              label="How many heroes"
              value={chosen.heroes}
              options={COPIES}
              onChange={(heroes) => keep({ ...chosen, heroes })}
            />
          )}
        </fieldset>
        <Refusal error={error} />
        {error && (
          <button type="button" class="btn" onClick={reload}>
            Fetch the cribs again
          </button>
        )}
        <button
          type="button"
          class="btn primary big"
          disabled={waiting || !leaves.length}
          onClick={() => print()}
        >
          <Icon name="print" /> {leaves.length ? `Print ${plural(leaves.length, "page")}` : "Choose a sheet"}
        </button>
        <p class="small muted">
          Every sheet fits A4 and Letter. To settle a disputed line, ask{" "}
          <a href={url("prompter")}>the prompter</a>.
        </p>
      </div>
      <div class="leaves">
        {leaves}
        {waiting && (
          <div class="no-print">
            <Waiting>Setting the cribs…</Waiting>
          </div>
        )}
      </div>
    </div>
  );
}

mount(
  <HideWhileReciting>
    <PrintKit />
  </HideWhileReciting>,
);
