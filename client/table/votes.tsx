import { createPortal } from "preact";
import { useEffect } from "preact/hooks";
import type { VoteView } from "../api.gen";
import { announce, api, toast } from "../kit";
import type { Live } from "../kit/game";
import { useSheetFoot } from "../kit/overlays";
import { Clock } from "./clock";

export const awaitsMe = (vote: VoteView): boolean => vote.may_vote && vote.mine === null;

function standing({ kind, yes, no, people, silence, may_vote, mine }: VoteView): string {
  const who = may_vote && mine === null ? "you refuse" : kind === "claim" ? "they refuse" : "someone refuses";
  if (silence === "agrees") return `It goes ahead unless ${who}.`;
  if (silence === "refuses") return "Waiting for a player to come back and answer.";
  return `${yes} of ${people} agree${no > 0 ? `, ${no} against` : ""}`;
}

function Vote({ vote, live }: { vote: VoteView; live: Live }) {
  // One person has nobody to outvote, so it is only a question.
  const plain = vote.kind === "game" && vote.people === 1 && awaitsMe(vote) && !vote.paused;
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
  const withdraw = () =>
    vote.kind === "claim"
      ? api.delete("/api/tables/{table_id}/claims", live.at).catch(toast)
      : live.act({ do: "withdraw", vote: vote.id });
  return (
    <fieldset class="banner vote" aria-label={plain ? vote.text : `Vote: ${vote.text}`}>
      <div class="banner-text">
        <b>{vote.text}</b>{" "}
        <span class="vote-count">
          {vote.paused ? (
            `Paused ${live.table.room_paused ? "by your teacher" : live.table.paused ? "while the X-card is up" : "until a player returns"}.`
          ) : plain ? null : (
            <>
              {standing(vote)} <Clock deadline={vote.deadline} live={live} />
            </>
          )}
        </span>
      </div>
      {vote.yours && (
        <button type="button" class="btn small" onClick={withdraw}>
          Withdraw
        </button>
      )}
      {vote.may_vote && !(vote.yours && vote.mine) && (
        <div class="row">
          {answer(true, "Yes")}
          {answer(false, "No")}
        </div>
      )}
    </fieldset>
  );
}

function Herald({ vote }: { vote: VoteView }) {
  useEffect(
    () => announce(vote.people === 1 ? vote.text : `A vote: ${vote.text}`, { urgent: awaitsMe(vote) }),
    [],
  );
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
