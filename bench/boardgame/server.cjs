// The tricks of Miranda's Gambit on boardgame.io's in-memory server: four seats, 48 cards, secret hands,
// and a pass in place of each trade. Undo is off, which saves boardgame.io work.
const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const RANKS = "23456789TJQKA";
const CHARACTERS = ["KS", "QH", "JD", "2C"];
const DECK = [..."SHDC"]
  .flatMap((suit) => [...RANKS].map((rank) => rank + suit))
  .filter((card) => !CHARACTERS.includes(card));

function playable(G) {
  const hand = G.hands[G.turn];
  if (G.tricks === 0 && G.trick.length === 0) return ["KC"];
  const wanted = G.trick.length
    ? hand.filter((card) => card[1] === G.trick[0].card[1])
    : hand.filter((card) => G.heartsBroken || card[1] !== "H");
  return wanted.length ? wanted : hand;
}

function play({ G, events }, card) {
  if (G.trading || !playable(G).includes(card)) return INVALID_MOVE;
  G.hands[G.turn] = G.hands[G.turn].filter((held) => held !== card);
  G.heartsBroken ||= card[1] === "H" && G.trick.length > 0;
  G.trick.push({ seat: G.turn, card });
  G.turn = (G.turn + 1) % 4;
  if (G.trick.length === 4) {
    const beats = (a, b) => a[1] === b[1] && RANKS.indexOf(a[0]) > RANKS.indexOf(b[0]);
    G.turn = G.trick.reduce((best, next) => (beats(next.card, best.card) ? next : best)).seat;
    G.won[G.turn].push(...G.trick.map((each) => each.card));
    G.trick = [];
    G.tricks += 1;
    G.trading = G.tricks > 1;
  }
  events.endTurn({ next: String(G.turn) });
}

function pass({ G }) {
  if (!G.trading) return INVALID_MOVE;
  G.trading = false;
}

const tricks = {
  name: "tricks",
  disableUndo: true,
  setup: ({ random }) => {
    const deck = random.Shuffle(DECK);
    const hands = [0, 1, 2, 3].map((seat) => deck.slice(seat * 12, seat * 12 + 12));
    const turn = hands.findIndex((hand) => hand.includes("KC"));
    return { hands, turn, won: [[], [], [], []], trick: [], tricks: 0, heartsBroken: false, trading: false };
  },
  turn: { order: { first: ({ G }) => G.turn, next: ({ G }) => G.turn } },
  moves: { play, pass },
  playerView: ({ G, playerID }) => {
    const { hands, ...open } = G;
    const mine = playerID === String(G.turn);
    const legal = mine ? [G.trading ? { move: "pass" } : { move: "play", card: playable(G) }] : [];
    return { ...open, hand: hands[playerID] ?? [], cards: hands.map((hand) => hand.length), legal };
  },
};

Server({ games: [tricks], origins: [] })
  .run({ port: { port: 0, host: "127.0.0.1" } })
  .then(({ appServer }) => console.log(`ready at http://127.0.0.1:${appServer.address().port}`));
