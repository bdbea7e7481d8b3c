import type {
  AllowTalk,
  CloseReport,
  ErasePupil,
  HideWords,
  MutePupil,
  PauseRoom,
  RemovePupil,
  RenamePupil,
  ReplaceCode,
} from "../../api.gen";

export type PupilAction =
  | RemovePupil
  | ErasePupil
  | ReplaceCode
  | PauseRoom
  | MutePupil
  | RenamePupil
  | HideWords
  | CloseReport
  | AllowTalk;
