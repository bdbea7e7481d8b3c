import { useState } from "preact/hooks";
import type { ListedPupil, PupilList, Slips } from "../../api.gen";
import { api, enterScreen, Icon, plural, Refusal, toast, url, useHistory, Waiting } from "../../kit";
import { type SectionProps, usePolled } from "../section";
import type { PupilAction } from "./actions";
import { AddPupils } from "./add-pupils";
import { PersonSheet } from "./person";
import { PupilSlips } from "./slips";
import "../../pupil/pupil.css";
import "./pupils.css";

const REFRESH = 15_000;

export function PupilsSection({ view, path, headers, send, reload: reloadClass }: SectionProps) {
  const { data, error, reload } = usePolled<PupilList>(`${path}/pupils`, headers, REFRESH);
  const [slips, setSlips] = useState<Slips>();
  const [chosen, choose] = useState<ListedPupil>();
  useHistory(() => setSlips(undefined));
  if (slips) return <PupilSlips slips={slips} view={view} />;
  if (!data) return error ? <Refusal error={error} /> : <Waiting>Calling the register…</Waiting>;

  const enrolled = data.pupils.filter((pupil) => !pupil.removed);
  /** Everyone's, unless `only` names some. */
  const showSlips = (only?: string[]) =>
    api<Slips>(`${path}/slips`, undefined, { headers }).then((all) => {
      choose(undefined);
      enterScreen();
      setSlips({ ...all, slips: all.slips.filter(({ id }) => only?.includes(id) ?? true) });
    }, toast);
  const change = async (action: PupilAction) => {
    await send(action);
    reload();
    if (action.do === "code") await showSlips([action.pupil]);
  };
  const added = (ids: string[]) => {
    reload();
    reloadClass();
    showSlips(ids);
  };
  return (
    <div class="stack">
      {data.pupils.length > 0 && (
        <section class="stack" aria-labelledby="roster">
          <div class="row spread">
            <h2 id="roster">
              <span class="figure">{plural(enrolled.length, "pupil")}</span>
            </h2>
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
      <AddPupils
        key={data.pupils.length}
        path={path}
        headers={headers}
        first={data.pupils.length === 0}
        onAdded={added}
      />
      <p class="small muted">
        For your school’s data officer:{" "}
        <a href={url("manual/school-data")}>what is kept, where, and for how long</a>.
      </p>
      {chosen && (
        <PersonSheet
          person={{ ...chosen, pupil: true }}
          send={change}
          onSlip={() => showSlips([chosen.id])}
          onClose={() => choose(undefined)}
        />
      )}
    </div>
  );
}
