import { useState } from "preact/hooks";
import { loadGame } from "../games/registry";
import { Choice, capitalised, Field, factsOf, Headpiece, mount, pageData, Refusal, useTask } from "../kit";
import { openTable } from "../table/create";
import { keepName, LONGEST_NAME, NAMELESS, ownName, useOwnName } from "../table/names";
import { useNewTableForm } from "../table/new-table-form";
import "./new.css";

const { game } = pageData<{ game: string }>();
const facts = factsOf(game);

function NewTable() {
  const { form, table, client } = useNewTableForm(game, loadGame);
  const known = useOwnName();
  const [typed, setName] = useState<string>();
  const name = typed ?? known;
  const [seat, setSeat] = useState(facts.characters[0]);
  const { run, error } = useTask();
  const open = (start: boolean) => {
    if (!table) return;
    run(async () => {
      const given = typed?.trim() ?? (await ownName());
      if (given && given !== known) await keepName(given);
      await openTable(table, { name: given || (start ? NAMELESS : undefined), seat, start });
    });
  };
  const SeatNote = client?.SeatNote;
  return (
    <div class="stack narrow">
      <div class="title-block">
        <Headpiece />
        <h1>{facts.title}</h1>
        <p class="lede">{facts.tagline}</p>
      </div>
      <section class="panel stack" aria-labelledby="you">
        <h2 id="you">Your part</h2>
        <Field label="Your name">
          <input
            type="text"
            dir="auto"
            autocomplete="nickname"
            maxLength={LONGEST_NAME}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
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
      </section>
      <div class="stack tight new-table-go">
        <Refusal error={error} />
        <div class="pair">
          {facts.stand_ins && (
            <button type="button" class="btn" disabled={!table} onClick={() => open(true)}>
              Play against bots
            </button>
          )}
          <button type="button" class="btn primary" disabled={!table} onClick={() => open(false)}>
            Invite friends
          </button>
        </div>
      </div>
    </div>
  );
}

mount(<NewTable />);
