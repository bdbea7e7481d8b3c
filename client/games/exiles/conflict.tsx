// The choices of a conflict, each with its outcome and price.
import type { ComponentChildren } from "preact";
import type { GiftOffer } from "../../api.gen";
import { capitalised, cx, DraftField, Refusal, Sheet } from "../../kit";
import { LIMITS, useScreen, useSeatDraft, useSheetMove } from "./context";
import { Emblem, type Gift } from "./figures";
import type { Move } from "./moves";

const PROSPECTS = { win: "wins", lose: "loses", tie: "a tie", pay: "at a price" };

interface Choosing {
  gift?: Gift | null;
  label: string;
  prospect: GiftOffer["prospect"];
  verdict?: string;
  onClick(): void;
  children: ComponentChildren;
}

function Option({ gift, label, prospect, verdict, onClick, children }: Choosing) {
  return (
    <button type="button" class={`option prospect-${prospect}`} onClick={onClick}>
      <span class="option-head">
        {gift && <Emblem gift={gift} />}
        <b>{label}</b> <i>{verdict ?? PROSPECTS[prospect]}</i>
      </span>{" "}
      <span class="option-text">{children}</span>
    </button>
  );
}

/** `brief` gives each opponent one row, so that the script keeps its room. */
export function Challenges({
  onChoose,
  brief,
}: {
  onChoose(move: Extract<Move, { move: "dispute" }>): void;
  brief?: boolean;
}) {
  const { view, show } = useScreen();
  const { offers } = view;
  const price = offers?.price;
  return (
    <div class={cx("challenges stack tight", brief && "brief")}>
      {offers?.challenges.map(({ target, name, gifts }) => (
        <fieldset key={target}>
          <legend class="caps">
            Challenge <bdi>{name}</bdi>
          </legend>
          <div class="options">
            {gifts.map(({ gift, score, prospect, certain, text }) => (
              <Option
                key={gift}
                gift={gift}
                label={`${capitalised(gift)} ${score}`}
                prospect={prospect}
                verdict={certain ? undefined : prospect === "tie" ? "may tie" : "may lose"}
                onClick={() => onChoose({ move: "dispute", target, gift })}
              >
                {text}
              </Option>
            ))}
          </div>
        </fieldset>
      ))}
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
  const { show, view, live } = useScreen();
  const draft = useSeatDraft("dispute");
  const { send, error } = useSheetMove();
  return (
    <Sheet title="Name a conflict" onClose={() => show(null)}>
      <div class="stack">
        <DraftField
          draft={draft}
          label="What do you want, and what do you do?"
          placeholder="If you like, describe it. Then choose a gift."
          multiline
          maxLength={LIMITS.text}
          onTyping={live?.typing}
        />
        <Refusal error={error ?? view.offers?.barred.dispute} />
        <Challenges onChoose={(move) => draft.send((text) => send({ ...move, text }))} />
      </div>
    </Sheet>
  );
}

/** For the seat that the conflict is waiting for. */
export function Answering() {
  const { view, move, aloud, live } = useScreen();
  const step = view.conflict?.step;
  const draft = useSeatDraft(step === "narrate" ? "narrate" : "defend");
  if (!move) return null;
  if (step === "narrate") {
    const tell = (text: string) => move({ move: "narrate", text });
    return (
      <div class="stack tight">
        <DraftField
          draft={draft}
          label="The outcome"
          hideLabel
          placeholder="Tell how it ends, so that the winner gains by their gift."
          multiline
          maxLength={LIMITS.text}
          onSend={tell}
          onTyping={live?.typing}
        />
        <button
          type="button"
          class={cx("btn", (aloud || draft.text !== "") && "primary")}
          onClick={() => draft.send(tell)}
        >
          {draft.text ? "Tell it" : aloud ? "Told aloud" : "Let it pass untold"}
        </button>
      </div>
    );
  }
  return (
    <div class="stack tight">
      {step === "defend" && !aloud && (
        <DraftField
          draft={draft}
          label="What do you do?"
          hideLabel
          placeholder="What do you do? Then choose a gift."
          multiline
          rows={1}
          maxLength={LIMITS.text}
          onTyping={live?.typing}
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
                ? gift && draft.send((text) => move({ move: answer, gift, text }))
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
