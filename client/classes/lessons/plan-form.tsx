// What a lesson plays. It starts from what suits a classroom, which is not what the routes default to.
import { useState } from "preact/hooks";
import { loadGame } from "../../games/registry";
import { allGames, Choice, factsOf, Select, Toggle } from "../../kit";
import { ACTS_STUDIED } from "../../study/lines/acts";
import { useNewTableForm } from "../../table/new-table-form";

/** `plan` is the body to send, once the game has loaded. `lastAct` is the last that the class has studied. */
export function usePlanForm(lastAct = 5) {
  const [game, setGame] = useState(allGames()[0]?.name as string);
  const [sameDeal, setSameDeal] = useState(false);
  const [askedActs, setAskedActs] = useState(lastAct);
  const facts = factsOf(game);
  const { form, table, client, change } = useNewTableForm(game, loadGame, (loaded) => ({
    ...loaded.classDefaults?.(lastAct),
    settings: { talk: false, writer: false },
  }));
  const gameChoice = (
    <Choice
      cards
      label="The game"
      value={game}
      options={allGames().map(({ name, title, tagline }) => ({ value: name, label: title, hint: tagline }))}
      onChange={setGame}
    />
  );
  const options = (
    <>
      {client?.deals && (
        <Toggle
          label="The same deal at every table"
          hint="Rematches too. The cards are shuffled afresh for each lesson."
          checked={sameDeal}
          onChange={setSameDeal}
        />
      )}
      {form}
      {table && (
        <Toggle
          label="Table talk"
          hint="Pupils can type to their table. You see all of it."
          checked={table.settings.talk === true}
          onChange={(talk) => change({ settings: { talk } })}
        />
      )}
      {client && !client.ClassAids && (
        <Select
          label="Acts studied"
          hint="The five questions after the game come only from these."
          value={askedActs}
          options={ACTS_STUDIED}
          onChange={setAskedActs}
        />
      )}
    </>
  );
  const plan = table && { ...table, same_deal: sameDeal && !!client.deals, last_act: askedActs };
  return { facts, gameChoice, options, plan };
}
