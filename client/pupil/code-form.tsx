import { useEffect, useState } from "preact/hooks";
import { Field, Refusal, useTask } from "../kit";
import { signIn } from "./session";
import "./pupil.css";

interface Props {
  label?: string;
  /** One that came in a slip's QR code. */
  code?: string;
  tryAtOnce?: boolean;
}

export function CodeForm({ label = "Your code", code: scanned = "", tryAtOnce }: Props) {
  const [code, setCode] = useState(scanned);
  const { run, busy, error } = useTask();
  useEffect(() => {
    if (tryAtOnce) run(() => signIn(scanned));
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    run(() => signIn(code));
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
    </form>
  );
}
