// The sheets for Miranda's Gambit: its rules, the character cards and the cribs.
import type { Crib, GambitOptions } from "../../api.gen";
import { cx, Fleuron, listed } from "../../kit";
import { PrintPage, Rubric, TitlePiece } from "../../kit/print-page";
import { Card, Emblem, SuitSign } from "./card";
import { CARD_OF, cardName, nameOf, SEATS, type Seat, suitOf } from "./names";

interface Character {
  seat: Seat;
  goal: string;
  banned: Seat;
  about: string;
}

const CREDIT = "Miranda’s Gambit is a game by Tim Bryant.";

function Sign({ seat }: { seat: Seat }) {
  const suit = suitOf(CARD_OF[seat]);
  return (
    <span class={`sign sign-${suit}`}>
      <SuitSign suit={suit} />
    </span>
  );
}

/** What a preset and the referee settle. */
export interface PrintedRules {
  cast: Character[];
  options: Required<GambitOptions>;
  /** How it differs from the game as printed, in sentences. */
  house: string[];
  fair_line: string;
}

export function GambitRules({ rules: { cast, options, house, fair_line } }: { rules: PrintedRules }) {
  return (
    <PrintPage label="The rules of Miranda’s Gambit" class="ruled" imprint={CREDIT}>
      <TitlePiece title="Miranda’s Gambit">
        Tricks, trades and lines from The Tempest, for four players and one pack of cards
      </TitlePiece>
      <ul class="persons bare-list">
        {cast.map(({ seat, goal, banned }) => (
          <li key={seat}>
            <Emblem seat={seat} />
            <b class="caps">{nameOf(seat)}</b>
            <span>
              <Sign seat={seat} /> {goal}
            </span>
            <i>never asks {nameOf(banned)}</i>
          </li>
        ))}
      </ul>
      <div class="columns">
        <Rubric title="Act I. The deal">
          <p class="opening">
            Sit clockwise in the order above. Set aside the four characters’ own cards: the{" "}
            {listed(cast.map(({ seat }) => cardName(CARD_OF[seat])))}. Deal the rest, twelve each. Your hand
            is secret, but the cards that you win lie face up, and your goal is about those alone.
          </p>
        </Rubric>
        <Rubric title="Act II. Twelve tricks">
          <p>
            The king of clubs, who is the King of Naples, opens the first trick. Each in turn plays a card of
            the suit led, or any card if they have none. The highest of that suit wins all four, and leads
            next. Aces are high, and nothing is trumps.
          </p>
          <p>
            You may not lead a heart until somebody has played one on another’s lead, unless hearts are all
            you hold.
          </p>
        </Rubric>
        <Rubric title="Trading">
          <p>
            Each time you win a trick you may ask for one trade: name one of your won cards and one of another
            player’s. Then <b>recite a line</b> that your character speaks, or that is spoken about them.
          </p>
          <p>
            If you have no line, or the other player <b>gives the next line</b> of the play, the trade is off.
            Otherwise the two cards change places, like it or not.
          </p>
        </Rubric>
        <Rubric title="Ferdinand">
          <p>
            He is the jack of hearts. From the moment that he is among Miranda’s won cards to the end of the
            game, she alone may ask for a heart.
          </p>
        </Rubric>
        <Rubric title="Act III. The ending">
          {options.sole_winner ? (
            <p>
              After the last trick and its trade, take turns to trade or pass, starting on the left of that
              trick’s winner. The first to end their own turn with their goal met wins, alone.
            </p>
          ) : (
            <p>
              Look at every goal after the last trick and its trade. If none is met, take turns to trade or
              pass, starting on the left of that trick’s winner, and look again after each turn. Whoever meets
              their goal has won, and cannot be asked to trade. The others each have one last turn, and share
              the win if they meet theirs.
            </p>
          )}
          <p>If {options.act3_turns} turns bring no winner, nobody wins.</p>
        </Rubric>
        <Rubric title="Good to know">
          {house.length ? (
            <p>
              <b>These are the Balanced rules.</b> {house.join(" ")}
            </p>
          ) : (
            <p>
              An empty pile wins for Prospero and Ariel. Miranda and Caliban need a trick, but a fourth is
              ruin: that is sixteen cards, and a suit has twelve.
            </p>
          )}
          <p>
            <b>A fair line</b> is {fair_line}
          </p>
        </Rubric>
      </div>
      <Fleuron />
    </PrintPage>
  );
}

export function CharacterCards({ rules: { cast, options } }: { rules: PrintedRules }) {
  return (
    <PrintPage
      label="The character cards"
      class="character-cards"
      imprint={`Cut along the broken lines. ${CREDIT}`}
    >
      {cast.map(({ seat, goal, banned, about }, place) => (
        <div key={seat} class="cutting">
          <div class={cx("character", options.sole_winner && "wordy")}>
            <h2>{nameOf(seat)}</h2>
            <p class="who about">{about}</p>
            <Card card={CARD_OF[seat]} />
            <p class="caps">To win, your won cards hold</p>
            <p class="aim">
              <Sign seat={seat} /> {goal} <Sign seat={seat} />
            </p>
            {options.sole_winner ? (
              <p class="who">
                with {options.least_tricks} tricks or more,
                <br />
                as your own turn of Act III ends
              </p>
            ) : (
              <Fleuron />
            )}
            <p>
              You may never ask <b>{nameOf(banned)}</b> to trade.
            </p>
            <p class="who">{nameOf(SEATS[(place + 1) % SEATS.length] as Seat)} sits on your left.</p>
          </div>
        </div>
      ))}
    </PrintPage>
  );
}

export function CribSheet({ crib: { seat, lines } }: { crib: Crib }) {
  const name = nameOf(seat);
  // Neighbouring lines share sentences, and there is room to explain each only once.
  const told = new Set<string>();
  const plain = (senses: string[]) => {
    const fresh = senses.filter((sense) => !told.has(sense));
    for (const sense of fresh) told.add(sense);
    return <span class="plain">{fresh.join(" ")}</span>;
  };
  return (
    <PrintPage
      label={`${name}’s crib`}
      class="ruled crib"
      imprint="The words are from The Tempest, by William Shakespeare. The plain English is model-written."
    >
      <div class="crib-head">
        <Emblem seat={seat} />
        <div>
          <h2>{name}’s crib</h2>
          <p>
            {name} recites from the left to make a trade. Whoever is asked answers from the right to stop it.
            Fold down the middle to test yourself.
          </p>
        </div>
      </div>
      <table>
        <thead>
          <tr>
            <th class="caps">The line</th>
            <th class="caps">The next line</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ text, speaker, place, sequel, sequel_speaker, senses, sequel_senses }) => (
            <tr key={place + text}>
              <td>
                <span translate={false}>{text}</span>{" "}
                <small>
                  <span class="caps" translate={false}>
                    {speaker}
                  </span>
                  , {place}
                </small>
                {plain(senses)}
              </td>
              <td>
                <i translate={false}>{sequel}</i>{" "}
                {sequel_speaker !== speaker && <small class="caps">{sequel_speaker}</small>}
                {plain(sequel_senses)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </PrintPage>
  );
}
