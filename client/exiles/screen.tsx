import type { ComponentChild } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ExilesView } from "../api.gen";
import { cx, Icon, toast, useMedia } from "../kit";
import type { ScreenProps } from "../kit/game";
import { useAnnouncements, useFollowing, useKeptFocus } from "./attention";
import { Boards } from "./boards";
import { Book, BookSheet } from "./book";
import { useBookmark } from "./bookmark";
import { Company, useCastingTask } from "./casting";
import { Dock } from "./dock";
import { CurtainCall } from "./ending";
import { type House, HouseContext, numeral, useHouse } from "./house";
import { XCard } from "./safety";
import { Script } from "./script";

function heading({ phase, begun, act, scene }: ExilesView) {
  if (phase === "over") return "The curtain call";
  if (phase === "crowning") return "The crowning";
  if (!begun) return "The prologue";
  return (
    <>
      Act {numeral(act)}
      {scene !== null && <span class="count"> · Scene {scene}</span>}
    </>
  );
}

function Theatre({ roomy }: { roomy: boolean }) {
  const house = useHouse();
  const { view, live, playing, paused, show } = house;
  const bookmark = useBookmark(house);
  const task = useCastingTask();
  const errand = `${view.seat}:${task?.label}`;
  const backstage = !view.begun && !paused;
  return (
    <div class="theatre">
      <section class="proscenium on-cloth" aria-label="The stage">
        <div class="valance">
          <h2>{heading(view)}</h2>
          {!roomy && (
            <button type="button" class="btn quiet small" onClick={() => show(<BookSheet />)}>
              <Icon name="book" />
              Book
            </button>
          )}
          {live && playing && <XCard live={live} />}
        </div>
        <Boards />
      </section>
      {backstage ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section class="tiring-house" aria-label="The company" tabIndex={0} key={errand}>
          {task?.form ?? <Company />}
        </section>
      ) : (
        <Script bookmark={bookmark}>
          <CurtainCall />
        </Script>
      )}
      <Dock busy={backstage && task !== null} />
    </div>
  );
}

export function Screen(props: ScreenProps<ExilesView>) {
  const { position, seat, move, live } = props;
  const [sheet, show] = useState<ComponentChild>(null);
  const house: House = {
    ...props,
    view: position.view,
    move:
      move &&
      ((...made) => {
        live?.typing(false);
        return move(...made);
      }),
    playing: seat !== null && move !== undefined,
    aloud: live?.table.settings.meeting === "room",
    paused: live?.table.paused ?? false,
    show,
  };
  const root = useRef<HTMLDivElement>(null);
  const roomy = useMedia("(min-width: 60rem)") && position.view.begun;
  useAnnouncements(house);
  useFollowing(house);
  useKeptFocus(root);
  useEffect(() => show(null), [house.paused, seat]);
  const { conflict, prompt } = position.view;
  useEffect(() => {
    // A sheet hides the prompter's corner.
    if (sheet && house.playing && conflict?.asked === seat) toast(prompt);
  }, [conflict?.asked, conflict?.step]);
  return (
    <HouseContext.Provider value={house}>
      <div
        class={cx("exiles", "playhouse", !house.playing && "audience", house.paused && "paused")}
        ref={root}
      >
        <Theatre roomy={roomy} />
        {roomy && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          <section class="prompt-book" aria-label="The prompt-book" tabIndex={0}>
            <Book />
          </section>
        )}
        {sheet}
      </div>
    </HouseContext.Provider>
  );
}
