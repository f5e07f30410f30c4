// What waits for a person in a memory, for a program that keeps it open and asks again and again.

import { asMootError } from '../errors.js'
import { checkLimit } from '../input.js'
import type { Across, InKb, Memory, Unanswered } from '../memory/api.js'
import { localDay } from '../model/days.js'
import type { Entry } from '../model/entry.js'
import { digest } from '../model/ids.js'
import { basesAbove, governs, patternBases } from '../model/scope.js'
import { WAIT_REASONS, type WaitReason } from '../model/waiting.js'
import { newestFirst } from '../store/driver.js'
import { createQueue, groupBy } from '../util.js'
import { Follower, type WorkingTree } from './follower.js'
import { type LookAlike, LookAlikes } from './look-alikes.js'

/** How many live entries govern a path, or name it or something below it. */
export interface PlaceCount {
  known: number
  contested: number
  stale: number
}

export interface Places {
  /** Every file and folder that memory names, and the folders above them. The project's root is empty. */
  paths: ReadonlySet<string>
  countAt(path: string): PlaceCount
}

export interface InboxCounts {
  counts: Record<WaitReason, number>
  total: number
  /** Changes whenever an entry, a cited file or the day does. */
  stamp: string
}

/** Read-only KBs, such as git history, are left out: what is said about their entries is kept in another KB. */
export class Inbox {
  private readonly followed = new Map<string, { follower: Follower; lookAlikes: LookAlikes }>()
  private readonly enqueue = createQueue()

  /** Without `tree`, a citation is checked again only when its entry changes. */
  constructor(
    private readonly memory: Memory,
    private readonly tree?: WorkingTree,
  ) {}

  /** Each entry is counted once, under its most pressing reason. While nothing changes, this reads no entry. */
  async count({ kb }: InKb<object> = {}): Promise<Across<InboxCounts>> {
    const { followers, missing } = await this.catchUp(kb)
    const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0)
    const counts = Object.fromEntries(
      WAIT_REASONS.map((reason) => [reason, sum(followers.map((each) => each.count(reason)))]),
    ) as InboxCounts['counts']
    const stamp = digest(
      JSON.stringify([followers.map(({ version }) => version), localDay(Date.now()), missing]),
    )
    return { counts, total: sum(Object.values(counts)), stamp, ...missing }
  }

  /** The entries that wait for one reason, newest first. `limit` is 20 by default. */
  async list(request: InKb<{ reason: WaitReason; limit?: number }>): Promise<Across<{ entries: Entry[] }>> {
    const limit = checkLimit(request.limit)
    const { followers, missing } = await this.catchUp(request.kb)
    const lists = await Promise.all(followers.map((each) => each.list(request.reason, limit)))
    return { entries: lists.flat().sort(newestFirst).slice(0, limit), ...missing }
  }

  async places({ kb }: InKb<object> = {}): Promise<Across<Places>> {
    const { followers, missing } = await this.catchUp(kb)
    const summaries = followers.flatMap((follower) => [...follower.summaries.values()])
    const within = groupBy(summaries, ({ places }) => [...new Set(places.flatMap(basesAbove))])
    const rules = groupBy(summaries, ({ patterns }) => patterns.flatMap(patternBases))
    function countAt(path: string): PlaceCount {
      const governing = basesAbove(path)
        .flatMap((base) => rules.get(base) ?? [])
        .filter(({ patterns }) => patterns.some((pattern) => governs(pattern, path)))
      const known = [...new Set([...(within.get(path) ?? []), ...governing])]
      return {
        known: known.length,
        contested: known.filter(({ status }) => status === 'contested').length,
        stale: known.filter(({ lost }) => lost.flatMap(basesAbove).includes(path)).length,
      }
    }
    return { paths: new Set(within.keys()), countAt, ...missing }
  }

  /** Rival claims, and the likely repeats of each KB's newest `limit` entries. */
  async lookAlikes({
    kb,
    limit,
  }: InKb<{ limit?: number }> = {}): Promise<{ pairs: LookAlike[]; hasMore: boolean }> {
    const { names } = await this.catchUp(kb)
    const lists = await Promise.all(
      names.map((name) => this.followed.get(name)?.lookAlikes.list(checkLimit(limit))),
    )
    return { pairs: lists.flatMap((list) => list?.pairs ?? []), hasMore: lists.some((list) => list?.hasMore) }
  }

  private catchUp(
    only: string | undefined,
  ): Promise<{ names: string[]; followers: Follower[]; missing: Across<object> }> {
    return this.enqueue(async () => {
      const names: string[] = []
      const unanswered: Unanswered[] = []
      for (const kb of only === undefined ? this.memory.scope() : [only]) {
        try {
          const store = await this.memory.store({ kb })
          if (store.capabilities.readOnly) continue
          const parts = this.followed.get(kb) ?? {
            follower: new Follower(store, this.tree),
            lookAlikes: new LookAlikes(store),
          }
          this.followed.set(kb, parts)
          await parts.follower.catchUp()
          names.push(kb)
        } catch (error) {
          const { code, message } = asMootError(error)
          unanswered.push({ kb, code, message })
        }
      }
      const followers = names.flatMap((name) => this.followed.get(name)?.follower ?? [])
      return { names, followers, missing: unanswered.length > 0 ? { unanswered } : {} }
    })
  }
}
