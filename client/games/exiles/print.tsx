// The sheets for Exiles: its rules and the hero sheet.

import { capitalised, Fleuron } from "../../kit";
import { PrintPage, Rubric, TitlePiece } from "../../kit/print-page";
import { Emblem, GIFT_NAMES, GIFTS } from "./figures";

const CREDIT = "“Exiles” is our name for a game in verse whose author is unknown.";

export function ExilesRules() {
  return (
    <PrintPage label="The rules of Exiles" class="ruled" imprint={CREDIT}>
      <TitlePiece title="Exiles">
        A play in five acts, made up as it goes by three to six players, with no dice and no master
      </TitlePiece>
      <div class="columns">
        <Rubric title="The argument">
          <p class="opening">
            You are banished nobles, wrecked on the isle of Duke Orsino, whose daughter Amanda means to have
            his crown. When a thing needs judging, the table votes.
          </p>
        </Rubric>
        <Rubric title="Your hero">
          <p>
            Share 1, 2, 3 and 4 among Blade, Policy, Temper and Divine. Write a Loyalty, a Legacy and a Token.
            The player on your right writes your Exile.
          </p>
        </Rubric>
        <Rubric title="Scenes and acts">
          <p>
            Any hero may open a scene, but not the first of two acts running. A second hero must enter before
            it closes. Once two have met, others may enter as heroes or as anyone they invent. Such characters
            speak only to heroes.
          </p>
          <p>
            An act may end once it has had a conflict, and each living hero has been in one or opened a scene.
            The Duke and Amanda must both appear before the play ends.
          </p>
        </Rubric>
        <Rubric title="Conflicts">
          <p>
            A hero challenges someone on stage with a gift. They answer with the same gift, or with Temper,
            and the higher score wins. The Duke and Amanda have 3 in everything, and lesser characters 2.{" "}
            <b>The loser tells what happens,</b> to the winner’s advantage.
          </p>
        </Rubric>
        <Rubric title="Ties, and their price">
          <p>
            A hero wins a tie by <b>ascending</b>. Ask the challenger, then the defender; if both decline, the
            challenger must. So must a hero tied with anyone who is not one. Pay in this order:
          </p>
          <ol>
            <li>Betray your Loyalty, and lose 1 Divine.</li>
            <li>Own your Legacy a lie, and lose 1 Divine.</li>
            <li>Part with your Token, and lose 1 Temper.</li>
          </ol>
          <p>
            No score goes below 0. After the third you are <b>fallen</b>: you play on, but lose every tie, and
            the game. If both are fallen, the defender holds.
          </p>
        </Rubric>
        <Rubric title="Oaths and grace">
          <p>
            When a hero swears, all on stage with less Divine must believe it for that scene. A broken oath
            costs 1 Divine. A false one brings you down to the best of those who had to believe it, and costs
            at least 1.
          </p>
          <p>
            You may demand an oath of a hero with less Divine, who may refuse. You may lay no base deed on a
            hero with more.
          </p>
          <p>
            Find another hero <b>a way home</b>, with their consent and the table’s, and gain 1 Divine. It
            cannot be the one whose Exile you wrote, and each goes home once.
          </p>
        </Rubric>
        <Rubric title="Death, and the ending">
          <p>
            Your hero dies only if you choose; then play other parts. After Act V the table crowns the Duke or
            Amanda, and names any heroes now in the ducal line. Among the unfallen, living or dead,{" "}
            <b>you win</b> if you are in that line, were found a way home, or have the best Divine.
          </p>
        </Rubric>
      </div>
      <Fleuron />
    </PrintPage>
  );
}

const STAKES = [
  { name: "Loyalty", ask: "What would you die for?", price: "Betrayed, for a first tie: Divine −1" },
  { name: "Legacy", ask: "What are you known for?", price: "Proved a lie, for a second: Divine −1" },
  {
    name: "Token",
    ask: "What small thing do you carry?",
    price: "Lost, for a third: Temper −1, and you are fallen",
  },
];

function Blank({ name, ask, lines, tick }: { name: string; ask: string; lines: number; tick?: string }) {
  return (
    <div class="blank">
      <div>
        <h3>{name}</h3>
        <i>{ask}</i>
        {tick && <span class="tick">{tick}</span>}
      </div>
      {Array.from({ length: lines }, (_, line) => (
        <hr key={line} />
      ))}
    </div>
  );
}

export function HeroSheet({ label }: { label: string }) {
  return (
    <PrintPage label={label} class="ruled hero-sheet" imprint={CREDIT}>
      <TitlePiece title="A Hero in Exile">Write in pencil, for fortunes change</TitlePiece>
      <Blank name="Name" ask="And what was your title?" lines={1} />
      <div>
        <ul class="gifts bare-list">
          {GIFT_NAMES.map((gift) => (
            <li key={gift}>
              <h3>
                <Emblem gift={gift} /> {capitalised(gift)}
              </h3>
              <span class="roundel" />
              {GIFTS[gift].meaning}
            </li>
          ))}
        </ul>
        <p class="aside">Give your gifts 1, 2, 3 and 4, once each.</p>
      </div>
      {STAKES.map(({ name, ask, price }) => (
        <Blank key={name} name={name} ask={ask} lines={1} tick={price} />
      ))}
      <Blank name="Exile" ask="The player on your right writes why." lines={2} tick="Found a way home" />
      <Blank name="Oaths" ask="Keep the exact words, and who had to believe them." lines={3} />
      <p class="acts">
        <i>Opened a scene or had a conflict in Act</i>
        {["I", "II", "III", "IV", "V"].map((act) => (
          <span key={act} class="tick">
            {act}
          </span>
        ))}
      </p>
    </PrintPage>
  );
}
