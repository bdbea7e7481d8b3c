import { useEffect, useState } from "preact/hooks";
import { announce, url } from "../../kit";
import type { News } from "./section";

const SENTENCES: Record<News, string> = {
  "signed-in": "This device is yours now, with your games and your rehearsal.",
  "signed-out": "This device is signed out.",
  erased: "All that was yours has been erased.",
};

/** Says what happened just before the page was loaded afresh. */
export function LatestNews() {
  const [sentence] = useState<string | undefined>(SENTENCES[location.hash.slice(1) as News]);
  useEffect(() => {
    if (!sentence) return;
    history.replaceState(null, "", url("you"));
    announce(sentence);
  }, []);
  return sentence ? <p class="notice">{sentence}</p> : null;
}
