import { useState } from "preact/hooks";
import type { CardView } from "../../api.gen";
import {
  announce,
  api,
  Choice,
  capitalised,
  cx,
  Headpiece,
  Icon,
  IconButton,
  plural,
  Refusal,
  url,
  useLoad,
  useStored,
  useTask,
  Waiting,
} from "../../kit";
import { PART_OPTIONS, PARTS, type Part, placeUrl } from "../lines";
import type { Kind, Placed, Selection } from "./address";
import { OPENING } from "./bad-link";
import { PassageOverview } from "./passage";
import { ProgressFile } from "./progress-file";
import { inTime, STAGES, standing } from "./words";

const dueAmong = (cards: CardView[]) => cards.filter((card) => card.due_in === 0).length;

/** A pip fills by quarters as its line's words fade. */
const Pip = ({ card }: { card: CardView }) => (
  <span class="pip" style={{ "--known": card.by_heart ? 1 : STAGES.indexOf(card.stage) / 4 }} />
);

interface Decking {
  part: Part;
  kind: Kind;
  cards: CardView[];
  start: () => void;
  reload: () => void;
}

function Deck({ part, kind, cards, start, reload }: Decking) {
  const task = useTask();
  const name = capitalised(part);
  const due = dueAmong(cards);
  const add = () => api.post("/api/rehearsal/dozens", { body: { character: part, kind } });
  const more = async () => {
    await add();
    announce("Added more to learn.");
    reload();
  };
  return (
    <section class="deck panel">
      <h2>{kind === "line" ? `${name}’s lines` : `${name}’s answers`}</h2>
      <p class="muted">
        {kind === "line"
          ? "Recite one of these to make a trade."
          : "The others will try their best lines on you. Say what follows, and the trade is off."}
      </p>
      <div class="pips" aria-hidden="true">
        {cards.length
          ? cards.map((card) => <Pip key={card.id} card={card} />)
          : Array.from({ length: 12 }, (_, at) => <span key={at} class="pip unbegun" />)}
      </div>
      {cards.length > 0 && (
        <p class="small">
          <b>
            {cards.filter((card) => card.by_heart).length} of {cards.length} by heart.
          </b>{" "}
          {due
            ? `${due} to rehearse now.`
            : `The next is due ${inTime(Math.min(...cards.map((c) => c.due_in)))}.`}
        </p>
      )}
      <div class="row">
        {cards.length ? (
          <>
            <button type="button" class={cx("btn", due && "primary")} onClick={start}>
              Rehearse {kind === "line" ? "lines" : "answers"}
            </button>
            <button type="button" class="btn quiet" onClick={() => task.run(more)}>
              <Icon name="plus" />A dozen more
            </button>
          </>
        ) : (
          <button type="button" class="btn primary" onClick={async () => (await task.run(add)) && start()}>
            Learn a dozen {kind === "line" ? "lines" : "answers"}
          </button>
        )}
      </div>
      <Refusal error={task.error} />
    </section>
  );
}

function CardList({ title, cards, reload }: { title: string; cards: CardView[]; reload: () => void }) {
  const task = useTask();
  if (!cards.length) return null;
  const drop = async (card: CardView) => {
    await api.delete("/api/rehearsal/cards/{card}", { path: { card: card.id } });
    announce(`Dropped: ${card.words.text}`);
    reload();
  };
  return (
    <details class="card-list">
      <summary>
        {title} ({cards.length})
      </summary>
      <Refusal error={task.error} />
      <ul class="bare-list">
        {cards.map((card) => (
          <li key={card.id}>
            <Pip card={card} />
            <a href={placeUrl(card.place)}>
              {card.kind === "sequel" && (
                <span class="muted" translate={false}>
                  {card.cue?.text}{" "}
                </span>
              )}
              <span translate={false}>{card.words.text} </span>
              <span class="small direction">{standing(card)}</span>
            </a>
            <IconButton
              icon="trash"
              label={`Drop “${card.words.text}”`}
              onClick={() =>
                (card.stage === "whole" || confirm("Drop this line, and your progress with it?")) &&
                task.run(() => drop(card))
              }
            />
          </li>
        ))}
      </ul>
    </details>
  );
}

