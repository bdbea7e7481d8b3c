import { createPortal } from "preact";
import { useEffect } from "preact/hooks";
import type { VoteView } from "../api.gen";
import { announce } from "../kit";
import type { Live } from "../kit/game";
import { useSheetFoot } from "../kit/overlays";
import { Clock } from "./clock";

export const awaitsMe = (vote: VoteView): boolean => vote.may_vote && vote.mine === null;

function Vote({ vote, live }: { vote: VoteView; live: Live }) {
  const answer = (agree: boolean, label: string) => (
    <button
      type="button"
      class={agree && vote.mine === null ? "btn small primary" : "btn small"}
      aria-pressed={vote.mine === null ? undefined : vote.mine === agree}
      onClick={() => live.act({ do: "vote", vote: vote.id, agree })}
    >
      {label}
    </button>
  );
  return (
    <fieldset class="banner vote" aria-label={`Vote: ${vote.text}`}>
      <div class="banner-text">
        <b>{vote.text}</b>{" "}
        <span class="vote-count">
          {vote.yes} of {vote.people} agree{vote.no > 0 && `, ${vote.no} against`}{" "}
          <Clock deadline={vote.deadline} live={live} />
        </span>
      </div>
      {vote.may_vote && (
        <div class="row">
          {answer(true, "Yes")}
          {answer(false, "No")}
        </div>
      )}
    </fieldset>
  );
}

function Herald({ vote }: { vote: VoteView }) {
  useEffect(() => announce(`A vote: ${vote.text}`, { urgent: awaitsMe(vote) }), []);
  return null;
}

/** Open votes. While a sheet covers the page they move to its foot, so that none is missed. */
export function Votes({ live }: { live: Live }) {
  const foot = useSheetFoot();
  const { votes } = live.table;
  const shown = votes.map((vote) => <Vote key={vote.id} vote={vote} live={live} />);
  return (
    <>
      {votes.map((vote) => (
        <Herald key={vote.id} vote={vote} />
      ))}
      {foot ? createPortal(shown, foot) : shown}
    </>
  );
}
