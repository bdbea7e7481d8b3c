// The teacher sets homework here, and sees how many have finished each piece.
import { useState } from "preact/hooks";
import type { NewHomework as Asked, DueDay, SetHomework } from "../../api.gen";
import {
  api,
  Choice,
  Confirm,
  CopyButton,
  Empty,
  Field,
  Icon,
  LastingAddress,
  listed,
  Refusal,
  Sheet,
  Toggle,
  toast,
  useLoad,
  useTask,
  Waiting,
} from "../../kit";
import { addressOf, queryOf, type Selection } from "../../study/rehearsal/address";
import { PassagePicker, SensitiveSwitch } from "../../study/rehearsal/passage";
import type { SectionProps } from "../section";
import { REFRESH } from "./detail";
import { AIMS, dueOn, endOf, named, sized } from "./homework-words";
import { MissedQuestions } from "./missed-questions";
import "../../study/rehearsal/questions.css";

type Aim = SetHomework["aim"];

const ASKED = { learn: "line", understand: "meaning" } as const;
/** More questions than this are several evenings' work. */
const LONG = { learn: 30, understand: 40 };
const AIM_OPTIONS = [
  { value: "learn", label: AIMS.learn, hint: "Each line is said or typed by heart, from its cue." },
  {
    value: "understand",
    label: AIMS.understand,
    hint: "The meaning of each sentence’s hard words is picked from four.",
  },
] as const;

function dayFromToday(days: number): string {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days))
    .toISOString()
    .slice(0, 10);
}

const dueDay = (due: string) => ({ due, utc_offset: -endOf(due).getTimezoneOffset() });

function DueField({ due, min, onChange }: { due: string; min?: string; onChange(due: string): void }) {
  return (
    <Field label="Due on" hint="It is on time until the end of that day.">
      <input
        type="date"
        required
        min={min}
        value={due}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </Field>
  );
}

type Roster = { id: string; name: string }[];

const WHOM = [
  { value: false, label: "The whole class" },
  { value: true, label: "Some pupils" },
];

