import { type ComponentChild, isValidElement } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ExilesMove, ExilesView } from "../../api.gen";
import { cx, Icon, toast, useMedia } from "../../kit";
import type { ScreenProps } from "../../kit/game";
import { ActionBar } from "./action-bar";
import { useAnnouncements, useFollowing, useKeptFocus } from "./announcements";
import { Board } from "./board";
import { useBookmark } from "./bookmark";
import { HeroList, useCastingTask } from "./casting";
import { type Context, leadsBots, ScreenContext, useScreen } from "./context";
import { useEditsDroppedOnStrike } from "./edit-draft";
import { CurtainCall } from "./ending";
import { useHolding } from "./holding";
import { LineSheet } from "./line-sheets";
import { numeral } from "./names";
import { XCard } from "./safety";
import { Script } from "./script";
import { SidePanel, SidePanelSheet } from "./side-panel";
import { StrikeSheet } from "./strike";
import { Timekeeper } from "./timekeeper";

const SHARED_SCREEN = new URLSearchParams(location.search).has("screen");

const QUOTING: unknown[] = [LineSheet, StrikeSheet];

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

function MainColumn({ roomy }: { roomy: boolean }) {
  const context = useScreen();
  const { view, live, playing, paused, show } = context;
  const bookmark = useBookmark(context);
  const task = useCastingTask();
  const taskKey = `${view.seat}:${task?.label}`;
  const settingUp = !view.begun && !paused;
  return (
    <div class="main-column">
      <section class="stage-frame on-cloth" aria-label="The stage">
        <div class="stage-head">
          <h2>{heading(view)}</h2>
          {live && SHARED_SCREEN && <Timekeeper />}
          {!roomy && (
            <button type="button" class="btn quiet small" onClick={() => show(<SidePanelSheet />)}>
              <Icon name="book" />
              Book
            </button>
          )}
          {live && playing && <XCard live={live} />}
        </div>
        <Board />
      </section>
      {settingUp ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <section class="setup" aria-label="The company" tabIndex={0} key={taskKey}>
          {task?.form ?? <HeroList />}
        </section>
      ) : (
        <Script bookmark={bookmark}>
          <CurtainCall />
        </Script>
      )}
      <ActionBar busy={settingUp && task !== null} />
    </div>
  );
}

export function Screen(props: ScreenProps<ExilesView, ExilesMove>) {
  const { position, seat, move, live } = props;
  const [sheet, show] = useState<ComponentChild>(null);
  const context: Context = {
    ...props,
    view: position.view,
    legal: position.legal,
    move:
      move &&
      (async (...made) => {
        const sent = await move(...made);
        // Only now, or a bot that has been waiting would get in first. A lone person's page keeps its own watch.
        if (!leadsBots(context)) live?.typing(false);
        return sent;
      }),
    playing: seat !== null && move !== undefined,
    aloud: live?.table.settings.meeting === "room",
    paused: live?.table.paused ?? false,
    alone: Boolean(
      live?.table.seats.every(
        ({ id, name, bot, away }) => !name || bot || away || live.table.held.includes(id),
      ),
    ),
    show,
  };
  const root = useRef<HTMLDivElement>(null);
  const roomy = useMedia("(min-width: 60rem)") && position.view.begun;
  useAnnouncements(context);
  useEditsDroppedOnStrike(context);
  useFollowing(context);
  useHolding(context, root);
  useKeptFocus(root);
  useEffect(() => show(null), [context.paused, seat]);
  // A sheet may quote words that a strike has just erased.
  const quoting = isValidElement(sheet) && QUOTING.includes(sheet.type);
  useLayoutEffect(() => {
    if (quoting) show(null);
  }, [live?.table.revision]);
  const { conflict, prompt } = position.view;
  useEffect(() => {
    // A sheet hides the action bar.
    if (sheet && context.playing && conflict?.asked === seat) toast(prompt);
  }, [conflict?.asked, conflict?.step]);
  return (
    <ScreenContext.Provider value={context}>
      <div
        class={cx("exiles", "game-screen", !context.playing && "audience", context.paused && "paused")}
        ref={root}
      >
        <MainColumn roomy={roomy} />
        {roomy && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
          <section class="side-panel" aria-label="The prompt-book" tabIndex={0}>
            <SidePanel />
          </section>
        )}
        {sheet}
      </div>
    </ScreenContext.Provider>
  );
}
