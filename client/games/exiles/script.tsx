// The script so far, scrolled to its end unless the reader has scrolled up.

import { type ComponentChildren, Fragment } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ScriptLine } from "../../api.gen";
import { cx, Icon, plural } from "../../kit";
import type { Bookmark } from "./bookmark";
import { useRewordable } from "./bots";
import { useScreen } from "./context";
import { LineSheet } from "./line-sheets";
import { useScript } from "./script-paging";
import { ActOpening, Idea, LastWords } from "./story";
import { StrikeLine, StrikeQuotes, useSheetAt } from "./strike";

const WEIGHTY = ["price", "forsworn", "grace", "death"];

const TACKS = {
  ask: "asking",
  plead: "pleading",
  threaten: "threatening",
  flatter: "flattering",
  confide: "in confidence",
  jest: "in jest",
};

export const manner = ({ kind, to, tack }: ScriptLine) =>
  kind === "aside" ? "aside" : [to && `to ${to}`, tack && TACKS[tack]].filter(Boolean).join(", ");

function Words({ line }: { line: ScriptLine }) {
  if (line.struck) return <p class="struck">Words struck out</p>;
  if (!line.text) return null;
  if (!line.speaker) {
    return (
      <p class="told" dir="auto">
        {line.text}
      </p>
    );
  }
  return (
    <div class="speech">
      <p class="speaker">
        <bdi class="caps">{line.speaker}</bdi> {manner(line) && <i>{manner(line)}</i>}
      </p>
      <p class="words">
        {line.text.split("\n").map((verse, place) => (
          <span key={place} dir="auto">
            {verse}{" "}
          </span>
        ))}
      </p>
    </div>
  );
}

function Tools({ line }: { line: ScriptLine }) {
  const { playing, paused, seat, show, move } = useScreen();
  const rewordable = useRewordable()(line);
  const words = (line.text || line.want || line.note).slice(0, 40);
  if (!playing) return null;
  if (paused && line.strikable) return <StrikeLine line={line} />;
  const own = line.amender === seat;
  const objects = line.objectors.includes(seat ?? "");
  if (!paused && rewordable && !objects) {
    return (
      <button
        type="button"
        class="btn quiet icon margin-mark"
        title="Ask for another line"
        aria-label={`Ask for other words than: ${words}`}
        onClick={() => move?.({ move: "reword", line: line.id })}
      >
        <Icon name="undo" />
      </button>
    );
  }
  if (paused || !(own || objects)) return null;
  return (
    <button
      type="button"
      class="btn quiet icon margin-mark"
      title={own ? "Correct" : "Object"}
      aria-label={`${own ? "Correct" : "Object to"}: ${words}`}
      onClick={() => show(<LineSheet line={line} />)}
    >
      {own ? <Icon name="quill" /> : "†"}
    </button>
  );
}

/** The same speaker goes on to the same hearer, so the heading is not shown again. */
const continues = (before: ScriptLine | undefined, line: ScriptLine) =>
  before?.kind === "speech" &&
  line.kind === "speech" &&
  !before.struck &&
  before.speaker === line.speaker &&
  manner(before) === manner(line);

function Line({ line, continuing }: { line: ScriptLine; continuing: boolean }) {
  const note = line.note && <p class="note">{line.note}</p>;
  const noteFirst = line.kind === "challenge" || line.kind === "book" || line.kind === "loss";
  const sheet = useSheetAt(line);
  const { seat } = useScreen();
  return (
    <li
      class={cx(
        "line",
        `is-${line.kind}`,
        WEIGHTY.includes(line.kind) && "weighty",
        continuing && "continuing",
        line.seat === seat && "own",
      )}
    >
      <div>
        {line.kind === "scene" && <h3>Scene {line.scene}</h3>}
        {noteFirst && note}
        {line.want && (
          <p class="told">
            At stake: <bdi>{line.want}</bdi>
          </p>
        )}
        <Words line={line} />
        {!noteFirst && note}
        {line.news.map((fact) => (
          <p key={fact} class="now-true">
            <b>Now true:</b> {fact}
          </p>
        ))}
        <StrikeQuotes quotes={[...sheet, ...line.quotes]} />
      </div>
      {sheet.length === 0 && <Tools line={line} />}
    </li>
  );
}

