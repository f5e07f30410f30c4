import { basename, resolve } from 'node:path'
import { type Memory, MootError } from '@mootbook/core'
import { pagesOf } from '@mootbook/core/driver'
import { safeJson } from '@mootbook/core/view'
import { openProject } from '@mootbook/sdk'
import { asset, policy, shell } from '../assets.js'
import { projectOptionsOf, type ViewOptions } from '../options.js'
import type { SiteData } from '../views/api.js'
import { checkFolder, putFile } from './folder.js'

const PAGE_SIZE = 1000

export interface SiteOptions extends ViewOptions {
  /** A new or empty folder, or one that holds an earlier site. */
  out: string
}

export interface WrittenSite {
  /** The folder, as an absolute path. */
  out: string
  kbs: string[]
  entries: number
}

/** A page from file:// cannot fetch, so data is a script. A string is parsed quicker than a literal, and stays data. */
function parsed(value: unknown): string {
  return `JSON.parse(${safeJson(JSON.stringify(value))})`
}

/** A notebook lists its user's own notes among the entries, and nobody wrote those for a site. */
async function checkNotPrivate(memory: Memory): Promise<void> {
  if (!(await memory.store({ kb: memory.kb })).documents) return
  throw new MootError(
    'INVALID_INPUT',
    `The KB "${memory.kb}" is a notebook, so a site of it would hold every note of yours in there, and nothing was written. If that is what you want, name it: --kb ${memory.kb}.`,
  )
}

/** Writes a read-only copy of the page. Without `kb` it holds the home KB alone, since a user's own KBs are private. */
export async function writeSite(options: SiteOptions): Promise<WrittenSite> {
  if (typeof options.out !== 'string' || options.out.trim() === '')
    throw new MootError('INVALID_INPUT', 'out is blank. Give the folder to write the site in.')
  const out = resolve(options.out)
  checkFolder(out)
  const memory = await openProject(options.dir, projectOptionsOf(options))
  try {
    if (options.kb === undefined) await checkNotPrivate(memory)
    const names = options.kb === undefined ? [memory.kb] : memory.scope()
    const kbs = memory.kbs().filter(({ name }) => names.includes(name))
    const data: SiteData = {
      name: basename(memory.root),
      writtenAt: new Date().toISOString(),
      kbs: kbs.map(({ name, store }) => ({ name, store, entries: [] })),
    }
    const script = [Buffer.from(`var mootbook = ${parsed(data)}\n`)]
    let entries = 0
    for (const [at, { name }] of kbs.entries()) {
      for await (const page of pagesOf(memory, { kb: name, all: true, limit: PAGE_SIZE })) {
        script.push(Buffer.from(`mootbook.kbs[${at}].entries.push(...${parsed(page)})\n`))
        entries += page.length
      }
    }
    // The page comes first, since it marks the folder as one that a second try may write in.
    putFile(out, 'index.html', shell(['data.js', 'site.js'], policy("'none'")))
    for (const name of ['site.js', 'page.css', 'icon.svg', 'THIRD-PARTY-NOTICES.txt'] as const)
      putFile(out, name, asset(name))
    putFile(out, 'data.js', Buffer.concat(script))
    return { out, kbs: names, entries }
  } finally {
    await memory.close()
  }
}
