// The reference panel, which players see as the prompt-book: hero sheets, the oaths, the cast and what the act still needs.

import { useState } from "preact/hooks";
import { Choice, Icon, listed, Sheet, url } from "../../kit";
import { Cast } from "./cast";
import { useScreen } from "./context";
import { Downloads } from "./downloads";
import { Facts } from "./facts";
import { HeroCard } from "./hero-card";
import { numeral, playerAt } from "./names";
import { Oaths } from "./oaths";
import { Boundaries } from "./safety";
import { Story } from "./story";
import { StrikeQuotes } from "./strike";

function Heroes() {
  const context = useScreen();
  const { view, seat } = context;
  const ranks = [...view.heroes, ...view.stage.filter((role) => !role.hero)];
  const scores = [...new Set(ranks.map(({ divine }) => divine))].sort((a, b) => b - a);
  if (!view.heroes.length) return <p class="direction">No hero has come ashore yet.</p>;
  return (
    <div class="stack">
      <div class="stack tight">
        <h3>The order of Divine</h3>
        <ol class="divine-order bare-list">
          {scores.map((score) => (
            <li key={score}>
              <span class="score">{score}</span>
              {listed(ranks.filter(({ divine }) => divine === score).map(({ name }) => name))}
            </li>
          ))}
        </ol>
        <p class="small muted">Nobody may say that a hero above them did something shameful.</p>
      </div>
      {[...view.heroes]
        .sort((a, b) => Number(b.seat === seat) - Number(a.seat === seat))
        .map((hero) => (
          <HeroCard key={hero.seat} view={view} hero={hero} player={playerAt(context, hero.seat)}>
            <StrikeQuotes quotes={hero.quotes} />
          </HeroCard>
        ))}
    </div>
  );
}

function Needs() {
  const { view } = useScreen();
  if (!view.needs.length) return null;
  return (
    <div class="stack tight">
      <h3>What Act {numeral(view.act)} needs</h3>
      <ul class="needs bare-list">
        {view.needs.map(({ text, met }) => (
          <li key={text} class={met ? "met" : undefined}>
            <span class="tick">{met && <Icon name="check" />}</span>
            {text}
            <span class="sr-only">{met ? ": done" : ": still needed"}</span>
          </li>
        ))}
      </ul>
      {view.warning && <p class="notice">{view.warning}</p>}
      {view.waivers.length > 0 && <p class="small muted">Waived for one move: {listed(view.waivers)}.</p>}
    </div>
  );
}

function Act() {
  const { live } = useScreen();
  return (
    <div class="stack loose">
      <Story />
      <Needs />
      {live && (
        <>
          <div class="stack tight">
            <h3>Lines and veils</h3>
            <Boundaries live={live} />
          </div>
          {live.table.seat && (
            <a class="btn" href={url(`t/${live.id}?screen`)} target="_blank" rel="noopener">
              <Icon name="eye" />
              Open the stage for a shared screen
            </a>
          )}
        </>
      )}
    </div>
  );
}

const TABS = { Facts, Heroes, Oaths, Cast, Act, Script: Downloads };
type Tab = keyof typeof TABS;

export function SidePanel({ tab: first }: { tab?: Tab }) {
  const { facts, remembered } = useScreen().view.story;
  const tabs = (Object.keys(TABS) as Tab[]).slice(facts.length + remembered.length ? 0 : 1);
  const [chosen, setTab] = useState(first);
  const tab = tabs.find((each) => each === chosen) ?? (facts.length ? "Facts" : "Heroes");
  const Page = TABS[tab];
  return (
    <div class="book stack">
      <Choice
        label={<span class="sr-only">Part of the prompt-book</span>}
        value={tab}
        options={tabs.map((value) => ({ value, label: value }))}
        onChange={setTab}
      />
      <Page />
    </div>
  );
}

export function SidePanelSheet({ tab }: { tab?: Tab }) {
  const { show } = useScreen();
  return (
    <Sheet title="The prompt-book" class="side-panel-sheet" onClose={() => show(null)}>
      <SidePanel tab={tab} />
    </Sheet>
  );
}
