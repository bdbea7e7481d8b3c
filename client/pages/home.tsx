import type { ComponentChildren } from "preact";
import { Fleuron, mount, type Tile, Tiles, url } from "../kit";
import { HomeCode } from "../pupil/home-code";
import { Start } from "./home/start";
import { Tempest } from "./home/tempest";
import { Cards, Stage } from "./home/vignettes";
import { YourGames } from "./home/your-games";
import "./home/home.css";
import "./home/your-games.css";

const MORE: Tile[] = [
  { path: "play", icon: "book", title: "Read the play", text: "All of The Tempest, with a search." },
  {
    path: "rehearse",
    icon: "quill",
    title: "Rehearse",
    text: "Get a dozen good lines by heart.",
  },
  { path: "prompter", icon: "mic", title: "The prompter", text: "A referee for a game with real cards." },
  {
    path: "print",
    icon: "print",
    title: "Print a kit",
    text: "Cards, cribs and hero sheets.",
  },
  {
    path: "class",
    icon: "users",
    title: "For teachers",
    text: "A whole class’s tables, on one page.",
  },
  {
    path: "record",
    icon: "upload",
    title: "Open a record",
    text: "Look through a saved game, or play on.",
  },
];

function TitlePage() {
  return (
    <section class="title-page" aria-labelledby="title">
      <Tempest />
      <div class="title-block">
        <h1 id="title">Revels</h1>
        <p class="lede">
          Two table games out of Shakespeare, to play with friends or bots. <i>You need not know a line.</i>
        </p>
        <Start />
      </div>
    </section>
  );
}

interface Bill {
  game: string;
  title: string;
  kind: string;
  picture: ComponentChildren;
  /** Ways to try it, by path. */
  tries: Record<string, string>;
  children: ComponentChildren;
}

function Playbill({ game, title, kind, picture, tries, children }: Bill) {
  return (
    <section class="playbill" aria-labelledby={game}>
      {picture}
      <div class="stack">
        <div>
          <h2 id={game}>{title}</h2>
          <p class="caps muted">{kind}</p>
        </div>
        <p>{children}</p>
        <a class="btn primary" href={url(`new/${game}`)}>
          Play with friends
        </a>
        <div class="playbill-tries">
          {Object.entries({ ...tries, [`rules/${game}`]: "The rules" }).map(([path, label]) => (
            <a key={path} class="btn" href={url(path)}>
              {label}
            </a>
          ))}
        </div>
      </div>
    </section>
  );
}

mount(
  <div class="stack loose home">
    <TitlePage />
    <HomeCode />
    <YourGames />
    <div class="playbills">
      <Playbill
        game="gambit"
        title="Miranda’s Gambit"
        kind="A card game for one to four"
        picture={<Cards />}
        tries={{
          "learn/gambit": "Learn by playing",
          daily: "Today’s deal",
          prompter: "Use real cards",
        }}
      >
        Four souls on one island, each wanting different cards. Take tricks, then trade your winnings away by
        speaking a line of <i>The Tempest</i>, unless your rival can cap it with the next.
      </Playbill>
      <Playbill
        game="exiles"
        title="Exiles"
        kind="A story game for three to six"
        picture={<Stage />}
        tries={{
          "exiles/watch": "Watch a play",
          "exiles/alone": "Try it alone",
          "learn/exiles": "Learn a scene",
        }}
      >
        Make a banished hero and play five acts of oaths, quarrels and falls from grace. Revels keeps the
        books; you tell the story, and leave with the playscript.
      </Playbill>
    </div>
    <section class="stack" aria-labelledby="more">
      <h2 id="more">Behind the scenes</h2>
      <Tiles tiles={MORE} />
    </section>
    <div class="title-block small muted">
      <Fleuron />
      <p>
        Miranda’s Gambit is by Tim Bryant. The lines are William Shakespeare’s.
        <br />
        No account is needed: this browser remembers <a href={url("you")}>you and your seats</a>.
      </p>
    </div>
  </div>,
);
