// The rarer things that a player may do, gathered in one sheet.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Choice, Refusal, Sheet } from "../../kit";
import { BlanksSheet } from "./blanks";
import { useDeciding, useScreen, useSheetMove } from "./context";
import { MoveButton } from "./move-button";
import { entries, offered } from "./move-types";
import { heroAt } from "./names";
import { OathSheet } from "./oaths";
import { RewriteSheet } from "./rewrite";
import { SidePanelSheet } from "./side-panel";
import { useClosing } from "./telling";
import { TitleSheet, WordedSheet } from "./worded-sheet";

function WayHomeSheet({ heroes }: { heroes: string[] }) {
  const { view, seat } = useScreen();
  const deciding = useDeciding("Bring them home");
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
      button={deciding}
    >
      <p>
        If the table agrees and their player consents, your Divine rises by 1, and they win at the end unless
        they are fallen.
      </p>
      <Choice label="For whom?" cards value={hero} options={options} onChange={setHero} />
    </WordedSheet>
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
  const { view, seat, show, legal, live } = context;
  const { send, error } = useSheetMove();
  const close = useClosing(() => send({ move: "close" }));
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
            <MoveButton name="close" onClick={close}>
              Close the scene
            </MoveButton>
          </Action>
        )}
        {heroAt(view, seat) && view.stage.some((role) => role.seat === seat && role.hero) && (
          <Action meaning="Those with less Divine must believe you.">
            <MoveButton name="swear" onClick={() => show(<OathSheet />)}>
              Swear an oath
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
        {context.live &&
          view.begun &&
          action("Fill in the blanks", "Write down what was said aloud or skipped.", <BlanksSheet />)}
        {offered(context.legal, "rewrite") &&
          action("Correct your sheet", "Reword your name or your three answers.", <RewriteSheet />)}
        {live && !view.curtain && live.table.seats.some(({ id, name }) => id !== seat && name) && (
          <Action meaning="Step away. It will choose to pay no price of yours, and make no promise.">
            <button
              type="button"
              class="btn"
              onClick={() => live.act({ do: "away", stand_in: true }).then((done) => done && show(null))}
            >
              Let a bot stand in
            </button>
          </Action>
        )}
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
