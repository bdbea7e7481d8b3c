import type { ErasePupil, PauseRoom, RemovePupil, ReplaceCode } from "../../api.gen";

export type PupilAction = RemovePupil | ErasePupil | ReplaceCode | PauseRoom;
