import type { ComponentType } from "preact";
import { YourClasses } from "../classes/your-classes";
import { Headpiece, mount, Refusal, useLoad, Waiting } from "../kit";
import { SignedIn } from "../pupil/home-code";
import { YourGames } from "./home/your-games";
import { YourData } from "./you/data";
import { YourDevices } from "./you/devices";
import { YourName } from "./you/name";
import { LatestNews } from "./you/news";
import { YourResults } from "./you/results";
import type { SectionProps } from "./you/section";
import { SignIn } from "./you/sign-in";
import "./home/your-games.css";
import "./you/you.css";

/** In the order shown. A section with nothing to show draws nothing. */
const SECTIONS: ComponentType<SectionProps>[] = [
  YourName,
  YourResults,
  YourGames,
  YourClasses,
  YourDevices,
  SignIn,
  YourData,
];

/** A pupil's name, devices and erasure are their teacher's to change. */
const PUPILS_SECTIONS: typeof SECTIONS = [
  ({ you }) => <SignedIn name={you.name} />,
  YourResults,
  YourGames,
  SignIn,
  YourData,
];

function YouPage() {
  const { data: you, error, reload } = useLoad("/api/you");
  return (
    <div class="stack narrow you">
      <div class="title-block">
        <Headpiece />
        <h1>You</h1>
        <p class="lede">No account and no password: your devices know you.</p>
      </div>
      <LatestNews />
      <Refusal error={error} />
      {you
        ? (you.pupil ? PUPILS_SECTIONS : SECTIONS).map((Section, n) => (
            <Section key={n} you={you} reload={reload} />
          ))
        : !error && <Waiting>Looking you up…</Waiting>}
    </div>
  );
}

mount(<YouPage />);
