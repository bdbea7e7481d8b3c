import { GambitGuide } from "../games/gambit/guide";
import { mount } from "../kit";

mount(<GambitGuide />, { masthead: false, bleed: true });
