import type { CollectedScene, StageHeading } from "../../../api.gen";
import { Headpiece, plural, Refusal, url, useLoad, Waiting } from "../../../kit";
import { countOf, SceneStrip } from "../../../study/collection/strip";
import { Emblem } from "../card";
import { nameOf } from "../names";
import { Stars } from "./stars";

function Stop({ stage, next, scene }: { stage: StageHeading; next: boolean; scene?: CollectedScene }) {
  return (
    <li>
      <a href={url(`journey/${stage.id}`)} aria-current={next ? "step" : undefined}>
        <Emblem seat={stage.seat} />
        <span>
          <span class="display">{stage.title}</span>
          <span class="field-hint">
            {stage.scene}, as {nameOf(stage.seat)}
            {stage.table && ": under way"}
          </span>
          <SceneStrip scene={scene} />
        </span>
        <Stars stars={stage.stars} />
      </a>
    </li>
  );
}

export function JourneyMap() {
  const { data: journey, error } = useLoad("/api/journey", { every: 60_000 });
  const { data: collection } = useLoad("/api/rehearsal/collection");
  const next = journey?.stages.find(({ id }) => id === journey.next);
  const begun = journey?.stages.some(({ tries, table }) => tries || table);
  return (
    <div class="journey narrow stack">
      <header class="title-block">
        <Headpiece />
        <h1>The journey</h1>
        <p class="lede">
          {journey && !next
            ? "You have played The Tempest from the storm to the Epilogue. Any stage can be played again for its stars."
            : "Play through The Tempest, scene by scene, in ten short games of Miranda’s Gambit."}
        </p>
        <Refusal error={error} />
        {next && (
          <a class="btn primary big" href={url(`journey/${next.id}`)}>
            {begun ? "Go on" : "Begin"}: {next.title}
          </a>
        )}
        {journey && begun && (
          <p>
            {journey.stars} of {journey.most_stars} stars
            {collection && (
              <>
                {" · "}
                <a href={url("collection")}>{plural(countOf(collection), "line")} collected</a>
              </>
            )}
          </p>
        )}
      </header>
      {!journey && !error && <Waiting>Finding your place…</Waiting>}
      <ol class="stops bare-list">
        {journey?.stages.map((stage) => (
          <Stop
            key={stage.id}
            stage={stage}
            next={stage === next}
            scene={collection?.scenes.find(({ id }) => id === stage.id)}
          />
        ))}
      </ol>
    </div>
  );
}
