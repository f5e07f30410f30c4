import { asMootError, MootError, quoted } from '../errors.js'
import { checkList, checkName, invalid } from '../store/input.js'
import type { MemoryStore } from '../store/memory-store.js'
import type { Unanswered } from './api.js'
import type { Kb } from './kb.js'
import { inTime } from './patience.js'

/** Words that commands and tools use where a KB's name could stand. */
export const RESERVED_KB_NAMES: readonly string[] = ['all', 'tools', 'kbs']

export interface Answers<Result> {
  answers: { kb: Kb; result: Result }[]
  /** Ready to be spread into a result. */
  missing: { unanswered?: Unanswered[] }
}

function namesOf(kbs: readonly Kb[]): string {
  return kbs.map(({ name }) => name).join(', ') || 'none'
}

/** Which KBs are on, and which of them a call goes to. */
export class Scope {
  readonly all: readonly Kb[]
  readonly home: Kb
  private on: readonly Kb[] = []

  constructor(all: readonly Kb[], home: string) {
    for (const [index, { name }] of all.entries()) {
      if (RESERVED_KB_NAMES.includes(name))
        throw invalid(`${quoted(name)} is reserved, and cannot name a KB.`)
      if (all.findIndex((kb) => kb.name === name) < index) throw invalid(`Two KBs are named ${quoted(name)}.`)
    }
    this.all = all
    this.home = this.named(home)
  }

  get active(): readonly Kb[] {
    return this.on
  }

  set(names: readonly string[]): void {
    const wanted = checkList(names, 'scope').flatMap((name) => (name === 'all' ? this.all : this.named(name)))
    this.on = this.all.filter((kb) => wanted.includes(kb))
  }

  /** The KB of that name, or else those that are on. Never none. */
  reach(name: unknown): readonly [Kb, ...Kb[]] {
    if (name !== undefined && name !== 'all') {
      const kb = this.named(name)
      if (this.on.includes(kb)) return [kb]
      const advice = `Only the user can turn it on. The KBs that are on: ${namesOf(this.on)}.`
      throw new MootError('DENIED', `The KB "${kb.name}" is off. ${advice}`)
    }
    const [first, ...rest] = this.on
    if (!first) throw new MootError('DENIED', 'Every KB is off. Only the user can turn one on.')
    return [first, ...rest]
  }

  /** Where something new goes. */
  target(name: unknown): Kb {
    const kbs = this.reach(name)
    if (kbs.length === 1) return kbs[0]
    if (name === undefined && kbs.includes(this.home)) return this.home
    throw invalid(`kb must say which KB is meant: ${namesOf(kbs)}.`)
  }

  /** Asks every KB in reach at once. One that fails is reported, unless all do. */
  async ask<Result>(name: unknown, work: (store: MemoryStore) => Promise<Result>): Promise<Answers<Result>> {
    const kbs = this.reach(name)
    const settled = await Promise.all(
      kbs.map((kb) =>
        kb
          .use((store) => (kbs.length > 1 ? inTime(work(store)) : work(store)))
          .then(
            (result) => ({ kb, result }),
            (error: unknown) => ({ kb, error: asMootError(error) }),
          ),
      ),
    )
    const answers = settled.filter((outcome) => 'result' in outcome)
    const failures = settled.filter((outcome) => 'error' in outcome)
    const unanswered = failures.map(({ kb, error: { code, message } }) => ({ kb: kb.name, code, message }))
    const [first] = failures
    if (!first) return { answers, missing: {} }
    if (answers.length > 0) return { answers, missing: { unanswered } }
    // Bad input fails alike everywhere, and is best said once.
    if (unanswered.every(({ message }) => message === first.error.message)) throw first.error
    const each = unanswered.map(({ kb, message }) => `${kb}: ${message}`).join(' ')
    throw new MootError(first.error.code, `No KB answered. ${each}`, { cause: first.error })
  }

  private named(value: unknown): Kb {
    const name = checkName(value, 'kb')
    const kb = this.all.find((each) => each.name === name)
    if (kb) return kb
    throw new MootError(
      'NOT_FOUND',
      `There is no KB named ${quoted(name)}. The KBs here are: ${namesOf(this.all)}.`,
    )
  }
}
