// `moot view --out`: writes the page and the entries as a static site.

import { readdirSync, readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { type Memory, MootError, messageOf } from '@mootbook/core'
import { listPages } from '@mootbook/core/driver'
import { safeJson } from '@mootbook/core/view'
import { replaceFile } from '@mootbook/node'
import { openProject } from '@mootbook/sdk'
import { GENERATOR, pageHtml, readAsset, securityPolicy } from './assets.js'
import { toProjectOptions, type ViewOptions } from './server.js'
import type { SiteData } from './views/api.js'

function holdsSite(folder: string): boolean {
  try {
    return readFileSync(join(folder, 'index.html'), 'utf8').includes(GENERATOR)
  } catch {
    return false
  }
}

/** A site goes into a new or empty folder, or over an earlier site. Dot files such as `.git` do not count. */
function checkFolder(folder: string): void {
  let names: string[]
  try {
    names = readdirSync(folder).filter((name) => !name.startsWith('.'))
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException
    if (code === 'ENOENT') return
    const why = code === 'ENOTDIR' ? 'it is not a folder' : messageOf(cause)
    throw new MootError('INVALID_INPUT', `Cannot write a site in ${folder}: ${why}.`, { cause })
  }
  if (names.length > 0 && !holdsSite(folder))
    throw new MootError(
      'INVALID_INPUT',
      `${folder} holds other files, such as ${JSON.stringify(names[0])}, so nothing was written. Give a new or empty folder.`,
    )
}

function putFile(folder: string, name: string, content: string | Buffer): void {
  try {
    replaceFile(join(folder, name), content)
  } catch (cause) {
    throw new MootError('STORAGE', `Cannot write ${join(folder, name)}: ${messageOf(cause)}`, { cause })
  }
}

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

/** A page on file:// cannot fetch, so its data is a script. `JSON.parse` is faster than a literal, and runs no code. */
function asScript(value: unknown): string {
  return `JSON.parse(${safeJson(JSON.stringify(value))})`
}

/** A KB of documents lists its user's private notes among the entries, so it is published only if it is named. */
async function checkNotPrivate(memory: Memory, kb: string): Promise<void> {
  if (!(await memory.store({ kb })).documents) return
  throw new MootError(
    'INVALID_INPUT',
    `The KB "${kb}" is a notebook, so a site of it would hold every note of yours in there, and nothing was written. If that is what you want, name it: --kb ${kb}.`,
  )
}

/** Writes a read-only copy of the page. Without `kb` it holds the home KB alone, since a user's own KBs are private. */
export async function writeSite(options: SiteOptions): Promise<WrittenSite> {
  if (typeof options.out !== 'string' || options.out.trim() === '')
    throw new MootError('INVALID_INPUT', 'out is blank. Give the folder to write the site in.')
  const out = resolve(options.out)
  checkFolder(out)
  const memory = await openProject(options.dir, toProjectOptions(options))
  try {
    const names = options.kb === undefined ? [memory.kb] : memory.scope()
    const named = String(options.kb ?? '').split(/\s*,\s*/)
    for (const kb of names) if (!named.includes(kb)) await checkNotPrivate(memory, kb)
    const kbs = memory.kbs().filter(({ name }) => names.includes(name))
    const data: SiteData = {
      name: basename(memory.root),
      writtenAt: new Date().toISOString(),
      kbs: kbs.map(({ name, store }) => ({ name, store, entries: [] })),
    }
    const script = [Buffer.from(`var mootbook = ${asScript(data)}\n`)]
    let entries = 0
    for (const [at, { name }] of kbs.entries()) {
      for await (const page of listPages(memory, { kb: name, all: true, limit: PAGE_SIZE })) {
        script.push(Buffer.from(`mootbook.kbs[${at}].entries.push(...${asScript(page)})\n`))
        entries += page.length
      }
    }
    // index.html goes first: it marks the folder as ours, so that a second try may write there.
    putFile(out, 'index.html', pageHtml(['data.js', 'site.js'], securityPolicy("'none'")))
    for (const name of ['site.js', 'page.css', 'icon.svg', 'THIRD-PARTY-NOTICES.txt'] as const)
      putFile(out, name, readAsset(name))
    putFile(out, 'data.js', Buffer.concat(script))
    return { out, kbs: names, entries }
  } finally {
    await memory.close()
  }
}
