import { useEffect, useState } from "preact/hooks";
import type { Findings } from "../../api.gen";
import { capitalised, Icon, plural, Refusal, Toggle, useLoad } from "../../kit";
import { placeUrl } from "../lines";
import { claims, Marks, useFollowed, useMarked } from "./marks";

const PAUSE = 220;

/** The search is kept in the address, so that Back returns to it. */
export function useQuery(): [string, (query: string) => void] {
  const [query, setQuery] = useState(new URLSearchParams(location.search).get("q") ?? "");
  useEffect(() => {
    const address = location.pathname + (query ? `?${new URLSearchParams({ q: query })}` : "");
    const timer = setTimeout(() => history.replaceState(null, "", address), PAUSE);
    return () => clearTimeout(timer);
  }, [query]);
  return [query, setQuery];
}

export function SearchField(props: { query: string; onChange: (query: string) => void; focus?: boolean }) {
  return (
    <search class="search-field">
      <Icon name="search" />
      <input
        type="search"
        aria-label="Search the play"
        placeholder="Search: brave new world"
        maxLength={200}
        autocomplete="off"
        spellcheck={false}
        data-focus={props.focus || undefined}
        value={props.query}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </search>
  );
}

const letters = (word: string) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function Lit({ text, query }: { text: string; query: string }) {
  const sought = query
    .split(/[\s-]+/)
    .map(letters)
    .filter(Boolean);
  const wanted = (word: string) =>
    sought.some((one) => (one.length > 3 ? letters(word).startsWith(one) : letters(word) === one));
  return (
    <>
      {text.split(/([\p{L}']+)/u).map((piece, at) => (wanted(piece) ? <mark key={at}>{piece}</mark> : piece))}
    </>
  );
}

function summary({ found, more, loose }: Findings, whose: string): string {
  if (!found.length) return `No line${whose} has those words.`;
  if (loose)
    return `No line${whose} has just those words. ${plural(found.length, "loose match", "loose matches")}:`;
  return `${more ? "The first " : ""}${plural(found.length, "line")}${whose}.`;
}

export function Found({ query, onOpen }: { query: string; onOpen?: () => void }) {
  const [followed, [marked]] = [useFollowed(), useMarked()];
  const [limited, limit] = useState(false);
  const only = limited ? followed : null;
  const [asked, ask] = useState(query.trim());
  useEffect(() => {
    const timer = setTimeout(() => ask(query.trim()), PAUSE);
    return () => clearTimeout(timer);
  }, [query]);
  const { data, error } = useLoad("/api/play/search", { query: { q: asked, character: only } });
  // The last findings stay until the next arrive, so that the page does not flicker.
  const [shown, show] = useState<Findings>();
  useEffect(() => data && show(data), [data]);

  const whose = only ? ` by or about ${capitalised(only)}` : "";
  return (
    <div class="found">
      <Refusal error={error} />
      {followed && (
        <Toggle
          label={`Only lines by or about ${capitalised(followed)}`}
          checked={limited}
          onChange={limit}
        />
      )}
      <p class="muted small" role="status">
        {!error && (shown ? summary(shown, whose) : "Searching…")}
      </p>
      <ul class="bare-list">
        {(error ? [] : (shown?.found ?? [])).map(({ line, next, place, speaker_name }) => (
          <li key={line.id}>
            <a href={placeUrl(place)} onClick={onOpen}>
              <span class="found-place small muted">
                <span class="caps">{speaker_name}</span> {place.title}{" "}
                {marked && <Marks by={line.by} about={line.about} />}
                {marked && <span class="sr-only">{claims(line)}</span>}
              </span>
              <span class="found-line" translate={false}>
                <Lit text={line.text} query={asked} />
              </span>{" "}
              {next && (
                <span class="found-next muted" translate={false}>
                  {next}
                </span>
              )}
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
