import { JourneyMap } from "../games/gambit/journey/map";
import { StagePage } from "../games/gambit/journey/stage";
import { mount, pageData } from "../kit";

const stage = pageData<string | null>();

mount(stage ? <StagePage id={stage} /> : <JourneyMap />);
