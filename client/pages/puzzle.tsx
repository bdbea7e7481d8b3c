import type { PuzzleShown } from "../api.gen";
import { Puzzle } from "../games/gambit/puzzle";
import { mount, pageData } from "../kit";

mount(<Puzzle puzzle={pageData<PuzzleShown>()} />, { masthead: false, bleed: true });
