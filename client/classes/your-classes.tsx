import { useState } from "preact/hooks";
import type { TaughtClass } from "../api.gen";
import { api, Confirm, Refusal, url } from "../kit";
import { useOwnClasses } from "./own-classes";
import "./your-classes.css";

/** The classes that this player teaches. */
export function YourClasses() {
  const { classes, error, reload } = useOwnClasses();
  const [leaving, setLeaving] = useState<TaughtClass>();
  if (!classes?.length) return <Refusal error={error} />;
  const forget = (own: TaughtClass) =>
    api.delete("/api/you/classes/{class_id}", { path: { class_id: own.id } }).then(reload);
  return (
    <section class="panel stack tight your-classes" aria-labelledby="your-classes">
      <h2 id="your-classes">Your classes</h2>
      <ul class="bare-list">
        {classes.map((own) => (
          <li key={own.id}>
            <a class="btn quiet" href={url(`class/${own.id}`)}>
              <bdi>{own.title}</bdi>
            </a>
            <button
              type="button"
              class="btn small"
              aria-label={`Forget ${own.title}`}
              onClick={() => setLeaving(own)}
            >
              Forget
            </button>
          </li>
        ))}
      </ul>
      {leaving && (
        <Confirm
          title={`Forget ${leaving.title}?`}
          button="Forget it"
          onConfirm={() => forget(leaving)}
          onClose={() => setLeaving(undefined)}
        >
          <p>The class and its games stay, but none of your devices will open it without a teacher’s link.</p>
          {leaving.teachers === 1 && (
            <p class="notice">
              You are its only teacher. Unless you have kept such a link, nobody can open it again.
            </p>
          )}
        </Confirm>
      )}
    </section>
  );
}
