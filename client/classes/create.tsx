import { useState } from "preact/hooks";
import type { NewClass } from "../api.gen";
import { allGames, api, Field, go, Headpiece, Refusal, Select, url, useLoad, useTask } from "../kit";
import { SignedIn } from "../pupil/home-code";
import { NameInput } from "../table/name-input";
import { usePlanForm } from "./lessons/plan-form";
import { TABLE_COUNTS } from "./lessons/seating";
import { keepClass, linkOf } from "./own-classes";
import { YourClasses } from "./your-classes";

export function CreateClass() {
  const [title, setTitle] = useState("");
  const [tables, setTables] = useState(8);
  const { facts, gameChoice, options, plan } = usePlanForm();
  const [withPupils, withTables] = [useTask(), useTask()];
  const make = async (body: Omit<NewClass, "title">, tab = "") => {
    const made = await api.post("/api/classes", { body: { ...body, title: title.trim() || "My class" } });
    await keepClass(made).then(
      () => go(`class/${made.id}${tab}`),
      // The class's page tries again.
      () => go(linkOf(made)),
    );
  };
  const { data: you } = useLoad("/api/you");
  if (you?.pupil) {
    return (
      <div class="stack narrow">
        <h1>For teachers</h1>
        <SignedIn name={you.name} />
      </div>
    );
  }
  return (
    <div class="stack narrow">
      <div class="title-block">
        <Headpiece />
        <h1>For teachers</h1>
        <p class="lede">
          One private page for a whole term: lessons, homework and marks. Pupils need no account.
        </p>
        <a class="btn quiet kept-class" href={url("manual/teaching")}>
          How to run a lesson
        </a>
      </div>
      <YourClasses />
      <section class="panel stack" aria-labelledby="new">
        <h2 id="new">A new class</h2>
        <Field label="The class’s name">
          <NameInput placeholder="Year 9 English" value={title} onChange={setTitle} />
        </Field>
        <p>Each pupil gets one slip for the term, which leads to their table, homework and progress.</p>
        <Refusal error={withPupils.error} />
        <button
          type="button"
          class="btn primary big"
          aria-busy={withPupils.busy}
          onClick={() =>
            withPupils.run(() => make({ game: allGames()[0]?.name ?? "", tables: null }, "?tab=pupils"))
          }
        >
          Make the class, and add pupils
        </button>
      </section>
      <section class="panel stack" aria-labelledby="tables-only">
        <h2 id="tables-only">Or start now, with no roster</h2>
        <p>Each table gets a QR code, and pupils give their own names. You can add a roster later.</p>
        {gameChoice}
        <Select
          label="How many tables"
          hint={`Room for ${tables * facts.most} pupils. You can add more later.`}
          value={tables}
          options={TABLE_COUNTS}
          onChange={setTables}
        />
        <hr />
        {options}
        <Refusal error={withTables.error} />
        <button
          type="button"
          class="btn primary big"
          disabled={!plan}
          onClick={() => plan && withTables.run(() => make({ ...plan, tables }))}
        >
          {withTables.busy ? "Laying the tables…" : "Make the tables"}
        </button>
      </section>
    </div>
  );
}
