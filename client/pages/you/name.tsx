import { useState } from "preact/hooks";
import { ApiError, Field, Refusal, toast, useTask } from "../../kit";
import { NameInput } from "../../table/name-input";
import { keepName } from "../../table/names";
import { Section, type SectionProps } from "./section";

export function YourName({ you, reload }: SectionProps) {
  const [name, setName] = useState(you.name ?? "");
  const { run, error } = useTask();
  const save = (event: Event) => {
    event.preventDefault();
    run(async () => {
      if (!name.trim()) throw new ApiError("Type a name first.", 422, "no_name");
      await keepName(name.trim());
      toast("Saved.");
      reload();
    });
  };
  return (
    <Section title="Your name">
      <form class="stack tight" onSubmit={save}>
        <div class="you-line">
          <Field label="Name at the table">
            <NameInput autocomplete="nickname" value={name} onChange={setName} />
          </Field>
          <button type="submit" class="btn">
            Save
          </button>
        </div>
        <p class="field-hint">Seats that you already hold keep their names.</p>
        <Refusal error={error} />
      </form>
    </Section>
  );
}
