import { useState } from "preact/hooks";
import { loadGame } from "../games/registry";
import { Choice, capitalised, Field, factsOf, Headpiece, mount, pageData, Refusal, useTask } from "../kit";
import type { Json } from "../kit/game";
import { openTable } from "../table/create";
import { NameInput } from "../table/name-input";
import { keepName, NAMELESS, ownName, useOwnName } from "../table/names";
import { useNewTableForm } from "../table/new-table-form";
import "./new.css";

const { game } = pageData<{ game: string }>();
const facts = factsOf(game);

/** Only what sets a preset apart from the others, so that the form keeps its own defaults. */
const distinctive = (preset: Json): Json =>
  Object.fromEntries(
    Object.entries(preset).filter(([key, value]) =>
      Object.values(facts.presets).some((other) => other[key] !== value),
    ),
  );

/** A link to a deal names its code, the character, and a preset or whichever options were changed. */
function readLink(query: string) {
  const sent = new URLSearchParams(query);
  const presets = Object.entries(facts.presets);
  const options = distinctive(presets.find(([name]) => name === sent.get("preset"))?.[1] ?? {});
  for (const name of Object.keys(presets[0]?.[1] ?? {})) {
    const value = sent.get(name);
    if (value) options[name] = /^(true|false|null|0|[1-9]\d*)$/.test(value) ? JSON.parse(value) : value;
  }
  const seat = facts.characters.find((character) => character === sent.get("seat"));
  return { deal: sent.get("deal") ?? "", seat, options };
}

function NewTable() {
  const [sent, setSent] = useState(() => readLink(location.search));
  const { form, table, client, change } = useNewTableForm(game, loadGame, () => ({ options: sent.options }));
  const [deal, setDeal] = useState(sent.deal);
  const known = useOwnName();
  const [typed, setName] = useState<string>();
  const name = typed ?? known;
  const [seat, setSeat] = useState(sent.seat ?? facts.characters[0]);
  const { run, busy, error } = useTask();
  const open = (start: boolean) => {
    if (!table) return;
    run(async () => {
      const given = typed?.trim() ?? (await ownName());
      if (given && given !== known) await keepName(given).catch(() => {});
      const dealing = client?.deals && (deal.trim() ? { deal } : start && { pick: seat });
      await openTable(
        { ...table, ...dealing },
        { name: given || (start ? NAMELESS : undefined), seat, start },
      );
    });
  };
  const typeDeal = (text: string) => {
    const link = readLink(text.match(/^\s*https?:\S*?\?([^\s#]*)/)?.[1] ?? "");
    setDeal(link.deal || text);
    if (!link.deal) return;
    setSent(link);
    setSeat(link.seat ?? seat);
    change?.({ options: { ...client?.defaults.options, ...link.options } });
  };
  const SeatNote = client?.SeatNote;
  return (
    <div class="stack narrow">
      <div class="title-block">
        <Headpiece />
        <h1>{facts.title}</h1>
        <p class="lede">{facts.tagline}</p>
        {deal && deal === sent.deal && (
          <p class="notice">
            This link sets the deal and its rules, so each character holds the cards that they held before.
          </p>
        )}
      </div>
      <section class="panel stack" aria-labelledby="you">
        <h2 id="you">Your part</h2>
        <Field label="Your name">
          <NameInput autocomplete="nickname" value={name} onChange={setName} />
        </Field>
        {seat && (
          <div class="new-table-cast">
            <Choice
              cards
              label="Your character"
              value={seat}
              options={facts.characters.map((value) => ({
                value,
                label: capitalised(value),
                hint: SeatNote && <SeatNote seat={value} />,
              }))}
              onChange={setSeat}
            />
          </div>
        )}
      </section>
      <section class="panel stack" aria-labelledby="options">
        <h2 id="options">Rules and settings</h2>
        {form}
        {client?.deals && (
          <Field
            label="A set deal"
            hint="A deal’s code or link, or any words: the same words always deal the same cards. Left empty, a game against bots gets a deal picked to be worth playing, and friends get a random one."
          >
            <input
              type="text"
              autocomplete="off"
              spellcheck={false}
              value={deal}
              onInput={(event) => typeDeal(event.currentTarget.value)}
            />
          </Field>
        )}
      </section>
      <div class="stack tight new-table-go">
        <Refusal error={error} />
        <div class="pair">
          {facts.stand_ins && (
            <button type="button" class="btn" disabled={!table || busy} onClick={() => open(true)}>
              Play against bots
            </button>
          )}
          <button type="button" class="btn primary" disabled={!table || busy} onClick={() => open(false)}>
            Invite friends
          </button>
        </div>
      </div>
    </div>
  );
}

mount(<NewTable />);
