// Puts the git hook in, and takes it out. It is no part of the journal, since each clone has its own.
import * as fs from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { messageOf } from '@mootbook/core'
import { isWithin, listNotCheckedOut, replaceFile } from '@mootbook/node'
import { realFolder } from '../../config/root.js'
import { shellLine } from '../command.js'
import { findTextLinks } from '../files/text-links.js'
import type { FileChange } from '../journal.js'
import { addLefthookCommand, findLefthookConfig, LEFTHOOK_LINES } from './lefthook.js'
import { findRepository, type Repository, readHook } from './locate.js'
import { HOOK_LINE, LINE_MARK, projectLine, projectLinesIn, SCRIPT_NAME, scriptFor } from './script.js'

const EXECUTABLE = 0o755
const NEW_HOOK = '#!/bin/sh\n# Made by moot init.\n'
const SHELL_SCRIPT: RegExp = /^#!.*[/ ](ba|da|k|z)?sh\b.*\r?\n/
const OUR_LINES: readonly string[] = [HOOK_LINE, ...LEFTHOOK_LINES].map((line) => line + LINE_MARK)

interface Step extends FileChange {
  run(): void
}

export interface HookChanges {
  files: FileChange[]
  notes: string[]
}

function step(
  root: string,
  file: string,
  action: Step['action'],
  rest: Partial<Step> & Pick<Step, 'run'>,
): Step {
  const path = isWithin(root, file) ? relative(root, file).replaceAll(sep, '/') : file
  return { path, action, added: [], removed: [], ...rest }
}

function readScript({ gitDir }: Repository): string {
  return Buffer.from(readHook(join(gitDir, SCRIPT_NAME)), 'latin1').toString()
}

/** One script serves every project of the repository, and goes with the last of them. */
function planScript(root: string, repository: Repository, projects: readonly string[]): Step[] {
  const file = join(repository.gitDir, SCRIPT_NAME)
  const [before, after] = [readScript(repository), projects.length > 0 ? scriptFor(projects) : '']
  if (before === after) return []
  if (!after) return [step(root, file, 'delete', { run: () => fs.rmSync(file) })]
  return [step(root, file, before ? 'update' : 'create', { run: () => replaceFile(file, after) })]
}

/** Where a hook that cannot take a line is moved. At the same depth, its relative paths and links still hold. */
function movedHook(hook: string): string {
  return join(`${dirname(hook)}.mootbook`, 'pre-commit')
}

function wrapperFor(hook: string): string {
  return `${NEW_HOOK}# The hook that was here keeps its name in this folder, and gets links to the files that were beside it.
moved="$(dirname "$0").mootbook"
(cd "$moved" && ln -s ../${shellLine([basename(dirname(hook))])}/* .) 2>/dev/null
[ ! -x "$moved/pre-commit" ] || exec "$moved/pre-commit" "$@"
`
}

function saveHook(hook: string, text: string): void {
  replaceFile(hook, Buffer.from(text, 'latin1'), EXECUTABLE)
}

/** The line goes first, since a hook may end in `exec` or `exit`. */
function withOurLine(text: string): string {
  const [firstLine = ''] = SHELL_SCRIPT.exec(text) ?? []
  return `${firstLine}${HOOK_LINE}${LINE_MARK}\n${text.slice(firstLine.length)}`
}

function isRun({ hook, isHusky }: Repository): boolean {
  return isHusky || process.platform === 'win32' || (fs.statSync(hook).mode & 0o100) !== 0
}

/** Whether the hook runs our script, by init's line or by one that the user added. */
function runsScript(repository: Repository): boolean {
  const { top, hook } = repository
  const text = readHook(hook)
  const config = text.includes('lefthook') && findLefthookConfig(top)
  return (text + (config ? readHook(config) : '')).includes(SCRIPT_NAME) && isRun(repository)
}

