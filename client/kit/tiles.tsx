import { url } from "./api";
import { Icon, type IconName } from "./art";

export interface Tile {
  path: string;
  icon: IconName;
  title: string;
  text: string;
}

/** Links to other pages, each with a line on what is there. */
export function Tiles({ tiles }: { tiles: Tile[] }) {
  return (
    <ul class="bare-list tiles">
      {tiles.map(({ path, icon, title, text }) => (
        <li key={path}>
          <a href={url(path)}>
            <Icon name={icon} />
            <span>
              <span class="display">{title}</span>
              <span class="field-hint">{text}</span>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
