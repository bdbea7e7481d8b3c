// The rarer things that a player may do, gathered in one sheet.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Choice, capitalised, DraftField, Refusal, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { Inspire } from "./inspire";
import { MoveButton } from "./move-button";
import { entries, offered } from "./moves";
import { heroAt } from "./names";
import { SidePanelSheet } from "./side-panel";
import { TitleSheet, WordedSheet } from "./worded-sheet";

function WayHomeSheet({ heroes }: { heroes: string[] }) {
  const { view, seat } = useScreen();
  const [hero, setHero] = useState(heroes[0] as string);
  const options = heroes.map((each) => ({
    value: each,
    label: heroAt(view, each)?.name,
    hint: heroAt(view, each)?.exile,
  }));
  return (
    <WordedSheet
      title="Find a way home"
      move={{ move: "redeem", rescuer: seat as string, hero }}
      label="How is their Exile undone?"
      button="Put it to the table"
    >
      <p>
        If the table agrees and their player consents, your Divine rises by 1, and they win at the end unless
        they are fallen.
      </p>
      <Choice label="For whom?" cards value={hero} options={options} onChange={setHero} />
    </WordedSheet>
  );
}

const BLANKS = { name: "names", loyalty: "loyalties", legacy: "legacies", token: "tokens" } as const;

function RewriteSheet() {
  const { view, seat, show } = useScreen();
  const hero = heroAt(view, seat);
  const { send, error } = useSheetMove();
  const blanks = Object.keys(BLANKS) as (keyof typeof BLANKS)[];
  const drafts = {
    name: useSeatDraft("rewrite:name"),
    loyalty: useSeatDraft("rewrite:loyalty"),
    legacy: useSeatDraft("rewrite:legacy"),
    token: useSeatDraft("rewrite:token"),
  };
  useEffect(() => {
    for (const blank of blanks)
      drafts[blank].set(hero && (blank !== "name" || hero.named) ? hero[blank] : "");
    return () => {
      for (const blank of blanks) drafts[blank].clear();
    };
  }, []);
  const rewrite = () =>
    send({
      move: "rewrite",
      name: drafts.name.text,
      loyalty: drafts.loyalty.text,
      legacy: drafts.legacy.text,
      token: drafts.token.text,
    });
  return (
    <Sheet title="Correct your sheet" onClose={() => show(null)}>
      <div class="stack">
        {blanks.map((blank) => (
          <DraftField
            key={blank}
            draft={drafts[blank]}
            label={capitalised(blank)}
            maxLength={blank === "name" ? LIMITS.name : LIMITS.phrase}
          >
            <Inspire draft={drafts[blank]} from={[BLANKS[blank]]} compact />
          </DraftField>
        ))}
        <Refusal error={error} />
        <button type="button" class="btn primary" onClick={rewrite}>
          Correct it
        </button>
      </div>
    </Sheet>
  );
}

function Action({ meaning, children }: { meaning: string; children: ComponentChildren }) {
  return (
    <div class="more-action">
      {children}
      <p class="small direction">{meaning}</p>
    </div>
  );
}

function MoreActionsSheet() {
  const context = useScreen();
  const { view, seat, show, legal } = context;
  const { send, error } = useSheetMove();
  const onStage = view.stage.some((role) => role.seat === seat);
  const lost = entries(legal, "redeem").find(({ rescuer }) => rescuer === seat)?.hero;
  const name = heroAt(view, seat)?.name;
  const action = (label: string, meaning: string, sheet: ComponentChildren, className = "btn") => (
    <Action meaning={meaning}>
      <button type="button" class={className} onClick={() => show(sheet)}>
        {label}
      </button>
    </Action>
  );
  return (
    <Sheet title="You may also…" onClose={() => show(null)}>
      <div class="stack tight">
        {onStage && (
          <Action meaning="Leave the stage to the others.">
            <MoveButton name="exit" onClick={() => send({ move: "exit" })}>
              Exit
            </MoveButton>
          </Action>
        )}
        {(onStage || offered(context.legal, "close")) && (
          <Action meaning="Bring the curtain down on everyone.">
            <MoveButton name="close" onClick={() => send({ move: "close" })}>
              Close the scene
            </MoveButton>
          </Action>
        )}
        {Array.isArray(lost) &&
          action(
            "Find a hero a way home",
            "Undo their Exile, and your Divine rises.",
            <WayHomeSheet heroes={lost} />,
          )}
        {view.oath_count > 0 &&
          !view.curtain &&
          action("Confess or accuse", "Was an oath false, or broken?", <SidePanelSheet tab="Oaths" />)}
        {action(
          view.title ? "Rename the play" : "Name the play",
          "For the title page of your script.",
          <TitleSheet />,
        )}
        {offered(context.legal, "rewrite") &&
          action("Correct your sheet", "Reword your name or your three answers.", <RewriteSheet />)}
        {offered(context.legal, "die") &&
          action(
            "Let your hero die",
            "Only you can choose it. The dead may still win.",
            <WordedSheet
              title="A death"
              move={{ move: "die" }}
              label="How does it happen?"
              button={`Let ${name} die`}
            >
              <p>
                Only you can choose this. Your hero’s Divine is fixed for ever, and they may still win. You
                play on as other characters.
              </p>
            </WordedSheet>,
            "btn danger",
          )}
        <Refusal error={error} />
      </div>
    </Sheet>
  );
}

export function MoreButton() {
  const { show } = useScreen();
  return (
    <button type="button" class="btn more" onClick={() => show(<MoreActionsSheet />)}>
      More
    </button>
  );
}
