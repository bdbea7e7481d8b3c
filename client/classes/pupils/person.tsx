// What a teacher can do about one person, from the roster or from something that they said.
import { useState } from "preact/hooks";
import type { Author } from "../../api.gen";
import { Confirm, Field, Refusal, Sheet, Toggle, useTask } from "../../kit";
import { NameInput } from "../../table/name-input";
import type { ClassAction } from "../section";

interface Props {
  person: Omit<Author, "pupil">;
  send(action: ClassAction): Promise<unknown>;
  onSlip?(): void;
  onClose(): void;
}

const asks = (name: string) => ({
  code: {
    title: `Give ${name} a new code?`,
    button: "Replace the code",
    text: "The old slip stops working, and every device that used it is signed out. Their seat and their work stay.",
  },
  remove: {
    title: `Remove ${name} from the class?`,
    button: "Remove them",
    text: "Their code and all their devices stop working at once, and they lose their seat. Their work stays, and you can let them back in. Nobody new can join at a desk until you allow it again.",
  },
  erase: {
    title: `Erase ${name}?`,
    button: "Erase for ever",
    text: "Their name, talk, marks and rehearsal are erased, with any words of theirs that you hid. Their moves stay in other pupils’ games, with no name. This cannot be undone.",
  },
});

export function PersonSheet({ person, send, onSlip, onClose }: Props) {
  const [name, setName] = useState(person.name);
  const [asking, ask] = useState<"code" | "remove" | "erase">();
  const [words, setWords] = useState(false);
  const { run, error } = useTask();
  const pupil = person.id;
  const carryOut = async (action: ClassAction) => (await run(() => send(action))) && onClose();
  if (asking) {
    const { title, button, text } = asks(person.name)[asking];
    return (
      <Confirm
        title={title}
        button={button}
        onConfirm={() => send(asking === "erase" ? { do: asking, pupil, words } : { do: asking, pupil })}
        onClose={onClose}
      >
        <p>{text}</p>
        {asking === "erase" && (
          <Toggle
            label="Erase their script lines too"
            hint="Otherwise these stay, with no name."
            checked={words}
            onChange={setWords}
          />
        )}
      </Confirm>
    );
  }
  const choice = (label: string, hint: string, onClick: () => void, danger = false) => (
    <li>
      <button type="button" class={danger ? "btn danger" : "btn"} onClick={onClick}>
        {label}
      </button>
      <span class="field-hint">{hint}</span>
    </li>
  );
  const enrolled = !person.removed;
  const rename = (event: Event) => {
    event.preventDefault();
    carryOut({ do: "rename", pupil, name });
  };
  const mute = () => carryOut({ do: "mute", pupil, muted: !person.muted });
  return (
    <Sheet title={person.name} onClose={onClose}>
      <div class="stack">
        <ul class="bare-list person-choices">
          {!person.removed &&
            (person.muted
              ? choice("Unmute", "They can talk and write again.", mute)
              : choice("Mute", "They play on, but nobody sees any words of their own.", mute))}
          {enrolled && onSlip && choice("Print the slip", "With the same code.", onSlip)}
          {enrolled && choice("New code", "For a slip that is lost or shared.", () => ask("code"))}
          {person.removed && choice("Let back in", "With a new code.", () => carryOut({ do: "code", pupil }))}
          {enrolled && choice("Remove", "From every table, on every device.", () => ask("remove"), true)}
          {choice("Erase", "Their name and their work, for ever.", () => ask("erase"), true)}
        </ul>
        <form class="code-entry" onSubmit={rename}>
          <Field label="Name, at every table">
            <NameInput required value={name} onChange={setName} />
          </Field>
          <button type="submit" class="btn" disabled={name.trim() === person.name}>
            Rename
          </button>
        </form>
        <Refusal error={error} />
      </div>
    </Sheet>
  );
}
