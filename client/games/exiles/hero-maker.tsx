// Making a hero, a question at a time.
import { useEffect, useRef } from "preact/hooks";
import {
  type ApiError,
  capitalised,
  cx,
  DraftField,
  Fleuron,
  Icon,
  Refusal,
  toast,
  useStored,
} from "../../kit";
import { LIMITS, ownKey, useScreen, useSeatDraft, useSheetMove } from "./context";
import { Emblem, GIFT_NAMES, GIFTS, type Gift } from "./figures";
import { HeroCard } from "./hero-card";
import { Inspire, suggest } from "./inspire";

const QUESTIONS = [
  {
    blank: "loyalty",
    topic: "loyalties",
    ask: "What would you die for?",
    hint: "Yourself, God, a friend, your wrath, your love, or anything else. To win your first tie, you betray it.",
  },
  {
    blank: "legacy",
    topic: "legacies",
    ask: "What are you known for?",
    hint: "It may be glorious or shameful. To win your second tie, you show it to be a lie.",
  },
  {
    blank: "token",
    topic: "tokens",
    ask: "What was in your fist when you came ashore?",
    hint: "One small thing, whose meaning will come out. To win your third tie you lose it, and are fallen.",
  },
  {
    blank: "name",
    topic: "names",
    ask: "And what are you called?",
    hint: "This is how the script will know you.",
  },
] as const;

const RANKS = ["What is your greatest gift?", "And your next?", "And of these two?"];

interface Progress {
  /** The best first. */
  ranked: Gift[];
  step: number;
}

export function Premise() {
  const { plot } = useScreen().view.story;
  return (
    <div class="argument title-block">
      <Fleuron />
      <p class="lede">
        A ship of banished nobles breaks on an island. Duke Orsino rules there, and his daughter Amanda means
        to have his crown. Both could use a friend.
      </p>
      {plot && (
        <p>
          <b>{plot.title}.</b> {plot.premise}
        </p>
      )}
    </div>
  );
}

export function HeroMaker() {
  const context = useScreen();
  const { send, error } = useSheetMove();
  const [kept, keep] = useStored<Progress | undefined>(ownKey(context, "hero"), undefined);
  const { ranked, step } = kept ?? { ranked: [], step: 0 };
  const drafts = {
    loyalty: useSeatDraft("loyalty"),
    legacy: useSeatDraft("legacy"),
    token: useSeatDraft("token"),
    name: useSeatDraft("name"),
  };
  const question = QUESTIONS[step - 1];
  const last = step === QUESTIONS.length;
  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(step);
  useEffect(() => {
    if (shown.current !== step && document.activeElement?.tagName !== "INPUT") heading.current?.focus();
    shown.current = step;
  }, [step]);

  const rank = (gift: Gift) => {
    if (ranked.includes(gift))
      return keep({ step, ranked: ranked.slice(0, Math.min(2, ranked.indexOf(gift))) });
    const left = GIFT_NAMES.filter((other) => other !== gift && !ranked.includes(other));
    keep({ step, ranked: [...ranked, gift, ...(left.length === 1 ? left : [])] });
  };
  const leaveToFate = async () => {
    try {
      const empty = QUESTIONS.filter(({ blank }) => !drafts[blank].text);
      const words = await suggest(
        context,
        empty.map(({ topic }) => topic),
      );
      for (const [place, { blank }] of empty.entries()) drafts[blank].set(words[place] ?? "");
    } catch (refusal) {
      return toast(refusal as ApiError);
    }
    const left = GIFT_NAMES.filter((gift) => !ranked.includes(gift));
    const drawn = left.map((_, n) => n).map(() => left.splice(Math.floor(Math.random() * left.length), 1));
    keep({ ranked: [...ranked, ...drawn.flat()], step: QUESTIONS.length });
  };
  const scores = Object.fromEntries(ranked.map((gift, place) => [gift, 4 - place]));
  const words = Object.fromEntries(QUESTIONS.map(({ blank }) => [blank, drafts[blank].text]));
  const sketch = {
    ...scores,
    ...words,
    seat: context.seat ?? "",
    name: words.name || "A castaway",
    exile: null,
  };
  const next = async () => {
    if (!last) return keep({ ranked, step: step + 1 });
    const score = (gift: Gift) => 4 - ranked.indexOf(gift);
    const made = await send({
      move: "create",
      name: drafts.name.text,
      loyalty: drafts.loyalty.text,
      legacy: drafts.legacy.text,
      token: drafts.token.text,
      blade: score("blade"),
      policy: score("policy"),
      temper: score("temper"),
      divine: score("divine"),
    });
    if (!made) return;
    for (const draft of Object.values(drafts)) draft.clear();
    keep(undefined);
  };

  return (
    <div class="hero-maker stack">
      <div class="title-block">
        <p class="caps muted">
          Your hero · {question ? capitalised(question.blank) : "Gifts"}{" "}
          <span class="small count">({step + 1} of 5)</span>
        </p>
        <h3 ref={heading} tabIndex={-1} aria-live="polite">
          {question?.ask ?? RANKS[ranked.length] ?? "So are you gifted."}
        </h3>
      </div>
      {question ? (
        <DraftField
          draft={drafts[question.blank]}
          label={`Your ${question.blank === "name" ? "hero’s name" : capitalised(question.blank)}`}
          hideLabel
          hint={`${question.hint}${context.aloud ? " You may say it aloud and leave this blank." : ""}`}
          maxLength={last ? LIMITS.name : LIMITS.phrase}
          onSend={() => void next()}
        />
      ) : (
        <div class="ranking">
          {GIFT_NAMES.map((gift) => (
            <button
              key={gift}
              type="button"
              class={cx("option", ranked.includes(gift) && "chosen")}
              onClick={() => rank(gift)}
            >
              <span class="option-head">
                <Emblem gift={gift} />
                <b>{capitalised(gift)}</b>{" "}
                {ranked.includes(gift) && <span class="score">{4 - ranked.indexOf(gift)}</span>}
              </span>{" "}
              <span class="option-text">{GIFTS[gift].meaning}</span>
            </button>
          ))}
        </div>
      )}
      <Refusal error={error} />
      <div class="row maker-steps">
        {question ? (
          <>
            <button
              type="button"
              class="btn icon"
              aria-label="Back"
              onClick={() => keep({ ranked, step: step - 1 })}
            >
              <Icon name="back" />
            </button>
            <Inspire draft={drafts[question.blank]} from={[question.topic]} />
          </>
        ) : (
          <button type="button" class="btn" onClick={leaveToFate}>
            <Icon name="sparkle" />
            Leave it all to fate
          </button>
        )}
        <button type="button" class="btn primary" disabled={ranked.length < 4} onClick={next}>
          {last ? "Come ashore" : "Next"}
        </button>
      </div>
      {!question && <Premise />}
      {question && <HeroCard view={context.view} hero={sketch} />}
    </div>
  );
}
