import type { StageLine, StageView } from "../../../api.gen";
import { Icon, Refusal, url, useLoad, Waiting } from "../../../kit";
import { HearIt } from "../../../kit/voice-controls";
import { MeaningButton, Verse } from "../../../study/lines";
import { Emblem } from "../card";
import { nameOf } from "../names";
import { Begin } from "./begin";
import { Terms } from "./stars";

const BOTS = ["gentle", "able", "at their strongest"];

function Lines({ lines }: { lines: StageLine[] }) {
  return (
    <ul class="stage-lines bare-list">
      {lines.map(({ line, cue, sequel }) => (
        <li key={line}>
          <p data-say={cue.text}>
            <span class="caps">{cue.speaker_name}</span> <Verse text={cue.text} />
          </p>
          <p data-say={sequel.text}>
            {sequel.speaker_name !== cue.speaker_name && <span class="caps">{sequel.speaker_name}</span>}{" "}
            <b>
              <Verse text={sequel.text} />
            </b>
          </p>
          <MeaningButton text={cue.text} line={line} reach="sequel" />
          <HearIt what="li" />
        </li>
      ))}
    </ul>
  );
}

function Opening({ stage }: { stage: StageView }) {
  const byHeart = stage.lines.filter((line) => line.by_heart);
  const others = stage.lines.filter((line) => !line.by_heart);
  const as = nameOf(stage.seat);
  return (
    <>
      <header class="title-block">
        <Emblem seat={stage.seat} />
        <p class="caps">
          <a href={url("journey")}>The journey</a>: {stage.scene}
        </p>
        <h1>{stage.title}</h1>
      </header>
      <section class="stage-story stack tight" aria-label="What happens">
        {stage.story.map((text) => (
          <p key={text} data-say={text}>
            {text}
          </p>
        ))}
        <HearIt what=".stage-story" />
      </section>
      {byHeart.length > 0 && (
        <section class="stack tight" aria-labelledby="by-heart">
          <h2 id="by-heart">Learn these first</h2>
          <p>When one of these comes up, you must give the words in bold from memory.</p>
          <Lines lines={byHeart} />
        </section>
      )}
      <section class="panel stack tight" aria-labelledby="goal">
        <h2 id="goal">{stage.goal}</h2>
        <Terms terms={stage.terms} stars={stage.stars} />
        {stage.table ? (
          <>
            <a class="btn primary big" href={url(`t/${stage.table}`)}>
              Go on with your game
            </a>
            <Begin stage={stage.id} class="btn">
              Start it again
            </Begin>
          </>
        ) : (
          <Begin stage={stage.id} class="btn primary big">
            Play {stage.tries ? "again " : ""}as {as}
          </Begin>
        )}
        <p class="small muted">
          The bots are {BOTS[stage.level - 1]}, and the cards are the same at every try.{" "}
          {stage.number === 1 && !stage.tries && (
            <>
              New to the game? <a href={url("learn/gambit")}>Learn it first</a>, in three minutes.
            </>
          )}
        </p>
      </section>
      {others.length > 0 && (
        <details>
          <summary>The {byHeart.length ? "other " : ""}lines of this stage</summary>
          <Lines lines={others} />
        </details>
      )}
      {stage.tries > 0 && (
        <details>
          <summary>How the scene ends</summary>
          <p>{stage.closing}</p>
        </details>
      )}
      <nav class="row spread" aria-label="Onward">
        <a class="btn" href={url(`play/${stage.id}`)}>
          <Icon name="book" /> Read the scene
        </a>
        {stage.following && stage.tries > 0 && (
          <a class="btn" href={url(`journey/${stage.following.id}`)}>
            {stage.following.title} <Icon name="next" />
          </a>
        )}
      </nav>
      <p class="small muted">This telling of the story is model-written.</p>
    </>
  );
}

export function StagePage({ id }: { id: string }) {
  const { data: stage, error } = useLoad("/api/journey/{stage}", { path: { stage: id }, every: 60_000 });
  return (
    <div class="journey narrow stack">
      <Refusal error={error} />
      {stage ? <Opening stage={stage} /> : !error && <Waiting>Setting the scene…</Waiting>}
    </div>
  );
}
