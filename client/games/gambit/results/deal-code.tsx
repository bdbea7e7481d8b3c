// A finished deal: its code, to play again or to send to a friend.
import type { DealCode as Code } from "../../../api.gen";
import { CopyButton, Refusal, url, useTask } from "../../../kit";
import type { Json } from "../../../kit/game";
import type { Seat } from "../names";
import { defaults } from "../options-form";
import { playAlone } from "../play-now";

interface Props extends Code {
  seat: Seat;
  /** The options, aids and settings that it was played with. */
  table: { options: Json; aids?: Json; settings?: Json };
}

export function DealCode({ code, seat, table }: Props) {
  const { run, busy, error } = useTask();
  const rules = Object.entries(table.options)
    .filter(([name, value]) => (defaults.options as Json)[name] !== value)
    .map(([name, value]) => [name, String(value)]);
  const link = url(`new/gambit?${new URLSearchParams([["deal", code], ["seat", seat], ...rules])}`);
  const again = () =>
    playAlone(seat, { ...table, settings: { ...table.settings, match: false }, deal: code });
  return (
    <div class="deal-code stack tight">
      <p>
        Its code is <code translate={false}>{code}</code>
      </p>
      <div class="row centre">
        <button type="button" class="btn" disabled={busy} onClick={() => run(again)}>
          Replay it against bots
        </button>
        <CopyButton text={link}>Copy its link</CopyButton>
      </div>
      <Refusal error={error} />
    </div>
  );
}
