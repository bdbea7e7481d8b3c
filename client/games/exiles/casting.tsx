// Before the first scene: making a hero, telling a neighbour's Exile, and seeing the other heroes.

import { DraftField, Refusal, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { HeroCard } from "./hero-card";
import { HeroMaker, Premise } from "./hero-maker";
import { Inspire } from "./inspire";
import { offered } from "./move-types";
import { heroAt, playerAt } from "./names";
import { ActOpening } from "./story";

export function ExileWriter({ seat }: { seat: string }) {
  const context = useScreen();
  const draft = useSeatDraft(`exile:${seat}`);
  const { send, error } = useSheetMove();
  const hero = heroAt(context.view, seat);
  if (!hero) return null;
  const pass = (text: string) => send({ move: "exile", hero: seat, text });
  return (
    <div class="hero-maker stack">
      <div class="title-block">
        <p class="caps muted">Your neighbour’s past</p>
        <h3>
          Why was <bdi>{hero.name}</bdi> exiled?
        </h3>
      </div>
      {hero.wants_another && <p class="notice">They have asked you for another.</p>}
      <DraftField
        draft={draft}
        label="Their Exile"
        hideLabel
        multiline
        hint="A sentence is enough. One day another hero may find them a way home from it."
        maxLength={LIMITS.text}
        onSend={pass}
      />
      <Refusal error={error} />
      <div class="row maker-steps">
        <Inspire draft={draft} from={["exiles"]} />
        <button type="button" class="btn primary" onClick={() => draft.send(pass)}>
          {context.aloud && !draft.text ? "Told aloud" : "Pass sentence"}
        </button>
      </div>
      <HeroCard view={context.view} hero={hero} player={playerAt(context, seat)} />
    </div>
  );
}

/** What a seat must make or write before it waits for the others. */
export function useCastingTask() {
  const context = useScreen();
  const due = context.view.offers?.exiles_due[0];
  if (!context.playing) return null;
  if (offered(context.legal, "create"))
    return { label: "Make your hero", form: <HeroMaker key={context.seat} /> };
  return due ? { label: "Write an Exile", form: <ExileWriter key={due} seat={due} /> } : null;
}

/** The same tasks, for a player who arrives once the play has begun. */
export function LateCasting() {
  const { show } = useScreen();
  const task = useCastingTask();
  return (
    <Sheet title={task?.label ?? "All done"} onClose={() => show(null)}>
      {task?.form}
    </Sheet>
  );
}

export function HeroList() {
  const context = useScreen();
  const { view, seat, move } = context;
  const mineFirst = [...view.seats].sort((a, b) => Number(b === seat) - Number(a === seat));
  return (
    <div class="gathering stack">
      {view.title && (
        <p class="play-title display" dir="auto">
          {view.title}
        </p>
      )}
      <ActOpening act={1} />
      {!heroAt(view, seat) && view.phase === "casting" && <Premise />}
      <div class="company">
        {mineFirst.map((each) => {
          const hero = heroAt(view, each);
          const player = playerAt(context, each);
          return hero ? (
            <HeroCard key={each} view={view} hero={hero} player={player}>
              {each === seat && move && offered(context.legal, "ask_another") && (
                <button type="button" class="btn small" onClick={() => move({ move: "ask_another" })}>
                  Ask for another Exile
                </button>
              )}
            </HeroCard>
          ) : (
            <p key={each} class="hero-card unmade direction">
              {player ? <bdi>{player}’s hero</bdi> : "A hero"}&nbsp;is still at sea.
            </p>
          );
        })}
      </div>
      {heroAt(view, seat) && view.phase === "casting" && <Premise />}
    </div>
  );
}
