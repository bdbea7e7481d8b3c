/** Where a record waits for the printing page, which opens in a new tab with a copy of this one's storage. */
export const RECORD_TO_PRINT = "revels:playscript";
