import type { ForeignRecord, MemoryEvent } from '@mootbook/core'
import { createdKey, sortedJson } from '@mootbook/core/driver'
import { type Carrier, keysBroughtBy, targetOf } from './carrier.js'

export type Wording = Pick<ForeignRecord, 'topics' | 'text' | 'related'>

/** What an event says that the entry `key` reads, if it says. */
export function wordingIn(event: MemoryEvent, key: string): (Wording & { claim?: unknown }) | undefined {
  if (createdKey(event) !== key && event.type !== 'edit') return event.about
  const { topics, text, related = [], claim } = event as MemoryEvent & Wording & { claim?: unknown }
  return { topics, text, related, claim }
}

export function spelled({ topics, text, related, claim }: Wording & { claim?: unknown }): string {
  return sortedJson([topics, text, related, claim])
}

/**
 * Who brought an imported entry in. An honest load never claims an entry that is here already, but two copies
 * can import one source at once, and any key can pretend to have. Nothing tells who was first, so none has the last word.
 */
export class Holding {
  readonly key: string
  /** In order of id. */
  readonly carriers: Carrier[] = []
  readonly loaders: Set<string> = new Set()

  constructor(key: string) {
    this.key = key
  }

  /** The loader whose record is shown when theirs differ. */
  get lead(): string | undefined {
    return this.carriers[0]?.signer
  }

  get hasCreation(): boolean {
    return this.carriers.some(({ event }) => createdKey(event) === this.key)
  }

  get hasRecord(): boolean {
    return this.carriers.some(({ event }) => event.type === 'record')
  }

  /** Whether it was created with two wordings, or its loaders have not brought the same ones. */
  get isDisputed(): boolean {
    const versionOf = (carriers: Carrier[]): string[] => [...this.wordings(carriers).keys()].sort()
    const creations = this.carriers.filter(({ event }) => createdKey(event) === this.key)
    const versions = [...this.loaders].map((loader) =>
      versionOf(this.carriers.filter(({ signer }) => signer === loader)).join(),
    )
    return versionOf(creations).length > 1 || new Set(versions).size > 1
  }

  /** Each wording that was brought in, with the first carrier to bring it. */
  wordings(carriers: readonly Carrier[] = this.carriers): Map<string, { carrier: Carrier; text: string }> {
    const found = new Map<string, { carrier: Carrier; text: string }>()
    for (const carrier of carriers) {
      const wording = wordingIn(carrier.event, this.key)
      if (wording && !found.has(spelled(wording)))
        found.set(spelled(wording), { carrier, text: wording.text })
    }
    return found
  }

  isUnanimous(signers: ReadonlySet<string>): boolean {
    return [...this.loaders].every((loader) => signers.has(loader))
  }
}

/** The imported entries by key. `carriers` are those that count, in order of id. A signed claim is nobody's to bring. */
export function holdingsOf(
  carriers: readonly Carrier[],
  signedKeys: ReadonlySet<string>,
): Map<string, Holding> {
  const holdings = new Map<string, Holding>()
  for (const carrier of carriers) {
    for (const key of keysBroughtBy(carrier).filter((each) => !signedKeys.has(each))) {
      const holding = holdings.get(key) ?? new Holding(key)
      holdings.set(key, holding)
      holding.carriers.push(carrier)
      holding.loaders.add(carrier.signer)
    }
  }
  return holdings
}

export function holdingFor(holdings: ReadonlyMap<string, Holding>, event: MemoryEvent): Holding | undefined {
  const key = targetOf(event)
  return key === undefined ? undefined : holdings.get(key)
}
