// The prompt, and the controls for whatever this seat can do now.

import { useRef, useState } from "preact/hooks";
import { cx, DraftField, listed, useMedia } from "../../kit";
import { Clock } from "../../table/clock";
import { awaitsMe } from "../../table/votes";
import { BotButtons, useInterval, WriterNotice } from "./bots";
import { EntranceSheet } from "./cast";
import { LateCasting, useCastingTask } from "./casting";
import { Composer } from "./composer";
import { Answering, ChallengeSheet, Challenges } from "./conflict";
import { LIMITS, leadsBots, useScreen, useSeatDraft } from "./context";
import { Crowning, Epilogue, Speakers } from "./ending";
import { FactProposal } from "./facts";
import { Inspire } from "./inspire";
import { MoreButton } from "./more-actions";
import { MoveButton } from "./move-button";
import { choices, offered } from "./move-types";
import { displayName, heroAt, numeral } from "./names";
import { OathSheet } from "./oaths";
import { AskSheet, OwnWordsSheet, Replies } from "./replies";
import { Pause } from "./safety";
import { useClosing, useLoss } from "./telling";

function BetweenScenes({ goOn }: { goOn?: () => void }) {
  const context = useScreen();
  const { view, move, seat } = context;
  const draft = useSeatDraft("open");
  const hero = heroAt(view, seat);
  const mayEnd = offered(context.legal, "end_act");
  const open = (text: string) => move?.({ move: "open", text });
  const wanting = view.needs.filter(({ met }) => !met).map(({ text }) => text.replace("A", "a"));
  return (
    <div class="stack tight">
      {view.begun && !goOn && wanting.length > 0 && wanting.length < view.needs.length && (
        <p class="small muted">Still needed: {wanting.join("; ")}.</p>
      )}
      {offered(context.legal, "open") && (
        <DraftField
          draft={draft}
          label="Where and when is the scene?"
          hideLabel
          placeholder="Where are we, and when?"
          multiline
          rows={1}
          maxLength={LIMITS.text}
          onSend={open}
        >
          <Inspire draft={draft} from={["places", "openings"]} compact />
        </DraftField>
      )}
      <div class="move-buttons">
        {goOn && (
          <button type="button" class="btn primary" data-holds-bots onClick={goOn}>
            Go on
          </button>
        )}
        {hero?.in_play && !hero.dead && (
          <MoveButton name="open" class={cx(!mayEnd && !goOn && "primary")} onClick={() => draft.send(open)}>
            Open a scene
          </MoveButton>
        )}
        {view.begun && (mayEnd || !goOn) && (
          <MoveButton
            name="end_act"
            class={cx(!goOn && "primary")}
            onClick={() => move?.({ move: "end_act" })}
          >
            End Act {numeral(view.act)}
          </MoveButton>
        )}
        <MoreButton />
      </div>
    </div>
  );
}

/** An upright phone that is too short for the gifts and the script together. */
const CRAMPED = "(max-height: 44rem) and (max-width: 34rem)";

function SceneButtons({ onWrite }: { onWrite?: () => void }) {
  const context = useScreen();
  const { view, seat, move, show } = context;
  const role = view.stage.find((each) => each.seat === seat);
  const hero = heroAt(view, seat);
  // A phone on its side is wide, but gives the buttons only half of that.
  const wide = useMedia("(min-width: 40rem) and (height > 30rem)");
  const cramped = useMedia(CRAMPED);
  const replying = view.replies.length > 0;
  const mayAsk = Boolean(view.offers?.facts.length && choices(context.legal, "speak", "to").length);
  const plain = (name: "enter" | "exit" | "close") => () => move?.({ move: name });
  const close = useClosing(plain("close"));
  return (
    <>
      {!role && hero?.in_play && !hero.dead && (
        <MoveButton name="enter" class="primary" onClick={plain("enter")}>
          Enter
        </MoveButton>
      )}
      {!role && (
        <MoveButton name="enter_as" onClick={() => show(<EntranceSheet />)}>
          Enter as…
        </MoveButton>
      )}
      {replying && onWrite && (
        <button type="button" class="btn" onClick={() => show(<OwnWordsSheet />)}>
          Own words
        </button>
      )}
      {role?.hero && (replying || cramped || !onWrite) && (
        <MoveButton name="dispute" onClick={() => show(<ChallengeSheet />)}>
          Conflict
        </MoveButton>
      )}
      {mayAsk && (
        <button type="button" class="btn" onClick={() => show(<AskSheet />)}>
          Ask
        </button>
      )}
      {role && (role.hero ? wide || !(mayAsk || replying) : offered(context.legal, "demand")) && (
        <MoveButton name={role.hero ? "swear" : "demand"} onClick={() => show(<OathSheet />)}>
          Oath
        </MoveButton>
      )}
      {role && !role.hero && (
        <MoveButton name="exit" onClick={plain("exit")}>
          Exit
        </MoveButton>
      )}
      {role && !replying && !view.scene_done && (wide || ((onWrite || !role.hero) && context.aloud)) && (
        <MoveButton name="close" onClick={close}>
          Close scene
        </MoveButton>
      )}
      {onWrite && !replying && (
        <button type="button" class="btn" onClick={onWrite}>
          {role ? "Write" : "Direct"}
        </button>
      )}
      <MoreButton />
    </>
  );
}

