import { usePeople } from "../lines";
import { addressOf } from "../rehearsal/address";

/** The story in brief, and who is who. */
export function AboutPlay() {
  const about = usePeople();
  return (
    <div class="about-play">
      <details>
        <summary>The story in 150 words</summary>
        <p>{about?.story}</p>
      </details>
      <details>
        <summary>Who is who</summary>
        <dl>
          {about?.people.map(({ id, name, note }) => (
            <div key={id}>
              <dt class="caps" translate={false}>
                {name}
              </dt>
              <dd>
                {note}{" "}
                <a href={addressOf({ selection: { speaker: id } })}>
                  Rehearse the part<span class="sr-only"> of {name}</span>
                </a>
              </dd>
            </div>
          ))}
        </dl>
      </details>
    </div>
  );
}
