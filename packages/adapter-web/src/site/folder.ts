import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { MootError, messageOf } from '@mootbook/core'
import { replaceFile } from '@mootbook/node'
import { GENERATOR } from '../assets.js'

function isOurs(folder: string): boolean {
  try {
    return readFileSync(join(folder, 'index.html'), 'utf8').includes(GENERATOR)
  } catch {
    return false
  }
}

/** A site goes into a new or empty folder, or over an earlier site. Dot files such as `.git` do not count. */
export function checkFolder(folder: string): void {
  let names: string[]
  try {
    names = readdirSync(folder).filter((name) => !name.startsWith('.'))
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException
    if (code === 'ENOENT') return
    const why = code === 'ENOTDIR' ? 'it is not a folder' : messageOf(cause)
    throw new MootError('INVALID_INPUT', `Cannot write a site in ${folder}: ${why}.`, { cause })
  }
  if (names.length > 0 && !isOurs(folder))
    throw new MootError(
      'INVALID_INPUT',
      `${folder} holds other files, such as ${JSON.stringify(names[0])}, so nothing was written. Give a new or empty folder.`,
    )
}

export function putFile(folder: string, name: string, content: string | Buffer): void {
  try {
    replaceFile(join(folder, name), content)
  } catch (cause) {
    throw new MootError('STORAGE', `Cannot write ${join(folder, name)}: ${messageOf(cause)}`, { cause })
  }
}
