import { useState } from "preact/hooks";
import { api, Confirm, CopyButton, plural, Sheet, toast, url } from "../kit";
import { LinkField } from "../table/invitation";
import { linkOf, useOwnClasses } from "./own-classes";
import type { SectionProps } from "./section";

/** Who teaches the class, and the ways to add and remove the others. */
export function ClassLink({ id, at }: SectionProps) {
  const { classes, reload } = useOwnClasses();
  const [link, setLink] = useState<string>();
  const [removing, setRemoving] = useState(false);
  const others = (classes?.find((own) => own.id === id)?.teachers ?? 1) - 1;
  const invite = () =>
    api.post("/api/classes/{class_id}/invitations", at).then((made) => setLink(url(linkOf(made))), toast);
  const remove = async () => {
    await api.post("/api/classes/{class_id}/key", at);
    toast("You are its only teacher now.");
    await reload();
  };
  return (
    <div class="stack tight">
      <p class="small muted">
        This class opens on all <a href={url("you")}>your devices</a>
        {others > 0 && `, and for ${plural(others, "other teacher")}`}.
      </p>
      <div class="row centre">
        <button type="button" class="btn small" onClick={invite}>
          Add a teacher
        </button>
        <button type="button" class="btn small" onClick={() => setRemoving(true)}>
          Remove other teachers
        </button>
      </div>
      {link && (
        <Sheet title="A link for one teacher" onClose={() => setLink(undefined)}>
          <div class="stack">
            <p>
              Whoever opens it first becomes a teacher of this class, and then it stops working. Send it to a
              colleague, or keep it as a spare in case you lose this browser.
            </p>
            <LinkField link={link} label="The teacher’s link" />
            <CopyButton class="btn primary" text={link}>
              Copy the link
            </CopyButton>
          </div>
        </Sheet>
      )}
      {removing && (
        <Confirm
          title="Remove every other teacher?"
          button="Remove them"
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        >
          <p>
            The class leaves their lists, and every teacher’s link to it stops working. Pupils’ slips still
            work: if a stranger may have seen them, replace their codes too.
          </p>
        </Confirm>
      )}
    </div>
  );
}
