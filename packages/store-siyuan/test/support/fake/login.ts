const ALLOWED_FAILURES = 5
const FIRST_LOCK_S = 60
const LONGEST_LOCK_S = 900

export type Verdict = { status: 200 | 401 } | { status: 429; retryAfter: number }

/**
 * Checks each request's token. With `lockout` it acts as 3.8 is reported to: six failures in a row lock the client
 * out, and every call during the lock, right or wrong, is told the time left and then doubles the lock.
 */
export function loginCheck(token: string, lockout: boolean): (authorization?: string) => Verdict {
  let failures = 0
  let lockedUntil = 0
  const fail = () => {
    if (!lockout || ++failures <= ALLOWED_FAILURES) return
    const seconds = Math.min(FIRST_LOCK_S * 2 ** (failures - ALLOWED_FAILURES - 1), LONGEST_LOCK_S)
    lockedUntil = Date.now() + seconds * 1000
  }
  return (authorization) => {
    const retryAfter = Math.ceil((lockedUntil - Date.now()) / 1000)
    if (retryAfter <= 0 && authorization?.replace(/^(Token|Bearer) /i, '') === token) {
      failures = 0
      return { status: 200 }
    }
    fail()
    return retryAfter > 0 ? { status: 429, retryAfter } : { status: 401 }
  }
}
