import type { SceneHeading } from "../api.gen";
import { mount, pageData } from "../kit";
import { HideWhileReciting } from "../study/lines";
import { Contents } from "../study/reader/contents";
import { ScenePage } from "../study/reader/scene";
import "../study/reader/reader.css";
import "../study/reader/plain.css";

const { scenes, scene } = pageData<{ scenes: SceneHeading[]; scene: string | null }>();
const entry = scenes.find((one) => one.id === scene);

mount(
  <HideWhileReciting>
    {entry ? <ScenePage entry={entry} scenes={scenes} /> : <Contents scenes={scenes} lost={scene !== null} />}
  </HideWhileReciting>,
);
