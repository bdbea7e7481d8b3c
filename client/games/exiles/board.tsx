// The stage itself: who is on and as whom, and a conflict while it lasts.

import type { ConflictView, PriceView, RoleView, SideView } from "../../api.gen";
import { capitalised, cx, Icon } from "../../kit";
import { useScreen } from "./context";
import { Emblem, Figure } from "./figures";
import { heroAt, playerAt } from "./names";
import { Backcloth, Storm } from "./scenery";
import { StrikeQuotes } from "./strike";

function Players() {
  const context = useScreen();
  const { view, seat, live } = context;
  const last = view.script.lines.at(-1);
  const player = ({ seat, name }: RoleView) => playerAt(context, seat) !== name && playerAt(context, seat);
  const bound = new Set(view.oaths.flatMap((oath) => oath.binds));
  return (
    <ul class="players bare-list" aria-label="On stage">
      {view.stage.map((role) => (
        <li key={`${role.seat}:${role.npc}`} class={cx(last?.speaker && last.seat === role.seat && "lit")}>
          <Figure view={view} seat={role.seat} npc={role.npc} />
          {live?.presence?.typing.includes(role.seat) && role.seat !== seat && <Icon name="quill" />}
          <b dir="auto">{role.name}</b>
          <span dir="auto">{role.seat === seat && context.playing ? "you" : player(role)}</span>
          {bound.has(role.seat) && <i class="bound">believes</i>}
        </li>
      ))}
    </ul>
  );
}

function Bows() {
  const { view } = useScreen();
  const won = (seat: string) => view.curtain?.verdicts.some((each) => each.seat === seat && each.won);
  return (
    <ul class={cx("players bare-list", view.curtain && "bows")} aria-label="The heroes">
      {view.heroes.map((hero, place) => (
        <li
          key={hero.seat}
          class={cx(won(hero.seat) && "lit", hero.dead && "dead")}
          style={{ "--place": place }}
        >
          <Figure view={view} seat={hero.seat} />
          <b dir="auto">{hero.name}</b>
          <span>{won(hero.seat) && "wins"}</span>
        </li>
      ))}
    </ul>
  );
}

function Stake({ price, paid, declined }: { price: PriceView; paid?: boolean; declined?: boolean }) {
  const quotes = heroAt(useScreen().view, price.seat)?.quotes ?? [];
  const words = price.words ? `“${price.words}”` : `The ${capitalised(price.cost)}`;
  return (
    <div class={cx("stake", paid && "paid")}>
      <p class="caps">
        {capitalised(price.cost)} {paid ? price.fate : declined ? "withheld" : "at stake"}
      </p>
      <p class="stake-words" dir="auto">
        {paid ? <s>{words}</s> : words}
      </p>
      <p class="small">
        {price.effect}
        {price.falls && (paid ? ". Fallen." : ", and the hero with it")}
      </p>
      <StrikeQuotes quotes={quotes.filter(({ part }) => part === price.cost)} />
    </div>
  );
}

function Side({ side, conflict }: { side: SideView; conflict: ConflictView }) {
  const { view } = useScreen();
  const won = conflict.winner === side.seat;
  return (
    <div class={cx("side", (conflict.winner ? won : conflict.asked === side.seat) && "lit")}>
      <Figure view={view} seat={side.seat} npc={view.stage.find((role) => role.seat === side.seat)?.npc} />
      <div>
        <b dir="auto">{side.name}</b>
        <p class="wielding">
          {side.gift ? (
            <>
              <Emblem gift={side.gift} /> {capitalised(side.gift)} <span class="score">{side.score}</span>
            </>
          ) : (
            <i>to answer</i>
          )}
        </p>
        {won && <p class="caps victor">prevails</p>}
      </div>
    </div>
  );
}

function Duel({ conflict }: { conflict: ConflictView }) {
  const sides = [conflict.challenger, conflict.defender];
  return (
    <div class="duel">
      {conflict.step === "tie" && <h3>A tie. Who will pay?</h3>}
      {conflict.want && conflict.step !== "tie" && (
        <p class="want">
          <i>At stake:</i> <bdi>{conflict.want}</bdi>
        </p>
      )}
      {sides.map((side) => (
        <Side key={side.seat} side={side} conflict={conflict} />
      ))}
      {sides.map(
        ({ seat, price, declined }) => price && <Stake key={`${seat}:stake`} {...{ price, declined }} />,
      )}
      {conflict.paid && <Stake price={conflict.paid} paid />}
    </div>
  );
}

export function Board() {
  const { view } = useScreen();
  const { conflict } = view;
  const bare = !view.stage.length;
  const company = view.phase === "over" || view.phase === "crowning" || !view.begun;
  return (
    <div
      class={cx(
        "board",
        bare && !company && "bare",
        (conflict?.step === "tie" || conflict?.paid) && "climax",
      )}
    >
      {view.heroes.length > 0 && <Backcloth />}
      {conflict ? (
        <Duel conflict={conflict} />
      ) : !bare ? (
        <Players />
      ) : !company ? (
        <p class="interval">{view.scene ? "The stage is empty" : "Between scenes"}</p>
      ) : view.heroes.length ? (
        <Bows />
      ) : (
        <Storm />
      )}
    </div>
  );
}
