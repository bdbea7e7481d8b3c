import type { ComponentChildren } from "preact";
import type { Match, Place, Ruling, Sequel, Word } from "../../api.gen";
import { cx, HearIt, Icon, plural, RuleLink, url } from "../../kit";

export const placeUrl = (place: Place): string => url(`play/${place.scene}#line-${place.line}`);

/** Opens beside the game, so that nobody loses their place. */
export function PlaceLink({ place }: { place: Place }) {
  return (
    <a class="place-link" href={placeUrl(place)} target="_blank" rel="noopener">
      <Icon name="book" />
      {place.title}
    </a>
  );
}

/** The referee's " / " becomes a line break. */
export function Verse({ text }: { text: string }) {
  return (
    <>
      {text.split(" / ").map((line, index) => (
        <span key={index} class="verse-line" translate={false} data-say={line}>
          {line}{" "}
        </span>
      ))}
    </>
  );
}

const bare = (word: string) => word.replace(/^[^\p{L}\p{N}']+|[^\p{L}\p{N}']+$/gu, "");

/** Marked as a proof-reader would: what was said is struck out, and the play's word stands above it. */
function Proof({ word }: { word: Word }) {
  const [said, text] = [bare(word.said), bare(word.text)];
  if (word.kind === "right") return <span translate={false}>{said}</span>;
  const told = {
    wrong: `${said} should be ${text}`,
    missing: `${text} is missing`,
    added: `${said} is added`,
  };
  return (
    <span class="slip">
      <span class="sr-only">({told[word.kind]})</span>
      <ins translate={false} aria-hidden="true">
        {text}
      </ins>
      {said ? (
        <del translate={false} aria-hidden="true">
          {said}
        </del>
      ) : (
        <span class="caret" aria-hidden="true" />
      )}
    </span>
  );
}

function Slips({ match }: { match: Match }) {
  return (
    <div class="slips">
      <p class="small muted">
        As it was said: {plural(match.slips, "slip")}, with {match.allowed || "none"} allowed
      </p>
      <p class="proof" dir="ltr">
        {match.words.map((word, index) => (
          <span key={index}>
            <Proof word={word} />{" "}
          </span>
        ))}
      </p>
    </div>
  );
}

function Quotation(props: { text: string; speaker: string; place?: Place | null; label?: string }) {
  return (
    <figure class="quotation">
      {props.label && <p class="small muted">{props.label}</p>}
      <blockquote>
        <Verse text={props.text} />
      </blockquote>
      <figcaption>
        <span class="caps" translate={false}>
          {props.speaker}
        </span>
        {props.place && <PlaceLink place={props.place} />}
        <HearIt what=".quotation" compact />
      </figcaption>
    </figure>
  );
}

export function Passage({ match, place }: { match: Match; place?: Place | null }) {
  return (
    <>
      <Quotation text={match.passage} speaker={match.speaker_name} place={place} />
      {match.slips > 0 && <Slips match={match} />}
    </>
  );
}

export function NextLine({ sequel }: { sequel: Sequel }) {
  return (
    <Quotation
      label="The next line"
      text={sequel.whole ?? sequel.text}
      speaker={sequel.speaker_name}
      place={sequel.place}
    />
  );
}

interface Props {
  ruling: Ruling;
  match: Match | null;
  place?: Place | null;
  sequel?: Sequel | null;
  title?: string;
  children?: ComponentChildren;
}

export function Verdict({ ruling, match, place, sequel, title, children }: Props) {
  // An answer's passage is often the whole of the next line, which need not be shown twice.
  const repeats = sequel && match && sequel.text.startsWith(match.passage);
  return (
    <div class={cx("verdict", ruling.accepted ? "accepted" : "refused")}>
      <div class="ruling">
        <span class="seal">
          <Icon name={ruling.accepted ? "check" : "close"} />
        </span>
        <p>
          <b>
            {title && `${title}: `}
            {ruling.accepted ? "Accepted." : "Refused."}
          </b>{" "}
          {ruling.message} {!ruling.accepted && <RuleLink rule={ruling.rule} />}
        </p>
      </div>
      {match && !repeats && <Passage match={match} place={place} />}
      {!match && place && <PlaceLink place={place} />}
      {sequel && <NextLine sequel={sequel} />}
      {repeats && match.slips > 0 && <Slips match={match} />}
      {children}
    </div>
  );
}
