import { useEffect, useMemo, useState } from "preact/hooks";
import type { SceneHeading } from "../../api.gen";
import {
  cx,
  Fleuron,
  Icon,
  Refusal,
  Sheet,
  TextButton,
  Toggle,
  url,
  useLoad,
  useStored,
  Waiting,
} from "../../kit";
import { ModelWritten } from "../lines";
import { SceneList } from "./contents";
import { HearScene, useHearing } from "./hearing";
import { linesOf, type Picked } from "./lines";
import { Key, MarksSwitch, useFollowed, useMarked, usePicked } from "./marks";
import { LineNote } from "./note";
import { PartPicker } from "./parts";
import { Script } from "./script";
import { Found, SearchField } from "./search";

const lineInAddress = () => location.hash.match(/^#line-(\w+)$/)?.[1];

function useLinkedLine(drawn: boolean) {
  const [linked, setLinked] = useState(lineInAddress);
  useEffect(() => {
    const hear = () => setLinked(lineInAddress());
    addEventListener("hashchange", hear);
    return () => removeEventListener("hashchange", hear);
  }, []);
  useEffect(() => {
    // Wait for the fonts, or the line would move after it had been scrolled to.
    document.fonts.ready.then(() => {
      const line = document.getElementById(`line-${linked}`);
      line?.querySelector("button")?.focus({ preventScroll: true });
      line?.scrollIntoView({ block: "center" });
    });
  }, [linked, drawn]);
  return linked;
}

function Finder({
  scenes,
  current,
  onClose,
}: {
  scenes: SceneHeading[];
  current: string;
  onClose: () => void;
}) {
  const [query, setQuery] = useState("");
  return (
    <Sheet title="Find a place" class="reader finder" onClose={onClose}>
      <div class="stack">
        <SearchField query={query} onChange={setQuery} />
        {query.trim() ? (
          <Found query={query} onOpen={onClose} />
        ) : (
          <SceneList scenes={scenes} current={current} />
        )}
      </div>
    </Sheet>
  );
}

export function ScenePage({ entry, scenes }: { entry: SceneHeading; scenes: SceneHeading[] }) {
  const { data: scene, error, reload } = useLoad("/api/play/scenes/{scene}", { path: { scene: entry.id } });
  const [followed, [picked], [marked]] = [useFollowed(), usePicked(), useMarked()];
  const hearing = useHearing();
  const [finding, setFinding] = useState(false);
  const [noted, note] = useState<Picked>();
  const [plain, setPlain] = useStored("reader:plain", true);
  const linked = useLinkedLine(!!scene);
  const own = useLoad("/api/rehearsal/collection").data?.scenes.find(({ id }) => id === entry.id);
  const collected = new Set(own?.lines.map(({ id }) => id));
  const script = useMemo(
    () => scene && <Script {...{ scene, picked, marked, linked, collected, plain }} onPick={note} />,
    [scene, String(picked), marked, linked, own, plain],
  );
  const hasPart =
    !!scene && linesOf(scene).some(({ speech }) => speech.speakers.some((one) => picked.includes(one)));
  const at = scenes.indexOf(entry);
  const [before, after] = [scenes[at - 1], scenes[at + 1]];
  return (
    <div class={cx("reader scene-page", plain && "with-plain")}>
      <header class="title-block">
        <a class="caps book-title" href={url("play")}>
          The Tempest
        </a>
        <h1>{entry.title}</h1>
        <p class="direction">{entry.setting}</p>
        <Fleuron />
      </header>
      {scene && (
        <section class="scene-summary stack tight" aria-label="What happens">
          <p class="in-plain">{scene.summary}</p>
          <ModelWritten />
        </section>
      )}
      {scene && <PartPicker scene={scene} />}
      <div class="reader-switches no-print">
        <Toggle label="Plain English" checked={plain} onChange={setPlain} />
        <MarksSwitch />
      </div>
      {marked && (
        <p class="reader-key small muted">
          <Key part={followed ?? "ariel"} />
        </p>
      )}
      {collected.size > 0 && (
        <p class="small muted no-print">
          The gilded lines are in <a href={url("collection")}>your collection</a>: {collected.size} of{" "}
          {own?.size}.
        </p>
      )}
      <div class="reader-tools no-print">
        <HearScene hearing={hearing} hasPart={hasPart} />
        <TextButton />
        <button type="button" class="btn small find" onClick={() => setFinding(true)}>
          <Icon name="search" />
          <span>Find a place</span>
        </button>
      </div>
      <div class="leaf">
        {script}
        {!scene && !error && <Waiting>Finding the page…</Waiting>}
        {error && (
          <div class="stack">
            <Refusal error={error} />
            <button type="button" class="btn" onClick={reload}>
              Try again
            </button>
          </div>
        )}
      </div>
      <nav class="turning row spread no-print" aria-label="Scenes">
        <a class="btn" href={url(before ? `play/${before.id}` : "play")}>
          <Icon name="back" />
          {before?.title ?? "Contents"}
        </a>
        <a class="btn" href={url(after ? `play/${after.id}` : "play")}>
          {after?.title ?? "Contents"}
          <Icon name="next" />
        </a>
      </nav>
      {finding && <Finder scenes={scenes} current={entry.id} onClose={() => setFinding(false)} />}
      {noted && scene && (
        <LineNote
          {...noted}
          scene={scene}
          entry={entry}
          hearing={hearing}
          onPick={note}
          onClose={() => note(undefined)}
        />
      )}
    </div>
  );
}
