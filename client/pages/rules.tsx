import { Headpiece, mount, type Tile, Tiles } from "../kit";

const SHELVES: Record<string, Tile[]> = {
  "Read them": [
    {
      path: "rules/gambit",
      icon: "book",
      title: "Miranda’s Gambit",
      text: "Tricks, trades and the four goals.",
    },
    { path: "rules/exiles", icon: "mask", title: "Exiles", text: "Heroes, scenes, conflicts and oaths." },
    {
      path: "rules/referee",
      icon: "quill",
      title: "The referee",
      text: "What counts as a fair recollection.",
    },
  ],
  "Or learn by playing": [
    {
      path: "learn/gambit",
      icon: "sparkle",
      title: "A guided game",
      text: "Miranda’s Gambit in about three minutes.",
    },
    {
      path: "learn/exiles",
      icon: "crown",
      title: "A guided scene",
      text: "Exiles for one: a conflict, a tie, an oath.",
    },
    {
      path: "print",
      icon: "print",
      title: "Print a kit",
      text: "Each game on one page, with cards and sheets.",
    },
  ],
  "Round the table": [
    {
      path: "manual/tables",
      icon: "users",
      title: "Tables",
      text: "Inviting, voting, rejoining and clocks.",
    },
    { path: "prompter", icon: "mic", title: "The prompter", text: "A referee for a game with real cards." },
    {
      path: "manual",
      icon: "help",
      title: "The manual",
      text: "Playing, teaching, hosting and programming.",
    },
  ],
};

mount(
  <div class="stack loose">
    <div class="title-block">
      <Headpiece />
      <h1>The rules</h1>
    </div>
    {Object.entries(SHELVES).map(([heading, tiles]) => (
      <section key={heading} class="stack tight" aria-label={heading}>
        <h2 class="caps muted">{heading}</h2>
        <Tiles tiles={tiles} />
      </section>
    ))}
  </div>,
);
