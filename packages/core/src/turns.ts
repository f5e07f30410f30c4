/** Runs `work` once all that was handed in before it has settled. */
export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>

export function takingTurns(): InTurn {
  let last: Promise<unknown> = Promise.resolve()
  return (work) => {
    const result = last.then(work)
    last = result.catch(() => undefined)
    return result
  }
}
