// A lesson for the whole room to see: standings by score, and the lines most missed.
import { useState } from "preact/hooks";
import type { MissedLine, Projection } from "../api.gen";
import { lessonName } from "../classes/lessons/words";
import { acceptLink } from "../classes/own-classes";
import { OFTEN } from "../classes/section";
import { factsOf, IconButton, mount, pageData, plural, Refusal, switchTheme, useLoad, Waiting } from "../kit";
import { ModelWritten, Verse } from "../study/lines";
import "./projector.css";

const { id } = pageData<{ id: string }>();
const lesson = new URLSearchParams(location.search).get("lesson");

function Standings({ standings, playing }: Projection) {
  return (
    <section class="stack tight" aria-labelledby="standings">
      <h2 id="standings">Standings</h2>
      {standings.length ? (
        <ol class="bare-list projected-standings">
          {standings.map(({ place, name, score, games }, at) => (
            <li key={at} class={place === 1 ? "first" : undefined}>
              <span class="place">{place}</span>
              <bdi>{name}</bdi>
              {games > 1 && <span class="games">{games} games</span>}
              <b>{score}</b>
            </li>
          ))}
        </ol>
      ) : (
        <p class="muted">{playing ? "Scores appear as each table finishes." : "No game has been scored."}</p>
      )}
      <p class="small muted">A score, from 0 to 100, sets a player beside bots that played the same cards.</p>
    </section>
  );
}

function Missed({ line }: { line: MissedLine }) {
  const { text, speaker_name, sequel, meaning, missed, asked } = line;
  return (
    <li>
      <p class="row spread">
        <span class="caps" translate={false}>
          {speaker_name}
        </span>
        <span class="muted">missed {asked === 1 ? "once" : `${missed} of ${asked} times`}</span>
      </p>
      <blockquote>
        <Verse text={text} />{" "}
        {sequel && (
          <b>
            <span class="sr-only">What comes next: </span>
            <Verse text={sequel} />
          </b>
        )}
      </blockquote>
      {meaning.sense && <p class="plain">{meaning.sense}</p>}
      {meaning.glosses.length > 0 && (
        <p class="small muted">
          {meaning.glosses.map(({ words, meaning }) => `${words}: ${meaning}`).join(" · ")}
        </p>
      )}
    </li>
  );
}

function whyNoLines({ covered, answers }: Projection): string {
  if (covered) return "Someone is reciting by heart, so the lines are covered.";
  return answers ? "No line was missed." : "None to show yet.";
}

function Projector() {
  const [asked, setAsked] = useState(false);
  const { data, error } = useLoad("/api/classes/{class_id}/projector", {
    path: { class_id: id },
    query: { lesson: lesson ? Number(lesson) : undefined, answers: asked || undefined },
    every: OFTEN,
  });
  if (!data) {
    return (
      <div class="stack narrow title-block">
        <h1>For the projector</h1>
        {error ? <Refusal error={error} /> : <Waiting>Raising the curtain…</Waiting>}
      </div>
    );
  }
  const { playing, answering, answers, missed } = data;
  const state = playing
    ? `${plural(playing, "table")} ${data.state === "paused" ? "paused" : "still playing"}`
    : answering > 0 && `${answering} still answering questions`;
  return (
    <div class="projector stack">
      <header class="row spread">
        <div>
          <h1>
            <bdi>{data.number ? lessonName(data) : "No lesson yet"}</bdi>
          </h1>
          <p class="lede">
            <bdi>{data.class_title}</bdi>
            {[factsOf(data.game).title, data.same_deal && "the same deals", state].map(
              (part) => part && ` · ${part}`,
            )}
          </p>
        </div>
        <IconButton icon="moon" data-repeat label="Switch light and dark" onClick={switchTheme} />
      </header>
      <Refusal error={error} />
      <div class="projected">
        {data.scored && <Standings {...data} />}
        <section class="stack tight" aria-labelledby="missed">
          <h2 id="missed">The lines most missed</h2>
          {missed.length ? (
            <ol class="bare-list projected-lines">
              {missed.map((line) => (
                <Missed key={`${line.text} ${line.sequel}`} line={line} />
              ))}
            </ol>
          ) : (
            <p class="muted">{whyNoLines(data)}</p>
          )}
          {playing > 0 && missed.length > 0 && (
            <p class="small muted">What comes next is kept back until every table has finished.</p>
          )}
          {!playing && !answers && (
            <p>
              <button type="button" class="btn" onClick={() => setAsked(true)}>
                Show the answers now
              </button>
            </p>
          )}
          {missed.length > 0 && <ModelWritten />}
        </section>
      </div>
    </div>
  );
}

await acceptLink(id);
mount(<Projector />, { masthead: false, bleed: true });
