import type { GambitReaction } from "../../api.gen";
import { Emblem } from "./card";
import { nameOf } from "./names";

/** A character's word on a trade or a win. It is their own, from the play. */
export function Reaction({ reaction: { seat, text } }: { reaction: GambitReaction }) {
  return (
    <p class="reaction">
      <Emblem seat={seat} /> <b>{nameOf(seat)}</b>{" "}
      <q translate={false} data-say={text}>
        {text}
      </q>
    </p>
  );
}
