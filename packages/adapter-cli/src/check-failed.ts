/** A check has failed and has printed its own report. Only the exit status is left to set. */
export class CheckFailed extends Error {}
