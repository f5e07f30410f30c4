// A database holds many KBs. Which one a project reaches is never up to a file that came with the clone.
import { createHash } from 'node:crypto'
import { hostname } from 'node:os'
import { basename, resolve } from 'node:path'
import { gitLine } from '@mootbook/node'
import { realFolder } from '../root.js'
import { OWN_KB } from './fields.js'
import { repositoryAt, withoutGit } from './remote.js'

const PLAIN: RegExp = /^[a-z0-9][a-z0-9._/-]*$/
const LONGEST = 100

/** Whatever cannot be spelt in a name goes into a hash, so that no repository can take another's. */
function hashed(readable: string, identity: readonly string[]): string {
  const head = readable.replace(/[^a-z0-9._/+-]+/g, '-').replace(/^[^a-z0-9]+/, '') || 'kb'
  const hash = createHash('sha256').update(JSON.stringify(identity)).digest('hex')
  return `${head.slice(0, LONGEST - 21)}~${hash.slice(0, 20)}`
}

function nameOfFolder(folder: string, subfolder: string, kb: string): string {
  return hashed(`local/${basename(folder).toLowerCase()}`, [hostname(), folder, subfolder, kb])
}

/** The repository's top folder, and the project's folder within it. */
async function placeOf(root: string): Promise<{ top: string; subfolder: string }> {
  const subfolder = ((await gitLine(root, 'rev-parse', '--show-prefix')) ?? '').replace(/\/$/, '')
  return { top: resolve(root, subfolder.replace(/[^/]+/g, '..')), subfolder }
}

/** Of several addresses git fetches from the first. One whose host has no dot may be short for another, by `insteadOf`. */
async function originOf(root: string): Promise<string | undefined> {
  const [first] =
    (await gitLine(root, 'config', '--local', '--get-all', 'remote.origin.url'))?.split('\n') ?? []
  if (first === undefined || !/^[^./]+\//.test(repositoryAt(first) ?? '')) return first
  return (await gitLine(root, 'remote', 'get-url', 'origin')) ?? first
}

/**
 * The name that all clones of the project arrive at, such as `github.com/acme/api`: where it was cloned from,
 * then its folder within that repository, then the KB. Nothing for a project with no `origin`.
 */
export async function nameByOrigin(root: string, kb: string): Promise<string | undefined> {
  const [origin, { top, subfolder }] = await Promise.all([originOf(root), placeOf(root)])
  if (origin === undefined) return undefined
  const repository = repositoryAt(origin)
  if (repository === undefined) {
    const folder = resolve(top, origin.replace(/^file:\/\//i, ''))
    return nameOfFolder(withoutGit(realFolder(folder) ?? folder), subfolder, kb)
  }
  const name = `${repository}${subfolder && `:${subfolder}`}${kb === OWN_KB ? '' : `+${kb}`}`
  const isPlain =
    [repository, subfolder || kb, kb].every((part) => PLAIN.test(part)) && name.length <= LONGEST
  // In an address that could not be read, what stands before an @ or after a ? may be a secret.
  return isPlain ? name : hashed(name.toLowerCase().replace(/^.*@|\?.*/g, ''), [repository, subfolder, kb])
}

/** The name to record for a project. One with no `origin` gets the name that its clones on this machine arrive at. */
export async function defaultSharedName(root: string, kb: string): Promise<string> {
  const { top, subfolder } = await placeOf(root)
  return (await nameByOrigin(root, kb)) ?? nameOfFolder(top, subfolder, kb)
}
