// What init cannot do itself, or has done with a catch.
import { homedir } from 'node:os'
import { isAbsolute } from 'node:path'
import { messageOf } from '@mootbook/core'
import { gitLine } from '@mootbook/node'
import { realFolder } from '../config/root.js'
import type { Drafts } from '../files/drafts.js'
import { adviceOnMissing, missingPart, shellLine } from './command.js'
import { filesOf, HOSTS, type Host, isInstalled } from './hosts.js'
import { AGENTS_FILE } from './instructions.js'
import type { FileChange } from './journal.js'
import { adviceOnPi, piState } from './pi.js'

export function isHome(root: string): boolean {
  return root === realFolder(homedir())
}

export function notesOnCommand(root: string, command: readonly string[]): string[] {
  const missing = missingPart(root, command)
  const paths = command.filter((word) => /[/\\]/.test(word))
  return [
    missing && `"${missing}" cannot be found, so agents cannot run it yet. ${adviceOnMissing(missing)}`,
    paths.some(isAbsolute) && 'The command holds a path of this machine, which a teammate may not have.',
    !paths.every(isAbsolute) &&
      "The command holds a relative path, so start each host in the project's folder.",
  ].filter((note) => typeof note === 'string')
}

function noteOnPi(drafts: Drafts, pi: Host): string | undefined {
  try {
    const advice = adviceOnPi(piState(drafts, pi))
    return advice && `For pi: ${advice}`
  } catch (error) {
    return `For pi: ${messageOf(error)}`
  }
}

export function notesOnHosts(drafts: Drafts, hosts: readonly Host[], files: readonly FileChange[]): string[] {
  const uses = (...names: string[]): boolean => hosts.some(({ name }) => names.includes(name))
  const isNew = files.some(({ path, action }) => path === AGENTS_FILE && action === 'create')
  return [
    ...hosts.map((host) => files.some(({ path }) => filesOf(host).includes(path)) && host.nextStep),
    ...hosts.map((host) => host.name === 'pi' && noteOnPi(drafts, host)),
    isNew &&
      uses('pi', 'opencode') &&
      drafts.has('CLAUDE.md') &&
      `pi and opencode read ${AGENTS_FILE} in place of CLAUDE.md. Move there what they should still be told.`,
    uses('codex', 'pi') &&
      drafts.has('AGENTS.override.md') &&
      `Codex and pi read AGENTS.override.md in place of ${AGENTS_FILE}. Copy the two lines there.`,
  ].filter((note) => typeof note === 'string')
}

/** For a run that was given no hosts, and has found those. */
export function notesOnOtherHosts(root: string, found: readonly Host[]): string[] {
  const names = (hosts: readonly Host[]): string[] => hosts.map(({ name }) => name)
  const others = isHome(root) ? [] : HOSTS.filter((host) => !found.includes(host) && isInstalled(host))
  if (others.length > 0)
    return [
      `Not set up, since only your home shows them. For those you use here: moot init --host ${names(others).join()}`,
    ]
  return found.length > 0 ? [] : [`No host was found. Name yours with --host: ${names(HOSTS).join(', ')}.`]
}

/** Those of the paths that git ignores. They need not exist. */
export async function ignoredOf(root: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return []
  return (await gitLine(root, '--no-literal-pathspecs', 'check-ignore', '--', ...paths))?.split('\n') ?? []
}

export async function notesOnGit(root: string, files: readonly FileChange[]): Promise<string[]> {
  const paths = files.map(({ path }) => path).filter((path) => !isAbsolute(path) && !path.startsWith('.git/'))
  if (paths.length === 0 || !(await gitLine(root, 'rev-parse', '--git-dir'))) return []
  const ignored = await ignoredOf(root, paths)
  const shared = paths.filter((path) => !ignored.includes(path))
  return [
    ignored.length > 0 && `Git ignores ${ignored.join(', ')}, so a teammate must run "moot init" too.`,
    shared.length > 0 && `To share the set-up: git add ${shellLine(shared)}`,
  ].filter((note) => typeof note === 'string')
}