/** With no `chosen`, the whole class, which takes in whoever joins later. */
function ForWhom(props: { roster: Roster; chosen?: string[]; choose(ids?: string[]): void }) {
  const { roster, chosen, choose } = props;
  return (
    <>
      <Choice
        label="For"
        value={!!chosen}
        options={WHOM}
        onChange={(some) => choose(some ? [] : undefined)}
      />
      {chosen && (
        <ul class="homework-pupils bare-list">
          {roster.map(({ id, name }) => (
            <li key={id}>
              <Toggle
                label={<bdi>{name}</bdi>}
                checked={chosen.includes(id)}
                onChange={(on) => choose(on ? [...chosen, id] : chosen.filter((one) => one !== id))}
              />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

function NewHomework(props: { roster: Roster; save(body: Asked): Promise<void>; onClose(): void }) {
  const { roster, save, onClose } = props;
  const [pupils, setPupils] = useState<string[]>();
  const [selection, choose] = useState<Selection>({});
  const [aim, setAim] = useState<Aim>("understand");
  const [due, setDue] = useState(dayFromToday(7));
  const task = useTask();
  const query = queryOf({ ...selection, sensitive: undefined });
  const { data: chosen, error } = useLoad("/api/rehearsal/progress", { query: selection, when: !!query });
  const questions = chosen?.tallies[ASKED[aim]]?.questions ?? 0;
  const submit = async (event: Event) => {
    event.preventDefault();
    if (await task.run(() => save({ ...selection, aim, pupils, ...dueDay(due) }))) onClose();
  };
  return (
    <Sheet title="Set homework" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <PassagePicker selection={selection} choose={choose} />
        <SensitiveSwitch selection={selection} choose={choose} />
        <Choice<Aim> label="What to do" value={aim} options={AIM_OPTIONS} onChange={setAim} />
        {roster.length > 0 && <ForWhom roster={roster} chosen={pupils} choose={setPupils} />}
        <DueField due={due} min={dayFromToday(0)} onChange={setDue} />
        <p class="notice" role="status">
          {!query && "Choose a scene, a part, or both."}
          {query && !chosen && "Counting the lines…"}
          {chosen &&
            (questions ? `${chosen.title}: ${sized(aim, questions)}.` : "There is nothing to ask there.")}
          {questions > LONG[aim] && " That is several evenings’ work."}
          {pupils?.length === 0 && " Choose who is to do it."}
        </p>
        <LastingAddress for="homework" />
        <Refusal error={error ?? task.error} />
        <button
          type="submit"
          class="btn primary"
          disabled={!questions || pupils?.length === 0}
          aria-busy={task.busy}
        >
          Set it
        </button>
      </form>
    </Sheet>
  );
}

function NewDay(props: { homework: SetHomework; save(body: DueDay): Promise<void>; onClose(): void }) {
  const [due, setDue] = useState(props.homework.due);
  return (
    <Confirm
      title="Change the day?"
      button="Change it"
      disabled={!due}
      onConfirm={() => props.save(dueDay(due))}
      onClose={props.onClose}
    >
      <p>{named(props.homework)}</p>
      <DueField due={due} onChange={setDue} />
    </Confirm>
  );
}

export function HomeworkSection({ at }: SectionProps) {
  const { data, error, set } = useLoad("/api/classes/{class_id}/homework", { ...at, every: REFRESH });
  const everyone = useLoad("/api/classes/{class_id}/pupils", at).data?.pupils ?? [];
  const roster = everyone.filter(({ removed }) => !removed);
  const [asking, ask] = useState<
    { to: "set" } | { to: "missed" | "move" | "delete"; homework: SetHomework }
  >();
  if (!data) return error ? <Refusal error={error} /> : <Waiting>Opening the planner…</Waiting>;
  const close = () => ask(undefined);
  const add = async (body: Asked) => {
    set(await api.post("/api/classes/{class_id}/homework", { ...at, body }));
    toast(body.pupils ? "It is on those pupils’ pages." : "It is on every pupil’s page.");
  };
  const one = ({ id }: SetHomework) => ({ ...at, path: { ...at.path, homework_id: id } });
  const move = (homework: SetHomework, body: DueDay) =>
    api.patch("/api/classes/{class_id}/homework/{homework_id}", { ...one(homework), body }).then(set);
  const remove = (homework: SetHomework) =>
    api.delete("/api/classes/{class_id}/homework/{homework_id}", one(homework));
  const coming = data.homework.filter((each) => !each.past);
  const past = data.homework.filter((each) => each.past).reverse();
  return (
    <div class="stack tight">
      <div class="row spread">
        <h2>Homework</h2>
        <button type="button" class="btn primary" onClick={() => ask({ to: "set" })}>
          <Icon name="plus" />
          Set homework
        </button>
      </div>
      <Refusal error={error} />
      {!data.pupils && (
        <p class="notice">Nobody is on the roster yet, so nobody will see it. Add them under Pupils.</p>
      )}
      {!data.homework.length && (
        <Empty title="None set">
          <p>Set a passage or a character’s lines. Pupils find it by typing their code, on any device.</p>
        </Empty>
      )}
      <ul class="homework-list bare-list">
        {[...coming, ...past].map((homework) => (
          <li key={homework.id}>
            <div>
              <b>{named(homework)}</b>
              <p class="small muted">
                {sized(homework.aim, homework.questions)}, {homework.past && "was "}
                {dueOn(homework)}
              </p>
              <p>
                {homework.finished} of {homework.pupils?.length ?? data.pupils} finished
              </p>
              {!!homework.pupils?.length && (
                <p class="small muted">
                  For{" "}
                  {listed(roster.filter(({ id }) => homework.pupils?.includes(id)).map(({ name }) => name))}
                </p>
              )}
            </div>
            <div class="row">
              <button type="button" class="btn small" onClick={() => ask({ to: "missed", homework })}>
                What was missed
              </button>
              <CopyButton class="btn small" text={homework.link}>
                Copy link
              </CopyButton>
              <a
                class="btn small"
                href={addressOf({ selection: homework.selection, ask: ASKED[homework.aim] })}
                target="_blank"
                rel="noopener"
              >
                Try it
              </a>
              <button type="button" class="btn small" onClick={() => ask({ to: "move", homework })}>
                Change the day
              </button>
              <button type="button" class="btn small" onClick={() => ask({ to: "delete", homework })}>
                Delete
              </button>
            </div>
          </li>
        ))}
      </ul>
      {asking?.to === "set" && <NewHomework roster={roster} save={add} onClose={close} />}
      {asking?.to === "missed" && <MissedQuestions at={at} homework={asking.homework} onClose={close} />}
      {asking?.to === "move" && (
        <NewDay homework={asking.homework} save={(body) => move(asking.homework, body)} onClose={close} />
      )}
      {asking?.to === "delete" && (
        <Confirm
          title="Delete this homework?"
          button="Delete it"
          onConfirm={() => remove(asking.homework)}
          onClose={close}
        >
          <p>{named(asking.homework)}</p>
          <p>
            It leaves the pupils’ pages and the marks. Their answers still count among their lines and
            meanings.
          </p>
        </Confirm>
      )}
    </div>
  );
}