function Notices() {
  const context = useScreen();
  const { view, seat, move, show } = context;
  const task = useCastingTask();
  const binding = view.oaths.filter((oath) => seat && oath.binds.includes(seat)).slice(-2);
  return (
    <>
      {view.conflict?.asked !== seat &&
        binding.map(({ number, name, text }) => (
          <p key={number} class="notice small binding">
            <span>
              You must believe <bdi>{name}</bdi>
              {text ? (
                <>
                  : “<bdi>{text}</bdi>”
                </>
              ) : (
                "’s oath."
              )}
            </span>
          </p>
        ))}
      {!view.scene && view.warning && <p class="notice small">{view.warning}</p>}
      {offered(context.legal, "refuse") && !view.conflict && (
        <div class="move-buttons">
          <button type="button" class="btn primary" onClick={() => show(<OathSheet />)}>
            Swear
          </button>
          <button type="button" class="btn" onClick={() => move?.({ move: "refuse" })}>
            Refuse
          </button>
        </div>
      )}
      {task && view.begun && (
        <button type="button" class="btn" onClick={() => show(<LateCasting />)}>
          {task.label}
        </button>
      )}
    </>
  );
}

function Controls({ goOn, asking }: { goOn?: () => void; asking: boolean }) {
  const context = useScreen();
  const { view, seat, move, aloud } = context;
  const speech = useSeatDraft("speak");
  const cramped = useMedia(CRAMPED);
  const [writingIn, setWritingIn] = useState<string>();
  const inScene = view.scene !== null && view.phase === "play";
  const asked = view.conflict?.asked === seat;
  const onStage = view.stage.some((role) => role.seat === seat);
  const place = `${view.act}:${view.scene}:${onStage}`;
  const replying = view.replies.length > 0 && !view.conflict;
  const wanted = inScene && !asked && !replying && ((onStage && !aloud) || writingIn === place);
  // Whatever happens on stage, a field with words in it stays where it is, and so does its caret.
  const situation = `${place}:${asked}`;
  const holding = useRef<string>(undefined);
  if (speech.text) holding.current = situation;
  else if (holding.current !== situation || replying) holding.current = undefined;
  const writing = wanted || holding.current === situation;

  let main = null;
  if (asked) main = <Answering key={view.conflict?.step} />;
  else if (view.phase === "crowning") main = asking ? null : <Crowning />;
  else if (offered(context.legal, "epilogue")) main = <Epilogue />;
  else if (view.phase === "play" && !inScene) main = <BetweenScenes key={view.act} goOn={goOn} />;
  else if (replying) main = <Replies />;
  else if (!writing && !cramped && view.offers?.challenges.length)
    main = <Challenges brief onChoose={(made) => move?.(made)} />;
  const verbs = inScene && !asked;
  return (
    <>
      <Notices />
      <FactProposal />
      {!asked && !speech.text && <BotButtons />}
      <div class="choices">{main}</div>
      <div>{writing && <Composer>{verbs && <SceneButtons />}</Composer>}</div>
      {verbs && !writing && (
        <div class="move-buttons">
          <SceneButtons onWrite={() => setWritingIn(place)} />
        </div>
      )}
    </>
  );
}

export function ActionBar({ busy }: { busy: boolean }) {
  const context = useScreen();
  const { view, seat, live, playing, paused } = context;
  const awaited = context.seats.find(({ id }) => id === view.awaited[0] && id !== seat);
  const typists = (live?.presence?.typing ?? []).filter(
    (each) => !(playing && live?.table.held.includes(each)),
  );
  const goOn = useInterval();
  const loss = useLoss();
  // The bots wait for both of these, so a lone person is shown nothing else to do meanwhile.
  const telling = Boolean(loss) && leadsBots(context);
  const asking =
    context.alone && Boolean(live?.table.votes.some((vote) => vote.kind === "game" && awaitsMe(vote)));
  const acting = playing && !paused && !busy && view.offers;
  let prompt = view.prompt;
  if (paused) prompt = "The X-card is up, and the scene is paused.";
  else if (telling) prompt = "The play waits while you tell it.";
  else if (asking) prompt = "Answer yes or no, above.";
  else if (goOn && acting) prompt = "Go on when you are ready, or set the next scene yourself.";
  return (
    <section class={cx("action-bar", paused && "paused")} aria-label="Your part" tabIndex={-1}>
      <p class="typing small">
        {typists.length > 0 &&
          `${listed(typists.map((each) => displayName(context, each)))} ${typists.length > 1 ? "are" : "is"} writing…`}
      </p>
      <div class="action-bar-inside">
        <p class={cx("prompt", seat && view.awaited.includes(seat) && "urgent")}>
          {seat && !paused && !view.curtain && (live?.table.held.length ?? 0) > 1 && (
            <bdi class="caps">{displayName(context, seat)}: </bdi>
          )}
          {prompt} <Clock deadline={awaited?.deadline} live={live} />
        </p>
        {view.scene === null && <WriterNotice live={live} />}
        {view.curtain && playing && !paused && <Speakers />}
        {paused && live ? <Pause live={live} playing={playing} /> : null}
        {acting && loss}
        {acting && !telling && <Controls key={seat} goOn={goOn} asking={asking} />}
      </div>
    </section>
  );
}
