// The teacher's page: the class's name, a tab for each of `SECTIONS`, and what concerns the whole class.
import { useEffect, useState } from "preact/hooks";
import { type ApiError, api, Confirm, go, Refusal, toast, url, useHistory, useLoad, Waiting } from "../kit";
import { ClassLink } from "./class-link";
import { RoomNotices } from "./moderation/room-notices";
import { type ClassAction, OFTEN, type SectionProps } from "./section";
import { SECTIONS } from "./sections";
import "./overview.css";

const tabInAddress = () => new URLSearchParams(location.search).get("tab");

function DeleteClass({ at }: SectionProps) {
  const [asking, setAsking] = useState(false);
  const erase = () => api.delete("/api/classes/{class_id}", at).then(() => go("class"));
  return (
    <div class="row centre">
      <button type="button" class="btn small danger" onClick={() => setAsking(true)}>
        Delete the class
      </button>
      {asking && (
        <Confirm
          title="Delete the whole class?"
          button="Delete everything"
          onConfirm={erase}
          onClose={() => setAsking(false)}
        >
          <p>
            Every pupil, game, mark and hidden word will be erased for ever. Download the scripts and marks
            first if you want them.
          </p>
        </Confirm>
      )}
    </div>
  );
}

/** `refused` is why the link that opened the page made this browser no teacher. */
export function Overview({ id, refused }: { id: string; refused?: ApiError }) {
  const at = { path: { class_id: id } };
  const { data: view, error, set } = useLoad("/api/classes/{class_id}", { ...at, every: OFTEN });
  const [tab, setTab] = useState(tabInAddress);
  useHistory(() => setTab(tabInAddress()));
  useEffect(() => {
    if (view) document.title = `${view.title} · Revels`;
  }, [view?.title]);

  if (!view) {
    return (
      <div class="stack narrow title-block">
        <h1>Your class</h1>
        {error ? <Refusal error={refused ?? error} /> : <Waiting>Calling the register…</Waiting>}
        {error && (
          <a class="btn" href={url("class")}>
            Your classes, or a new one
          </a>
        )}
      </div>
    );
  }

  const send = (action: ClassAction) =>
    api.post("/api/classes/{class_id}/actions", { ...at, body: action }).then(set);
  const act = (action: ClassAction) => send(action).catch(toast);
  const props: SectionProps = { id, view, at, send, act };
  const open = SECTIONS.find((section) => section.id === tab) ?? SECTIONS[0];
  const show = (wanted: string) => {
    history.replaceState(null, "", `?tab=${wanted}`);
    setTab(wanted);
  };
  return (
    <div class="stack">
      <div class="title-block class-title no-print">
        <h1>
          <bdi>{view.title}</bdi>
        </h1>
      </div>
      <nav class="class-tabs no-print" aria-label="This class">
        {SECTIONS.map((section) => (
          <button
            key={section.id}
            type="button"
            class="btn quiet"
            data-repeat
            aria-current={section === open ? "page" : undefined}
            onClick={() => show(section.id)}
          >
            {section.label}
          </button>
        ))}
      </nav>
      <Refusal error={error} />
      <RoomNotices {...props} onRead={open?.id === "words" ? undefined : () => show("words")} />
      {open && <open.Section key={open.id} {...props} />}
      <footer class="stack tight class-keeping no-print">
        <ClassLink {...props} />
        <DeleteClass {...props} />
      </footer>
    </div>
  );
}
