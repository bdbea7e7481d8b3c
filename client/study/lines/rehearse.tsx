import { useState } from "preact/hooks";
import type { CardWanted } from "../../api.gen";
import { announce, api, capitalised, Icon, Refusal, url, useTask } from "../../kit";

interface Props {
  line: string;
  kind: "line" | "sequel";
  /** The recitation, in case it runs on past `line`. */
  text?: string;
  character?: CardWanted["character"];
  label?: string;
}

/** Adds a line to this device's rehearsal in one tap. */
export function RehearseLine({ label, ...card }: Props) {
  const task = useTask();
  const [kept, keep] = useState<{ card: string; news: string }>();
  const name = JSON.stringify(card);
  const news = kept?.card === name && kept.news;
  const add = async () => {
    const { added, updated } = await api.post("/api/rehearsal/cards", { body: card });
    const news = added || updated ? "Added to your rehearsal" : "Already in your rehearsal";
    keep({ card: name, news });
    announce(news);
  };
  return (
    <>
      <button type="button" class="btn small" aria-disabled={!!news} onClick={() => news || task.run(add)}>
        <Icon name={news ? "check" : "plus"} />
        {news || label || (card.kind === "line" ? "Rehearse this line" : "Rehearse the next line")}
      </button>
      <Refusal error={task.error} />
    </>
  );
}

export function RehearseFor({ character }: { character: string }) {
  return (
    <a class="btn small" href={url(`rehearse?as=${character}`)} target="_blank" rel="noopener">
      <Icon name="quill" />
      Learn lines for {capitalised(character)}
    </a>
  );
}
