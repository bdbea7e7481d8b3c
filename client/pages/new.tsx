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

// A link to a deal names its code, and the character and preset that it was played with.
const sent = new URLSearchParams(location.search);
const sentSeat = facts.characters.find((seat) => seat === sent.get("seat"));
const sentRules = Object.entries(facts.presets).find(([name]) => name === sent.get("preset"))?.[1];

/** Only what sets a preset apart from the others, so that the form keeps its own defaults. */
const distinctive = (preset: Json): Json =>
  Object.fromEntries(
    Object.entries(preset).filter(([key, value]) =>
      Object.values(facts.presets).some((other) => other[key] !== value),
    ),
  );

function NewTable() {
  const { form, table, client } = useNewTableForm(game, loadGame, () => ({
    options: distinctive(sentRules ?? {}),
  }));
  const [deal, setDeal] = useState(sent.get("deal") ?? "");
  const known = useOwnName();
  const [typed, setName] = useState<string>();
  const name = typed ?? known;
  const [seat, setSeat] = useState(sentSeat ?? facts.characters[0]);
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
  const SeatNote = client?.SeatNote;
  return (
    <div class="stack narrow">
      <div class="title-block">
        <Headpiece />
        <h1>{facts.title}</h1>
        <p class="lede">{facts.tagline}</p>
        {deal && deal === sent.get("deal") && (
          <p class="notice">
            This link sets the deal, so each character holds the cards that they held before.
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
            hint="A deal’s code, or any words: the same words always deal the same cards. Left empty, a game against bots gets a deal picked to be worth playing, and friends get a random one."
          >
            <input
              type="text"
              autocomplete="off"
              spellcheck={false}
              maxLength={200}
              value={deal}
              onInput={(event) => setDeal(event.currentTarget.value)}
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
