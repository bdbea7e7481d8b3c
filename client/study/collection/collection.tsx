import type { CollectedLine, CollectedScene } from "../../api.gen";
import { Headpiece, plural, Refusal, url, useLoad, Waiting } from "../../kit";
import { HearIt } from "../../kit/voice-controls";
import { countOf, SceneStrip } from "./strip";

/** Lines that follow one another in the play. */
function runsOf(lines: CollectedLine[]): CollectedLine[][] {
  const runs: CollectedLine[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run?.at(-1)?.at === line.at - 1) run.push(line);
    else runs.push([line]);
  }
  return runs;
}

const Gap = ({ lines }: { lines: number }) =>
  lines > 0 ? <p class="gap direction small">{plural(lines, "line")} to find</p> : null;

function Run({ scene, lines }: { scene: string; lines: CollectedLine[] }) {
  return (
    <div class="run">
      <a href={url(`play/${scene}#line-${lines[0]?.id}`)} translate={false}>
        {lines.map(({ id, text, speaker_name, by_heart }, n) => (
          <span key={id}>
            {speaker_name !== lines[n - 1]?.speaker_name && <span class="caps">{speaker_name}</span>}
            <span class="words" data-say={text}>
              {text} {by_heart && <span class="badge gold">by heart</span>}
            </span>
          </span>
        ))}
      </a>
      <HearIt what=".run" compact />
    </div>
  );
}

function Scene({ scene }: { scene: CollectedScene }) {
  const runs = runsOf(scene.lines);
  const after = (run?: CollectedLine[]) => (run?.at(-1)?.at ?? -1) + 1;
  return (
    <section class="collected-scene">
      <h2 class="row spread">
        {scene.title}{" "}
        <span class="small muted">
          {scene.lines.length} of {scene.size}
        </span>
      </h2>
      <SceneStrip scene={scene} />
      {runs.map((lines, n) => (
        <div key={lines[0]?.id}>
          <Gap lines={(lines[0]?.at ?? 0) - after(runs[n - 1])} />
          <Run scene={scene.id} lines={lines} />
        </div>
      ))}
      {runs.length > 0 && <Gap lines={scene.size - after(runs.at(-1))} />}
    </section>
  );
}

export function CollectionPage() {
  const { data: collection, error } = useLoad("/api/rehearsal/collection", { every: 60_000 });
  return (
    <div class="narrow stack">
      <header class="title-block">
        <Headpiece />
        <h1>Your collection</h1>
        <p class="lede">Each line that you follow or recite takes its place here, and the play fills in.</p>
        <Refusal error={error} />
        {collection && (
          <p>
            You have {countOf(collection) ? plural(countOf(collection), "line") : "none yet"}.{" "}
            {collection.missed > 0 && `Your games will bring back ${collection.missed} that you missed. `}
            Find more on <a href={url("journey")}>the journey</a>, or in{" "}
            <a href={url("rehearse")}>rehearsal</a>.
          </p>
        )}
      </header>
      {!collection && !error && <Waiting>Gathering your lines…</Waiting>}
      {collection?.scenes.map((scene) => (
        <Scene key={scene.id} scene={scene} />
      ))}
    </div>
  );
}