/** The part that has most cards, unless the one preferred has some. */
function partToShow(cards: CardView[], preferred: Part): Part {
  const count = (part: Part) => cards.filter((card) => card.parts.includes(part)).length;
  return count(preferred)
    ? preferred
    : PARTS.reduce((most, one) => (count(one) > count(most) ? one : most), preferred);
}

const WAYS = [
  { value: false, label: "Lines for a game" },
  { value: true, label: "A passage or part" },
];

export function Overview({ spot, visit }: Placed) {
  const { data: cards, error, reload } = useLoad("/api/rehearsal/cards");
  const [last, remember] = useStored<Part>("rehearse:part", "ariel");
  const [lastSelection, rememberSelection] = useStored<Selection>("rehearse:selection", OPENING);
  const [loads, setLoads] = useState(0);
  const part = spot.part ?? partToShow(cards ?? [], last);
  const name = capitalised(part);
  const held = (kind: Kind) =>
    (cards ?? []).filter((card) => card.kind === kind && card.parts.includes(part));
  const due = dueAmong(cards ?? []);
  const choose = (part: Part) => {
    remember(part);
    visit({ part });
  };
  const loaded = () => {
    // With no part in the address, one that has cards is shown.
    remember(part);
    visit({ selection: spot.selection });
    setLoads(loads + 1);
    reload();
  };
  return (
    <div class={cx("rehearsal overview stack", !spot.selection && `part-${part}`)}>
      <header class="title-block">
        <Headpiece />
        <h1>Rehearse</h1>
        <p class="lede">
          {spot.selection
            ? "Learn what it means, what comes next, and how to say it."
            : "Say a line while its words fade. It comes back just before you would forget it."}
        </p>
        {due > 0 && (
          <button type="button" class="btn primary big" onClick={() => visit({ drill: "all" })}>
            Rehearse all that is due
          </button>
        )}
        {due > 0 && <p class="small muted">{plural(due, "line is", "lines are")} waiting.</p>}
      </header>
      <Choice
        label="What will you learn?"
        value={!!spot.selection}
        options={WAYS}
        onChange={(passage) => visit(passage ? { selection: lastSelection } : {})}
      />
      {spot.selection ? (
        <PassageOverview key={loads} spot={spot} visit={visit} onFound={rememberSelection} />
      ) : (
        <div class="four-parts">
          <Choice label="Whom will you play?" value={part} options={PART_OPTIONS} onChange={choose} />
        </div>
      )}
      {error && (
        <>
          <Refusal error={error} />
          <button type="button" class="btn" onClick={reload}>
            Try again
          </button>
        </>
      )}
      {!cards && !error && !spot.selection && <Waiting>Finding your lines…</Waiting>}
      {cards && !spot.selection && (
        <>
          <div class="grid">
            {(["line", "sequel"] as const).map((kind) => (
              <Deck
                key={`${part} ${kind}`}
                {...{ part, kind, reload }}
                cards={held(kind)}
                start={() => visit({ part, drill: kind })}
              />
            ))}
          </div>
          <div>
            <CardList title={`${name}’s lines`} cards={held("line")} reload={reload} />
            <CardList title={`${name}’s answers`} cards={held("sequel")} reload={reload} />
            <CardList
              title="Other lines and answers"
              cards={cards.filter((c) => !c.parts.length)}
              reload={reload}
            />
          </div>
          <p class="muted">
            To add a line of your own choosing, tap it in <a href={url("play")}>the play</a>. One that you
            miss in a game can be added there and then.
          </p>
        </>
      )}
      {cards && <ProgressFile anything={cards.length > 0 || !!spot.selection} reload={loaded} />}
    </div>
  );
}
