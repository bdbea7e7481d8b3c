import { useState } from "preact/hooks";
import { api, Confirm, CopyButton, toast, url } from "../kit";
import { keepClass, linkOf, useOwnClasses } from "./own-classes";

/** Whose the class is, and its private link. `classKey` is empty unless the page was opened by that link. */
export function ClassLink({ id, classKey }: { id: string; classKey: string }) {
  const { classes, reload } = useOwnClasses();
  const [replacing, setReplacing] = useState(false);
  if (!classes) return null;
  const own = classes.some((one) => one.id === id);
  const replace = async () => {
    const at = { path: { class_id: id }, headers: keyHeaders(classKey) };
    location.replace(url(linkOf(await api.post("/api/classes/{class_id}/key", at))));
  };
  return (
    <div class="stack tight">
      <p class="small muted">
        {own ? (
          <>
            This class opens on all <a href={url("you")}>your devices</a>.
          </>
        ) : (
          "This browser opens the class only by its private link."
        )}{" "}
        {classKey && "This page’s address is its private link: keep it off the projector."}
      </p>
      <div class="row centre">
        {!own && (
          <button
            type="button"
            class="btn small"
            onClick={() => keepClass({ id, key: classKey }).then(reload, toast)}
          >
            Add to my classes
          </button>
        )}
        {classKey && (
          <CopyButton class="btn small" text={url(linkOf({ id, key: classKey }))}>
            Private link
          </CopyButton>
        )}
        <button type="button" class="btn small" onClick={() => setReplacing(true)}>
          Make a new link
        </button>
      </div>
      {replacing && (
        <Confirm
          title="Make a new link to this class?"
          button="Make it"
          onConfirm={replace}
          onClose={() => setReplacing(false)}
        >
          <p>
            The earlier private link stops working, and the class leaves every other teacher’s list until you
            send them the new one. Pupils’ slips still work: if a stranger may have seen them, replace their
            codes too.
          </p>
        </Confirm>
      )}
    </div>
  );
}

export const keyHeaders = (key: string): Record<string, string> =>
  key ? { Authorization: `Bearer ${encodeURIComponent(key)}` } : {};
