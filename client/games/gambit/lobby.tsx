// The game in three sentences, for guests who wait in the lobby and may never have played.
import type { Json, Live } from "../../kit/game";
import { defaults, fameCounts, houseRules, RECITATIONS } from "./options-form";
import { PartNote } from "./part-note";
import { RoundOffer } from "./results/rounds";

export function LobbyExtra({ live }: { live: Live }) {
  const { table } = live;
  const options: Json = { ...defaults.options, ...table.options };
  const lines = RECITATIONS.find(({ value }) => value === options.recitation);
  const printed = JSON.stringify(houseRules(options)) === JSON.stringify(houseRules(defaults.options));
  return (
    <section class="stack tight" aria-labelledby="argument">
      <h2 id="argument">How it goes</h2>
      <p>
        Take tricks, and end with the cards that your character wants. To mend your pile, trade a card
        {options.recitation === "off"
          ? " with another player."
          : " by giving a line of the play. Your rival can stop you with the next one."}
      </p>
      {table.seat && (
        <p>
          <b>Your part.</b> <PartNote seat={table.seat} />
        </p>
      )}
      <p>
        <b>{lines?.label}.</b> {lines?.hint}
        {fameCounts(options) && " A famous line trades up to three cards each way."}
      </p>
      {table.deal === "set" && <p>The deal is set, so whoever made the table may know the cards.</p>}
      {table.settings.match === true && <p>This is a match: four games, one in each character.</p>}
      {!printed && <p class="muted">This table has house rules: see “Rules and settings”.</p>}
      <RoundOffer live={live} />
    </section>
  );
}
