// What all of a user's processes remember about the kernel at one address. It is kept in the cache, and holds no notes.
import { mkdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { digest } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { defaultCacheDir, replaceFile, tryFiles } from '@mootbook/node'

interface Facts {
  /** No call may be sent before this time. */
  pausedUntil?: number
  /** How often in a row a login was refused, by its digest. */
  refusals?: Record<string, number | undefined>
  /** By version: true if the trial passed, or else the step that failed. */
  trials?: Record<string, true | string | undefined>
}

/** By file, for a cache that cannot be written to. */
const unsaved: Map<string, Facts> = new Map()

export class KernelMemo {
  private readonly file: string

  constructor(url: string) {
    this.file = join(defaultCacheDir(), 'siyuan', `${digest(url)}.json`)
  }

  read(): Facts {
    try {
      const facts: unknown = unsaved.get(this.file) ?? JSON.parse(readFileSync(this.file, 'utf8'))
      return isObject(facts) ? facts : {}
    } catch {
      return {}
    }
  }

  update(change: (facts: Facts) => Facts): void {
    const before = this.read()
    const facts = { ...before, ...change(before) }
    const isSaved = tryFiles(() => {
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 })
      replaceFile(this.file, JSON.stringify(facts), 0o600)
      return true
    })
    if (isSaved) unsaved.delete(this.file)
    else unsaved.set(this.file, facts)
  }
}
