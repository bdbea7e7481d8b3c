import { useEffect, useRef } from "preact/hooks";
import type { ExilesMove, ExilesView } from "../../api.gen";
import { url, useDraft } from "../../kit";
import type { Position, SendMove } from "../../kit/game";
import { Guide, type Spots } from "../../table/guide/guide";
import type { Pace, Shown } from "../../table/guide/use-guide";
import { type Context, ownKey } from "./context";
import exiles from "./index";
import "./styles/guide.css";

const SPOTS: Spots = {
  boards: ".board",
  composer: ".composer .field-line > .btn",
  choices: ".action-bar .choices",
  conflict: ".composer .move-buttons > button:nth-of-type(1)",
  oath: ".composer .move-buttons > button:nth-of-type(2)",
};

const pace: Pace = (_, last) => (last ? 0 : 1100);

/** Puts words in the field for a move, so that nobody has to type, and takes them away afterwards. */
function Suggestion({
  seat,
  move,
  text,
  moves,
}: {
  seat: string;
  move: string;
  text: string;
  moves: number;
}) {
  const draft = useDraft(ownKey({ seat } as Context, move));
  // An aside or a direction may use the words up while the guide still asks for them.
  const filledAt = useRef<number>(undefined);
  useEffect(() => {
    if (draft.text || filledAt.current === moves) return;
    filledAt.current = moves;
    draft.set(text);
  }, [draft.text, moves]);
  useEffect(() => draft.clear, []);
  return null;
}

function Scene({ shown: { step, frame, settled, cut }, move }: { shown: Shown; move: SendMove }) {
  const { seat, suggest } = step;
  const position = frame.position as Position<ExilesView, ExilesMove>;
  return (
    <>
      <exiles.Screen key={cut} position={position} seat={seat} seats={[]} move={move} />
      {settled && suggest && (
        <Suggestion
          key={step.prompt}
          seat={seat}
          move={String(suggest.move)}
          text={String(suggest.text)}
          moves={position.view.moves}
        />
      )}
    </>
  );
}

const onward = (
  <>
    <a class="btn primary" href={url("exiles/alone")}>
      Try it alone
    </a>
    <a class="btn" href={url("new/exiles")}>
      Start a table
    </a>
  </>
);

export const ExilesGuide = () => (
  <Guide
    game="exiles"
    title="Learn Exiles"
    pace={pace}
    spots={SPOTS}
    meanwhile="The play goes on…"
    onward={onward}
  >
    {(shown, move) => <Scene shown={shown} move={move} />}
  </Guide>
);
