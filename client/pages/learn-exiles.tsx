import { ExilesGuide } from "../games/exiles/guide";
import { mount } from "../kit";

mount(<ExilesGuide />, { masthead: false, bleed: true });
