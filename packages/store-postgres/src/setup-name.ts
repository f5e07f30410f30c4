// A project's default name in a database that holds many KBs. It is derived from git's own config,
// because a file that came with the clone must never choose which KB a project reaches.
import { createHash } from 'node:crypto'
import { existsSync, realpathSync } from 'node:fs'
import { hostname } from 'node:os'
import { basename, resolve } from 'node:path'
import { gitLine } from '@mootbook/node'

const PLAIN_NAME: RegExp = /^[a-z0-9][a-z0-9._/-]*$/
const MAX_NAME_LENGTH = 100
/** A URL, with or without a login and a port. As for git, a login ends where `?` or `#` begins. */
const URL_FORM: RegExp = /^(?!file:)([a-z][a-z0-9+]*):\/\/(?:[^/?#]*@)?(\[[^\]/]+\]|[^/:]+)(?::\d*)?\/(.+)$/i
const SCP_FORM: RegExp = /^(?:[^/:]*@)?(\[[^\]/]+\]|[^/:]{2,}):(?!\/\/)(.+)$/
/** Services that give a repository another address for SSH than for HTTPS. */
const HOST_ALIASES: readonly [RegExp, string][] = [
  [/^(?:ssh|www)\.(github\.com\/)/, '$1'],
  [/^(?:altssh|www)\.((?:gitlab\.com|bitbucket\.org)\/)/, '$1'],
  [/^ssh\.dev\.azure\.com\/v3\/([^/]+\/[^/]+)\//, 'dev.azure.com/$1/_git/'],
]

/** The name to save for a project. One with no `origin` gets the name that its clones on this machine arrive at. */
export async function defaultSharedName(root: string, kb: string): Promise<string> {
  const { top, subfolder } = await locateProject(root)
  return (await nameByOrigin(root, kb)) ?? nameByFolder(top, subfolder, kb)
}

/**
 * The name that all clones of the project arrive at, such as `github.com/acme/api`: where it was cloned from,
 * then its folder within that repository, then the KB. Returns undefined if there is no `origin`.
 */
export async function nameByOrigin(root: string, kb: string): Promise<string | undefined> {
  const [origin, { top, subfolder }] = await Promise.all([readOrigin(root), locateProject(root)])
  if (origin === undefined) return undefined
  const repository = parseRemote(origin)
  if (repository === undefined) {
    const folder = resolve(top, origin.replace(/^file:\/\//i, ''))
    return nameByFolder(withoutGit(existsSync(folder) ? realpathSync.native(folder) : folder), subfolder, kb)
  }
  const name = `${repository}${subfolder && `:${subfolder}`}${kb === 'project' ? '' : `+${kb}`}`
  const isPlain = [repository, subfolder || kb, kb].every((part) => PLAIN_NAME.test(part))
  if (isPlain && name.length <= MAX_NAME_LENGTH) return name
  // In an address that could not be parsed, what stands before an @ or after a ? may be a secret.
  return hashedName(name.toLowerCase().replace(/^.*@|\?.*/g, ''), [repository, subfolder, kb])
}

function nameByFolder(folder: string, subfolder: string, kb: string): string {
  return hashedName(`local/${basename(folder).toLowerCase()}`, [hostname(), folder, subfolder, kb])
}

/** Whatever cannot be spelt in a name goes into a hash, so that no repository can take another's name. */
function hashedName(readable: string, identity: readonly string[]): string {
  const head = readable.replace(/[^a-z0-9._/+-]+/g, '-').replace(/^[^a-z0-9]+/, '') || 'kb'
  const hash = createHash('sha256').update(JSON.stringify(identity)).digest('hex')
  return `${head.slice(0, MAX_NAME_LENGTH - 21)}~${hash.slice(0, 20)}`
}

/** The repository's top folder, and the project's folder within it. */
async function locateProject(root: string): Promise<{ top: string; subfolder: string }> {
  const subfolder = ((await gitLine(root, 'rev-parse', '--show-prefix')) ?? '').replace(/\/$/, '')
  return { top: resolve(root, subfolder.replace(/[^/]+/g, '..')), subfolder }
}

/** Git fetches from the first of several addresses. A host with no dot may be short for another, by `insteadOf`. */
async function readOrigin(root: string): Promise<string | undefined> {
  const first = (await gitLine(root, 'config', '--local', '--get-all', 'remote.origin.url'))?.split('\n')[0]
  if (first === undefined || !/^[^./]+\//.test(parseRemote(first) ?? '')) return first
  return (await gitLine(root, 'remote', 'get-url', 'origin')) ?? first
}

/** A remote's host and path, without its login, and the same for SSH and HTTPS. Returns undefined for a folder. */
function parseRemote(remote: string): string | undefined {
  const [, scheme = '', ...inUrl] = URL_FORM.exec(remote) ?? []
  const [host, path] = scheme ? inUrl : (SCP_FORM.exec(remote)?.slice(1) ?? [])
  if (host === undefined || path === undefined) return undefined
  // A helper's address, as in `hg::https://…`, may have a login of its own.
  const plain = /^https?$/i.test(scheme) ? path.replace(/[?#].*/, '') : path.replace(/\/\/[^/]*@/, '//')
  const repository = `${host}/${withoutGit(plain.replace(/^\/+/, ''))}`.toLowerCase()
  return HOST_ALIASES.reduce((name, [alias, usual]) => name.replace(alias, usual), repository)
}

function withoutGit(path: string): string {
  return path.replace(/\/?\.git\/*$|\/+$/, '')
}
