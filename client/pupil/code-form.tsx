import { useEffect, useState } from "preact/hooks";
import type { You } from "../api.gen";
import { api, Confirm, Field, Refusal, url, useTask } from "../kit";
import { signIn } from "./session";
import "./pupil.css";

interface Props {
  label?: string;
  /** A code that came in a slip's QR code, and is tried at once. */
  scanned?: string;
}

export function CodeForm({ label = "Your code", scanned = "" }: Props) {
  const [code, setCode] = useState(scanned);
  const [teacher, setTeacher] = useState<You>();
  const { run, busy, error } = useTask();
  const join = async () => {
    if ((await api.get("/api/you/classes")).length > 0) setTeacher(await api.get("/api/you"));
    else await signIn(code);
  };
  useEffect(() => {
    if (scanned) run(join);
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    run(join);
  };
  return (
    <form class="stack tight" onSubmit={submit}>
      <div class="code-entry">
        <Field label={label}>
          <input
            type="text"
            class="pupil-code"
            value={code}
            required
            placeholder="XXXX-XXXX-XXXX"
            autocomplete="off"
            autocapitalize="characters"
            autocorrect="off"
            spellcheck={false}
            enterkeyhint="go"
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </Field>
        <button type="submit" class="btn primary" aria-busy={busy}>
          Join
        </button>
      </div>
      <Refusal error={error} />
      {teacher && (
        <Confirm
          title="Sign the teacher out?"
          button="Sign the teacher out"
          onConfirm={() => signIn(code)}
          onClose={() => setTeacher(undefined)}
        >
          <p>
            This browser opens a teacher’s classes. Once a pupil signs in it will not, even after they sign
            out. To try a slip or lend the computer, use a private window instead.
          </p>
          {teacher.devices.length === 1 && (
            <p class="notice">
              It is the teacher’s only device. Without{" "}
              <a href={url("you")}>a private link from the You page</a>, they cannot open their classes again.
            </p>
          )}
        </Confirm>
      )}
    </form>
  );
}
