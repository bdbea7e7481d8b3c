import { JourneyMap } from "../journey/map";
import { StagePage } from "../journey/stage";
import { mount, pageData } from "../kit";

const stage = pageData<string | null>();

mount(stage ? <StagePage id={stage} /> : <JourneyMap />);
