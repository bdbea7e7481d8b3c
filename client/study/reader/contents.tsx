import type { SceneHeading } from "../../api.gen";
import { capitalised, Headpiece, plural, url } from "../../kit";
import { Initial, PARTS } from "../lines";
import { AboutPlay } from "./about";
import { Follow, MarksSwitch, useFollowed, useMarked } from "./marks";
import { Found, SearchField, useQuery } from "./search";

const ACTS = ["one", "two", "three", "four", "five"];

export function SceneList({ scenes, current }: { scenes: SceneHeading[]; current?: string }) {
  const [followed, [marked]] = [useFollowed(), useMarked()];
  return (
    <div class="acts">
      {ACTS.map((act, index) => (
        <section key={act}>
          <h2 class="caps">Act {act}</h2>
          <ul class="bare-list">
            {scenes
              .filter((scene) => scene.act === index + 1)
              .map((scene) => (
                <li key={scene.id}>
                  <a href={url(`play/${scene.id}`)} aria-current={scene.id === current ? "page" : undefined}>
                    <span>
                      <span class="scene-name">{scene.title.replace(/^Act \d, /, "")}</span>{" "}
                      <span class="direction small">{scene.setting}</span>
                    </span>
                    <span class="counts small">
                      {PARTS.filter(
                        (part) => marked && scene.counts[part] && (followed ?? part) === part,
                      ).map((part) => (
                        <span key={part}>
                          <Initial part={part} />
                          <span class={followed ? undefined : "sr-only"}>
                            {plural(scene.counts[part] ?? 0, "line")}
                            <span class="sr-only"> for {capitalised(part)}.</span>
                          </span>
                        </span>
                      ))}
                    </span>
                  </a>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

export function Contents({ scenes, lost }: { scenes: SceneHeading[]; lost: boolean }) {
  const [query, setQuery] = useQuery();
  const [marked] = useMarked();
  return (
    <div class="reader narrow stack">
      <header class="title-block">
        <Headpiece />
        <h1>The Tempest</h1>
        <p class="lede">The whole play, with plain English beside it and its hard words explained.</p>
      </header>
      {lost && <p class="notice">The play has no such scene. These are the ones that it has.</p>}
      <AboutPlay />
      <SearchField query={query} onChange={setQuery} />
      <MarksSwitch />
      {marked && <Follow />}
      {query.trim() ? <Found query={query} /> : <SceneList scenes={scenes} />}
      <p class="small muted colophon">
        The text is the public-domain Moby edition, mended. The plain English and notes are model-written.
        Whom a line is about is model-labelled, and a table may overrule it.{" "}
        <a href={url("rehearse")}>Rehearse</a> lines, see <a href={url("collection")}>your collection</a>, or
        use <a href={url("prompter")}>the prompter</a> with real cards.
      </p>
    </div>
  );
}
