/** What `pending` gives in time, or nothing. The work itself goes on. */
export async function within<Result>(ms: number, pending: Promise<Result>): Promise<Result | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, ms, undefined)
  })
  return Promise.race([pending, late]).finally(() => clearTimeout(timer))
}
