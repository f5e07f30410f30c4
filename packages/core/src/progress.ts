/** How far a long task has come, in a unit of its own, such as bytes or entries. */
export interface Progress {
  done: number
  total: number
}
