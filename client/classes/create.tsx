import { useState } from "preact/hooks";
import type { ClassKey } from "../api.gen";
import { loadGame } from "../games/registry";
import { allGames, api, Choice, Field, factsOf, go, Headpiece, Refusal, Select, url, useTask } from "../kit";
import { LONGEST_NAME } from "../table/names";
import { useNewTableForm } from "../table/new-table-form";
import { keepClass, linkOf } from "./own-classes";
import { YourClasses } from "./your-classes";

const COUNTS = Array.from({ length: 40 }, (_, n) => ({ value: n + 1, label: `${n + 1}` }));

export function CreateClass() {
  const [title, setTitle] = useState("");
  const [game, setGame] = useState(allGames()[0]?.name as string);
  const [tables, setTables] = useState(8);
  const { form, table } = useNewTableForm(game, loadGame);
  const { run, busy, error } = useTask();
  const make = () =>
    run(async () => {
      const named = title.trim() || "My class";
      const made = await api<ClassKey>("api/classes", { ...table, title: named, tables });
      // If this fails the class's page offers it again, and its address holds the key.
      await keepClass(made).catch(() => {});
      go(linkOf(made));
    });
  return (
    <div class="stack narrow">
      <div class="title-block">
        <Headpiece />
        <h1>For teachers</h1>
        <p class="lede">
          Make a table for each group, print their QR codes, and follow every game from one private page.
          Pupils need no account.
        </p>
        <a class="btn quiet kept-class" href={url("manual/teaching")}>
          How to run a lesson
        </a>
      </div>
      <YourClasses />
      <section class="panel stack" aria-labelledby="new">
        <h2 id="new">A new class</h2>
        <Field label="The class’s name">
          <input
            type="text"
            dir="auto"
            placeholder="Year 9 English"
            maxLength={LONGEST_NAME}
            value={title}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
        </Field>
        <Choice
          cards
          label="The game"
          value={game}
          options={allGames().map(({ name, title, tagline }) => ({
            value: name,
            label: title,
            hint: tagline,
          }))}
          onChange={setGame}
        />
        <Select
          label="How many tables"
          hint={`Room for ${tables * factsOf(game).most} pupils. You can add more later.`}
          value={tables}
          options={COUNTS}
          onChange={setTables}
        />
        <hr />
        {form}
        <Refusal error={error} />
        <button type="button" class="btn primary big" disabled={!table} onClick={make}>
          {busy ? "Laying the tables…" : "Make the tables"}
        </button>
      </section>
    </div>
  );
}
