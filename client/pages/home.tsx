import type { ComponentChildren } from "preact";
import { Fleuron, mount, type Tile, Tiles, url } from "../kit";
import { HomeCode } from "../pupil/home-code";
import { PlayNow } from "./home/start";
import { Tempest } from "./home/tempest";
import { Today } from "./home/today";
import { Cards, Stage } from "./home/vignettes";
import { YourGames } from "./home/your-games";
import "./home/home.css";
import "./home/your-games.css";

const MORE: Tile[] = [
  { path: "play", icon: "book", title: "Read the play", text: "The Tempest, with plain English beside it." },
  {
    path: "rehearse",
    icon: "quill",
    title: "Rehearse",
    text: "Understand a speech, or get it by heart.",
  },
  { path: "prompter", icon: "mic", title: "The prompter", text: "A referee for a game with real cards." },
  {
    path: "print",
    icon: "print",
    title: "Print a kit",
    text: "Cards, cribs and hero sheets.",
  },
  {
    path: "record",
    icon: "upload",
    title: "Open a record",
    text: "Look through a saved game, or play on.",
  },
  { path: "manual", icon: "help", title: "The manual", text: "Playing, teaching, hosting and programming." },
];

const TEACHERS: Tile = {
  path: "class",
  icon: "users",
  title: "For teachers",
  text: "Lessons, homework and marks for a term.",
};

function TitlePage() {
  return (
    <div class="title-page">
      <Tempest />
      <div>
        <h1>Revels</h1>
        <p class="lede">
          Two table games out of Shakespeare. <i>You need not know a line.</i>
        </p>
      </div>
    </div>
  );
}

interface Bill {
  game: string;
  title: string;
  kind: string;
  picture: ComponentChildren;
  start: ComponentChildren;
  /** Lesser ways in, by path. */
  others: Record<string, string>;
  children: ComponentChildren;
}

function Playbill({ game, title, kind, picture, start, others, children }: Bill) {
  return (
    <section class="playbill" aria-labelledby={game}>
      {picture}
      <div class="playbill-title">
        <h2 id={game}>{title}</h2>
        <p class="caps muted">{kind}</p>
      </div>
      <p class="playbill-blurb">{children}</p>
      <div class="playbill-start">{start}</div>
      <div class="other-ways small">
        {Object.entries(others).map(([path, label]) => (
          <a key={path} href={url(path)}>
            {label}
          </a>
        ))}
      </div>
    </section>
  );
}

mount(
  <div class="stack loose home">
    <TitlePage />
    <div class="playbills">
      <Playbill
        game="gambit"
        title="Miranda’s Gambit"
        kind="A card game for one to four"
        picture={<Cards />}
        start={<PlayNow />}
        others={{
          "learn/gambit": "Learn by playing",
          "new/gambit": "Play with friends",
          "new/gambit#options": "Options",
        }}
      >
        Take tricks, then trade what you won by speaking a line of <i>The Tempest</i>, unless your rival knows
        the next.
      </Playbill>
      <Playbill
        game="exiles"
        title="Exiles"
        kind="A story game for one to six"
        picture={<Stage />}
        start={
          <a class="btn primary" href={url("exiles/alone")}>
            Try it alone
          </a>
        }
        others={{
          "learn/exiles": "Learn a scene",
          "exiles/watch": "Watch a play",
          "new/exiles": "Play with friends",
        }}
      >
        Make a banished hero, play five acts of oaths and quarrels, and leave with the playscript.
      </Playbill>
    </div>
    <div class="returns">
      <YourGames />
      <Today />
    </div>
    <div class="school-doors">
      <HomeCode />
      <Tiles tiles={[TEACHERS]} />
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
