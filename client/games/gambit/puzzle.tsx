import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { PuzzleShown } from "../../api.gen";
import { announce, cx, Icon, IconButton, url } from "../../kit";
import { Board } from "./board";
import { instruction } from "./hint";
import { nameOf } from "./names";
import { usePuzzle } from "./puzzle-play";
import "../../table/guide/guide.css";
import "./puzzle.css";

function task({ seat, frame: { view } }: PuzzleShown): string {
  const goal = view.players.find((player) => player.seat === seat)?.goal.toLowerCase();
  const harmless = view.players.find(({ banned }) => banned === seat)?.seat ?? seat;
  return `Find the one card that leaves you with ${goal} when the tricks end, against any defence. Whoever takes a trick may force a trade, but ${nameOf(harmless)} may not ask you.`;
}

export function Puzzle({ puzzle }: { puzzle: PuzzleShown }) {
  const { frame, legal, cut, hint, move, begun, choosing, verdict, ...play } = usePuzzle(puzzle);
  const top = useRef<HTMLDivElement>(null);
  const wrong = verdict?.right === false;
  const solved = verdict?.solved;
  const [heading, words] = hint
    ? ["", instruction(hint)]
    : wrong
      ? ["That loses.", verdict.reason?.replace(/Trick /g, "Trick\u00a0")]
      : solved
        ? ["Solved.", verdict.reason]
        : begun
          ? ["Right so far.", "Keep on to the last trick and its trade."]
          : [`You are ${nameOf(puzzle.seat)}.`, task(puzzle)];

  // Toasts hang from --bar, and must not cover the prompt.
  useLayoutEffect(() => {
    document.documentElement.style.setProperty("--bar", `${top.current?.offsetHeight}px`);
  });
  useEffect(() => {
    announce(`${heading} ${words}`);
    top.current?.querySelector<HTMLElement>(".btn.primary")?.focus();
  }, [heading, words]);

  return (
    <div class="guide puzzle">
      <div class="guide-top" ref={top}>
        <div class="guide-bar">
          <a class="btn quiet icon" href={url()} aria-label="Leave the puzzles" title="Leave the puzzles">
            <Icon name="close" />
          </a>
          <h1>
            Puzzle {puzzle.number} <span class="muted">of {puzzle.of}</span>
          </h1>
          <button
            type="button"
            class="btn quiet small"
            aria-disabled={!choosing}
            onClick={choosing ? play.showMe : undefined}
          >
            Show me
          </button>
          <IconButton
            icon="first"
            label="Start again"
            title="Start again"
            aria-disabled={!begun}
            onClick={play.restart}
          />
        </div>
        <section class={cx("guide-prompt", wrong && "wrong", solved && "solved")} aria-label="The puzzle">
          <p key={words}>
            <b>{heading}</b> {words}
          </p>
          {wrong && (
            <div class="guide-onward">
              <IconButton
                icon="back"
                label="Back a move"
                data-repeat
                aria-disabled={!play.back}
                onClick={play.back}
              />
              <IconButton
                icon="next"
                label="On a move"
                data-repeat
                aria-disabled={!play.on}
                onClick={play.on}
              />
              <button type="button" class="btn primary" onClick={play.retry}>
                Try again
              </button>
            </div>
          )}
          {solved && (
            <a class="btn primary" href={url("puzzles")}>
              Next puzzle
            </a>
          )}
        </section>
      </div>
      <div class="guide-screen">
        <Board
          key={cut}
          view={legal.length ? frame.view : { ...frame.view, bar: null }}
          legal={legal}
          hands={frame.hands}
          names={{ [puzzle.seat]: "you" }}
          suggest={hint}
          move={move}
        />
      </div>
    </div>
  );
}
