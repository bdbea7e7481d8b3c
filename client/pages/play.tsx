import type { BookEntry } from "../api.gen";
import { mount, pageData } from "../kit";
import { OpenBook } from "../lines";
import { Contents } from "../reader/contents";
import { ScenePage } from "../reader/scene";
import "../reader/reader.css";

const { scenes, scene } = pageData<{ scenes: BookEntry[]; scene: string | null }>();
const entry = scenes.find((one) => one.id === scene);

mount(
  <OpenBook>
    {entry ? <ScenePage entry={entry} scenes={scenes} /> : <Contents scenes={scenes} lost={scene !== null} />}
  </OpenBook>,
);
