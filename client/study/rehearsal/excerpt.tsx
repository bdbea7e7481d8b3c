import type { ExcerptSpeech } from "../../api.gen";

/** Some lines of the play under their speakers' names, with the words that are asked about marked. */
export function Excerpt({ speeches }: { speeches: ExcerptSpeech[] }) {
  return (
    <>
      {speeches.map(({ speaker_name, prose, lines }, at) => (
        <div key={at}>
          <p class="caps" translate={false} data-say={speaker_name}>
            {speaker_name}
          </p>
          <p class="asked-words">
            {lines.map(({ before, asked, after }, at) => (
              <span
                key={at}
                class={prose ? undefined : "verse-line"}
                translate={false}
                data-say={before + asked + after}
              >
                {before}
                {asked && <mark>{asked}</mark>}
                {after}{" "}
              </span>
            ))}
          </p>
        </div>
      ))}
    </>
  );
}
