export { ApiError, api, go, href, readAddress, url } from "./api";
export { Fleuron, Headpiece, Icon, type IconName, Qr } from "./art";
export {
  copy,
  download,
  forgetStored,
  isInstalled,
  newId,
  reducedMotion,
  secretInAddress,
  store,
  stored,
  useMedia,
  useStored,
} from "./browser";
export { Confirm } from "./confirm";
export { type Draft, DraftField, isComposing, useDraft } from "./draft";
export { allGames, factsOf } from "./facts";
export { Choice, Field, Select, Toggle } from "./fields";
export { enterScreen, keepInHistory, keptInHistory, leaveScreen, useHistory } from "./history";
export { IconButton } from "./icon-button";
export { LastingAddress } from "./lasting-address";
export { useLoad } from "./load";
export { mount, pageData, switchTheme } from "./mount";
export { announce, clearNews, toast } from "./overlays";
export { withProgress } from "./progress";
export { askOfRecord } from "./records";
export { Refusal, type Refused, RuleLink } from "./refusal";
export { guardAfterWait } from "./second-tap";
export { Sheet } from "./sheet";
export { useResize } from "./size";
export { CopyButton, Empty, Waiting } from "./states";
export { useTask } from "./task";
export { TextButton, TextSettings } from "./text-style";
export { type Tile, Tiles } from "./tiles";
export { type Spoken, spokenIn, stopReading } from "./voice";
export { HearIt, useReading } from "./voice-controls";
export { ago, capitalised, cx, listed, plural } from "./words";