const NEAR = 80;
/** What may not fit a phone: a new Chorus, the bots' last speech before they wait, and the ending. */
const READ_FROM_THE_TOP = ".leaf > .act-opening, .awaiting > .line:last-child, .is-crown, .is-epilogue.own";

/** `children` follow the last line. */
export function Script({ bookmark, children }: { bookmark: Bookmark; children?: ComponentChildren }) {
  const context = useScreen();
  const { view } = context;
  const { lines, earlier, readBack } = useScript(context);
  const { seen, forget } = bookmark;
  const box = useRef<HTMLElement>(null);
  const following = useRef(true);
  const [behind, setBehind] = useState(false);
  const placed = useRef({ first: 0, height: 0, top: 0 });
  const missed = seen === null ? [] : lines.filter((line) => line.id > seen);
  const reached = seen !== null && (!earlier || (lines[0]?.id ?? 0) <= seen + 1);

  const follow = () => {
    const element = box.current;
    if (!element || !following.current) return;
    const start = [...element.querySelectorAll<HTMLElement>(READ_FROM_THE_TOP)].at(-1);
    element.scrollTop = start ? Math.max(element.scrollTop, start.offsetTop - 8) : element.scrollHeight;
    placed.current.top = element.scrollTop;
  };
  const catchUp = () => {
    following.current = true;
    setBehind(false);
    follow();
  };
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const first = lines[0]?.id ?? 0;
    if (first < placed.current.first) element.scrollTop += element.scrollHeight - placed.current.height;
    placed.current = { first, height: element.scrollHeight, top: element.scrollTop };
    follow();
  });
  useEffect(() => {
    const watcher = new ResizeObserver(follow);
    for (const element of [box.current, box.current?.firstElementChild]) element && watcher.observe(element);
    return () => watcher.disconnect();
  }, []);

  useEffect(() => {
    if (seen !== null && !reached) readBack(seen + 1);
    const mark = reached && box.current?.querySelector<HTMLElement>(".since");
    if (!mark || !box.current) return;
    following.current = false;
    box.current.scrollTop = mark.offsetTop - 8;
    measure(true);
  }, [seen, reached]);

  // A player who moves has caught up.
  const last = lines.at(-1);
  const arrival = useRef(last?.id);
  useEffect(() => {
    if (last?.id === arrival.current || (last?.seat !== context.seat && !context.record)) return;
    forget();
    catchUp();
  }, [last?.id]);

  function measure(deliberate = false) {
    const element = box.current as HTMLElement;
    const moved = Math.abs(element.scrollTop - placed.current.top) > 1;
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR;
    if (!moved && !deliberate) return;
    const turnedBack = element.scrollTop < placed.current.top || deliberate;
    following.current = !view.curtain && (atEnd || (following.current && !turnedBack));
    placed.current.top = element.scrollTop;
    setBehind(!following.current && !view.curtain);
  }

  return (
    <div class="script-frame">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="script" aria-label="The script" tabIndex={0} ref={box} onScroll={() => measure()}>
        <div class="leaf">
          {earlier ? (
            <button type="button" class="btn small earlier" onClick={() => readBack()}>
              Earlier in the play
            </button>
          ) : (
            view.title && (
              <p class="play-title display" dir="auto">
                {view.title}
              </p>
            )
          )}
          <ol class={cx("bare-list", (view.replies.length > 0 || view.scene_done) && "awaiting")}>
            {lines.map((line, place) => (
              <Fragment key={line.id}>
                {reached && line === missed[0] && (
                  <li class="since">
                    <b>Since you left</b>
                    <span>
                      {plural(missed.length, "line")} to read.{" "}
                      {context.seat && view.awaited.includes(context.seat) && "The play is waiting for you."}
                    </span>
                  </li>
                )}
                {line.kind === "scene" && line.scene === 1 && (
                  <li>
                    <ActOpening act={line.act} />
                  </li>
                )}
                {(line.note || line.text || line.struck || line.news.length > 0) && (
                  <Line line={line} continuing={continues(lines[place - 1], line)} />
                )}
                {line.kind === "crown" && view.story.last_words && (
                  <li>
                    <LastWords />
                  </li>
                )}
              </Fragment>
            ))}
          </ol>
          {view.phase === "play" && view.scenes === 0 && <ActOpening act={view.act} />}
          <Idea />
          {children}
        </div>
      </section>
      {behind && (
        <button type="button" class="btn small catch-up" onClick={catchUp}>
          To the latest line
        </button>
      )}
    </div>
  );
}