/** Whether a hook of another name is a link to this one, and would be run as pre-commit after a move. */
function isLinkedTo(hook: string): boolean {
  return fs
    .readdirSync(dirname(hook), { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink() && entry.name !== basename(hook))
    .some(({ name }) => basename(fs.readlinkSync(join(dirname(hook), name))) === basename(hook))
}

/** The step that makes the hook run our script, or else why init must leave the hook alone. */
async function planHook(root: string, repository: Repository): Promise<Step | string> {
  const { top, hook, place, isHusky } = repository
  if (fs.existsSync(dirname(hook)) && !fs.statSync(dirname(hook)).isDirectory()) return 'cannot be run by git'
  if (place === 'foreign') return 'is outside this repository, and others may share it'
  if (place === 'worktree') {
    const name = relative(top, hook).replaceAll(sep, '/')
    if (listNotCheckedOut(top, [name]).length > 0) return 'is left out of this sparse checkout'
    if ((await findTextLinks(top, [name])).size > 0) return 'is a link'
  }
  const added = [HOOK_LINE]
  const stats = fs.lstatSync(hook, { throwIfNoEntry: false })
  if (!stats) return step(root, hook, 'create', { added, run: () => saveHook(hook, withOurLine(NEW_HOOK)) })
  const text = readHook(hook)
  const config = text.includes('lefthook') && findLefthookConfig(top)
  const withCommand = config && addLefthookCommand(readHook(config))
  if (withCommand) return step(root, config, 'update', { added, run: () => saveHook(config, withCommand) })
  if (stats.isFile() && (isHusky || SHELL_SCRIPT.test(text)) && isRun(repository))
    return step(root, hook, 'update', { added, run: () => saveHook(hook, withOurLine(text)) })
  // Moving a committed hook would break it for the team, if only half of the move were committed.
  if (place !== 'git' || isLinkedTo(hook))
    return stats.isSymbolicLink() ? 'is a link' : 'is not an executable shell script'
  const run = (): void => {
    fs.mkdirSync(dirname(movedHook(hook)), { recursive: true })
    fs.renameSync(hook, movedHook(hook))
    try {
      saveHook(hook, withOurLine(wrapperFor(hook)))
    } catch (error) {
      fs.renameSync(movedHook(hook), hook)
      throw error
    }
  }
  return step(root, hook, 'update', { added, run })
}

/** A `.git` that cannot be written to, as in an agent's sandbox, does not undo the rest of init. */
function runSteps(steps: readonly Step[], dryRun: boolean): HookChanges {
  const files: FileChange[] = []
  for (const { run, ...file } of steps) {
    try {
      if (!dryRun) run()
    } catch (error) {
      return {
        files,
        notes: [`Could not change the git hook, so run this again where you can: ${messageOf(error)}`],
      }
    }
    files.push(file)
  }
  return { files, notes: [] }
}

function adviceOnHook({ hook }: Repository, obstacle: string): string {
  return `${hook} ${obstacle}, so init leaves it alone. For commits to take memory along, have your pre-commit hook run this, which does nothing in other repositories: ${HOOK_LINE}`
}

export async function installGitHook(root: string, dryRun: boolean): Promise<HookChanges> {
  const repository = await findRepository(root)
  if (!repository) return { files: [], notes: [] }
  const projects = new Set([...projectLinesIn(readScript(repository)), projectLine(repository.prefix)])
  const script = planScript(root, repository, [...projects])
  if (runsScript(repository)) return runSteps(script, dryRun)

  const planned = await planHook(root, repository)
  const { files, notes } = runSteps(typeof planned === 'string' ? script : [...script, planned], dryRun)
  if (typeof planned === 'string') notes.push(adviceOnHook(repository, planned))
  return { files, notes }
}

function planRemoval(root: string, hook: string): Step[] {
  if (!fs.lstatSync(hook, { throwIfNoEntry: false })?.isFile()) return []
  const text = readHook(hook)
  const rest = text.replace(/[^\n]*\n/g, (line) => (OUR_LINES.includes(line.trim()) ? '' : line))
  if (rest === text) return []
  const removed = [HOOK_LINE]
  if (rest.replaceAll('\r', '') === NEW_HOOK)
    return [step(root, hook, 'delete', { removed, run: () => fs.rmSync(hook) })]
  const moved = movedHook(hook)
  if (rest !== wrapperFor(hook) || !fs.lstatSync(moved, { throwIfNoEntry: false }))
    return [step(root, hook, 'update', { removed, run: () => saveHook(hook, rest) })]
  const run = (): void => {
    fs.renameSync(moved, hook)
    const entries = fs.readdirSync(dirname(moved), { withFileTypes: true })
    if (entries.every((entry) => entry.isSymbolicLink())) fs.rmSync(dirname(moved), { recursive: true })
  }
  return [step(root, hook, 'update', { removed, run })]
}

export async function removeGitHook(root: string, dryRun: boolean): Promise<HookChanges> {
  const repository = await findRepository(root)
  if (!repository) return { files: [], notes: [] }
  const { top, gitDir, hook, place, prefix } = repository
  const others = projectLinesIn(readScript(repository)).filter((line) => line !== projectLine(prefix))
  // A manager of hooks that came after init has renamed our hook, or has sent git to another folder.
  const folders = [join(gitDir, 'hooks'), ...(place === 'foreign' ? [] : [dirname(hook)])]
  const hooks = [...new Set(folders.flatMap((folder) => realFolder(folder) ?? []))].flatMap((folder) =>
    ['', '.legacy', '.old'].map((ending) => join(folder, `pre-commit${ending}`)),
  )
  const files = hooks.concat(findLefthookConfig(top) ?? [])
  const removals = others.length > 0 ? [] : files.flatMap((each) => planRemoval(root, each))
  return runSteps([...removals, ...planScript(root, repository, others)], dryRun)
}

/** What to do so that commits take this project's memory along. Nothing if they do. */
export async function adviceOnGitHook(root: string): Promise<string | undefined> {
  const repository = await findRepository(root)
  if (!repository) return undefined
  if (!projectLinesIn(readScript(repository)).includes(projectLine(repository.prefix)))
    return 'Run: moot init'
  if (runsScript(repository)) return undefined
  const planned = await planHook(root, repository)
  return typeof planned === 'string' ? adviceOnHook(repository, planned) : 'Run: moot init'
}
