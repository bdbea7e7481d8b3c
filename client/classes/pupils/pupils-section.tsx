import { useState } from "preact/hooks";
import type { ListedPupil, Slips } from "../../api.gen";
import {
  api,
  enterScreen,
  Icon,
  plural,
  Refusal,
  Toggle,
  toast,
  url,
  useHistory,
  useLoad,
  Waiting,
} from "../../kit";
import type { ClassAction, SectionProps } from "../section";
import { AddPupils } from "./add-pupils";
import { PersonSheet } from "./person";
import { PupilSlips } from "./slips";
import "../../pupil/pupil.css";
import "./pupils.css";

const REFRESH = 15_000;

export function PupilsSection({ view, at, send, act }: SectionProps) {
  const { data, error } = useLoad("/api/classes/{class_id}/pupils", { ...at, every: REFRESH });
  const [slips, setSlips] = useState<Slips>();
  const [chosen, choose] = useState<ListedPupil>();
  useHistory(() => setSlips(undefined));
  if (slips) return <PupilSlips slips={slips} view={view} />;
  if (!data) return error ? <Refusal error={error} /> : <Waiting>Calling the register…</Waiting>;

  const enrolled = data.pupils.filter((pupil) => !pupil.removed);
  const listed = data.pupils.filter((pupil) => !pupil.desk).length;
  /** Everyone's, unless `only` names some. */
  const showSlips = (only?: string[]) =>
    api.get("/api/classes/{class_id}/slips", at).then((all) => {
      choose(undefined);
      enterScreen();
      setSlips({ ...all, slips: all.slips.filter(({ id }) => only?.includes(id) ?? true) });
    }, toast);
  const change = async (action: ClassAction) => {
    await send(action);
    if (action.do === "code") await showSlips([action.pupil]);
  };
  return (
    <div class="stack">
      {data.pupils.length > 0 && (
        <section class="stack" aria-labelledby="roster">
          <div class="row spread">
            <h2 id="roster">{plural(enrolled.length, "pupil")}</h2>
            <button
              type="button"
              class="btn primary"
              disabled={enrolled.length === 0}
              onClick={() => showSlips()}
            >
              <Icon name="print" />
              Everyone’s slips
            </button>
          </div>
          <ul class="bare-list roster">
            {data.pupils.map((pupil) => (
              <li key={pupil.id}>
                <button type="button" class="btn quiet" onClick={() => choose(pupil)}>
                  <bdi class={pupil.removed ? "muted" : undefined}>{pupil.name}</bdi>
                  {pupil.desk && !pupil.removed && <span class="badge">joined at a desk</span>}
                  {pupil.removed && <span class="badge">removed</span>}
                  {pupil.muted && !pupil.removed && <span class="badge accent">muted</span>}
                </button>
              </li>
            ))}
          </ul>
          <p class="small muted">
            Choose a pupil to mute, rename, remove or erase them, or to replace their code.
          </p>
        </section>
      )}
      <AddPupils key={listed} at={at} first={listed === 0} onAdded={showSlips} />
      <Toggle
        label="Let newcomers join at a desk"
        hint={
          view.enrolling
            ? "Whoever scans a table’s QR code can watch it, and becomes a pupil by sitting down."
            : "Only your pupils and teachers can open the class’s tables."
        }
        checked={view.enrolling}
        onChange={(open) => act({ do: "enrol", open })}
      />
      <p class="small muted">
        For your school’s data officer:{" "}
        <a href={url("manual/school-data")}>what is kept, where, and for how long</a>.
      </p>
      {chosen && (
        <PersonSheet
          person={chosen}
          send={change}
          onSlip={() => showSlips([chosen.id])}
          onClose={() => choose(undefined)}
        />
      )}
    </div>
  );
}
