// The choices of a conflict, each with its outcome and price.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { GiftOffer } from "../../api.gen";
import { Choice, capitalised, cx, DraftField, Refusal, Select, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { Emblem, type Gift } from "./figures";
import { Inspire } from "./inspire";
import type { Move } from "./move-types";

const PROSPECTS = { win: "wins", lose: "loses", tie: "a tie", pay: "at a price" };

interface Choosing {
  gift?: Gift | null;
  lesser?: boolean;
  label: string;
  prospect: GiftOffer["prospect"];
  verdict?: string;
  onClick(): void;
  children: ComponentChildren;
}

function Option({ gift, lesser, label, prospect, verdict, onClick, children }: Choosing) {
  return (
    <button type="button" class={cx("option", `prospect-${prospect}`, lesser && "lesser")} onClick={onClick}>
      <span class="option-head">
        {gift && <Emblem gift={gift} />}
        <b>{label}</b> <i>{verdict ?? PROSPECTS[prospect]}</i>
      </span>{" "}
      <span class="option-text">{children}</span>
    </button>
  );
}

/** X10: most conflicts are named with these. */
const leads = ({ gift }: GiftOffer) => gift === "blade" || gift === "policy";

/** `brief` gives each opponent one row, so that the script keeps its room. `children` follow the want. */
export function Challenges({
  onChoose,
  brief,
  children,
}: {
  onChoose(move: Extract<Move, { move: "dispute" }>): unknown;
  brief?: boolean;
  children?: ComponentChildren;
}) {
  const { view, show } = useScreen();
  const { offers } = view;
  const price = offers?.price;
  const want = useSeatDraft("want");
  const [picked, pick] = useState<string>();
  const stake = view.stakes.find(({ id }) => id === picked)?.id;
  const stakes = [
    ...view.stakes.map(({ id, text }) => ({ value: id as string | undefined, label: text })),
    { value: undefined, label: "Something in my own words" },
  ];
  const choosing = { label: "What is at stake?", value: stake, options: stakes, onChange: pick };
  const challenge = (target: string, gift: Gift) =>
    stake
      ? onChoose({ move: "dispute", target, gift, stake })
      : want.send((words) => onChoose({ move: "dispute", target, gift, want: words }));
  const options = (target: string, gifts: GiftOffer[]) => (
    <div class="options">
      {gifts.map((offer) => {
        const { gift, score, prospect, certain, text } = offer;
        return (
          <Option
            key={gift}
            gift={gift}
            lesser={!leads(offer)}
            label={`${capitalised(gift)} ${score}`}
            prospect={prospect}
            verdict={certain ? undefined : prospect === "tie" ? "may tie" : "may lose"}
            onClick={() => challenge(target, gift)}
          >
            {text}
          </Option>
        );
      })}
    </div>
  );
  return (
    <div class={cx("challenges stack tight", brief && "brief")}>
      {view.stakes.length > 0 && (
        <div class="sentences">{brief ? <Select {...choosing} /> : <Choice cards {...choosing} />}</div>
      )}
      {!stake && (
        <DraftField
          draft={want}
          label="What do you want?"
          hideLabel={brief}
          placeholder={brief ? "What do you want? Say it, or write it." : "What winning would get you"}
          maxLength={LIMITS.phrase}
        >
          {!brief && <Inspire draft={want} from={["wants"]} compact />}
        </DraftField>
      )}
      {children}
      {offers?.challenges.map(({ target, name, gifts }) => {
        const first = brief || !gifts.some(leads) ? gifts : gifts.filter(leads);
        const others = gifts.filter((offer) => !first.includes(offer));
        return (
          <fieldset key={target}>
            <legend class="caps">
              Challenge <bdi>{name}</bdi>
            </legend>
            {options(target, first)}
            {others.length > 0 && (
              <details>
                <summary>Or with {others.map(({ gift }) => capitalised(gift)).join(" or ")}</summary>
                {options(target, others)}
              </details>
            )}
          </fieldset>
        );
      })}
      <div class="reckoning">
        {price && (
          <p class="small muted">
            To win a tie, your {capitalised(price.cost)} {price.words && <bdi>“{price.words}”</bdi>}{" "}
            {price.fate}, and {price.effect}.
            {price.falls && " You would be fallen, and could not win the game."}
          </p>
        )}
        {brief && (
          <button type="button" class="btn quiet small" onClick={() => show(<ChallengeSheet />)}>
            In full
          </button>
        )}
      </div>
    </div>
  );
}

export function ChallengeSheet() {
  const { show, view } = useScreen();
  const draft = useSeatDraft("dispute");
  const { send, error } = useSheetMove();
  return (
    <Sheet title="Name a conflict" onClose={() => show(null)}>
      <Challenges onChoose={(move) => draft.send((text) => send({ ...move, text }))}>
        <DraftField
          draft={draft}
          label="What do you do or say to get it?"
          placeholder="If you like. Then choose a gift."
          multiline
          rows={1}
          maxLength={LIMITS.text}
        />
        <Refusal error={error ?? view.offers?.barred.dispute} />
      </Challenges>
    </Sheet>
  );
}

/** For the seat that the conflict is waiting for. */
export function Answering() {
  const { view, move, aloud } = useScreen();
  const [counter, setCounter] = useState(view.conflict?.counter?.id);
  const counters = view.offers?.counters ?? [];
  const step = view.conflict?.step;
  const draft = useSeatDraft(step === "narrate" ? "narrate" : "defend");
  if (!move) return null;
  if (step === "narrate") {
    const tell = (text: string) => move({ move: "narrate", text });
    const words = view.offers?.words;
    return (
      <div class="stack tight">
        {words && !draft.text && (
          <div class="replies">
            <button type="button" class="option" onClick={() => tell(words)}>
              {words}
            </button>
          </div>
        )}
        <DraftField
          draft={draft}
          rows={words ? 1 : 2}
          label="The outcome"
          hideLabel
          placeholder={
            words ? "Or tell it your own way." : "Tell how it ends, so that the winner gains by their gift."
          }
          multiline
          verse
          maxLength={LIMITS.text}
          onSend={tell}
        />
        {(!words || aloud || draft.text) && (
          <button
            type="button"
            class={cx("btn", (aloud || draft.text !== "") && "primary")}
            onClick={() => draft.send(tell)}
          >
            {draft.text ? "Tell it" : aloud ? "Told aloud" : "Let it pass untold"}
          </button>
        )}
      </div>
    );
  }
  return (
    <div class="stack tight">
      {counters.length > 0 && (
        <div class="counter">
          <Select
            label="You fight"
            value={counter}
            options={[
              ...counters.map(({ id, text }) => ({ value: id as string | undefined, label: text })),
              ...(view.conflict?.counter ? [] : [{ value: undefined, label: "To keep things as they are" }]),
            ]}
            onChange={setCounter}
          />
        </div>
      )}
      {step === "defend" && !aloud && (
        <DraftField
          draft={draft}
          label="What do you do?"
          hideLabel
          placeholder="What do you do? Then choose a gift."
          multiline
          rows={1}
          maxLength={LIMITS.text}
        />
      )}
      <div class="options">
        {view.offers?.answers.map(({ move: answer, gift, label, prospect, text }) => (
          <Option
            key={label}
            {...{ gift, label, prospect }}
            verdict={answer === "decline" && prospect === "tie" ? "their choice" : undefined}
            onClick={() =>
              answer === "defend"
                ? gift && draft.send((text) => move({ move: answer, gift, text, stake: counter }))
                : move({ move: answer })
            }
          >
            {text}
          </Option>
        ))}
      </div>
    </div>
  );
}
