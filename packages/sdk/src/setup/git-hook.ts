// Installs the pre-commit hook, and removes it. It is not in the journal, since each clone has its own.
// Hooks are read and written as Latin-1, which keeps every byte whatever their encoding.
import * as fs from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { messageOf } from '@mootbook/core'
import { CONFIG_FILE, gitLine, isWithin, listNotCheckedOut, replaceFile, statIfExists } from '@mootbook/node'
import { BUILT_IN } from '../config/built-in.js'
import { realFolder } from '../config/root.js'
import { findLineEnd, findTextLinks } from '../files/drafts.js'
import { shellLine } from './command.js'
import type { FileChange } from './journal.js'

const SCRIPT_NAME = 'mootbook-commit'

/** For a pre-commit hook. It may be committed, since it does nothing in a clone where init has not run. */
const HOOK_LINE: string = `sh "$(git rev-parse --git-common-dir)/${SCRIPT_NAME}" 2>/dev/null || true`

/** Ends each line that init adds to a file. It also keeps a carriage return from a checkout out of the command. */
const LINE_MARK = ' # Mootbook'

/**
 * The script that adds memory to a commit, for the projects that `projectLines` name. It is plain shell, so that it
 * works in a git client that has no `moot` on its PATH. It is kept in git's own folder, where no clone can change it.
 */
function buildScript(projectLines: readonly string[], program: string | undefined): string {
  const restore = program
    ? `${shellLine([process.execPath, program])} hook git || moot hook git`
    : 'moot hook git'
  const stores = [...BUILT_IN.values()]
  const paths = [CONFIG_FILE, ...new Set(stores.flatMap(({ git }) => git?.paths ?? []))]
  const editedInPlace = stores.flatMap(({ git }) => git?.editedInPlace ?? []).map((path) => `*${path}*`)
  return String.raw`#!/bin/sh
# Made by moot init. The pre-commit hook runs it, to add new memory to the commit.

# A merge, rebase, cherry-pick or revert commits only what it brings.
[ -z "$GIT_REFLOG_ACTION" ] || exit
dir=$(git rev-parse --git-dir)
for state in MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply; do
  [ ! -e "$dir/$state" ] || exit
done

case $GIT_INDEX_FILE in
  # "git commit -a". Git drops this index if the commit fails.
  */index.lock) ;;
  # A plain commit. With nothing staged, it is about to fail or only rewords.
  */index) git diff --cached --quiet && exit ;;
  # "git commit <path>" has a temporary index, and the real one would not learn of the addition.
  *) exit ;;
esac

# Memory that "git clean" took is put back from its safety copy. Node starts only if some may be missing:
# a copy has no file, or is of a file that is edited in place, which can lose single lines.
missing=$( (cd "$(dirname "$0")/mootbook/uncommitted" && find . -name '*.jsonl') | cut -d / -f 3- |
  while IFS= read -r name; do
    case $name in (${editedInPlace.join('|') || '""'}) ;; (*) [ -f "$name" ] && continue ;; esac
    echo "$name"
  done)
if [ -n "$missing" ]; then
  { ${restore}; } </dev/null >/dev/null
fi

# Adds a project's new and changed memory, with the marks that a migration leaves, and its config if that is new.
# A staged file that has changed since is added again, or the commit would get text that a purge has erased.
# Ignored files, and those that the user is taking out of git, stay out.
add() {
  git --no-optional-locks --no-literal-pathspecs status --porcelain --untracked-files=all --no-renames -- \
    ${paths.map((path) => `"$1${path}"`).join(' ')} |
    awk '{ path = substr($0, 4) } /^D/ { removed[path] = 1 } /^.M.*\.json"?$/ { next }
      /^(\?\?|.M)/ && !removed[path] { print path }' |
    git update-index --add --stdin
}

${projectLines.join('\n')}
`
}

/** The line that names a project, by its path from the repository's top with a closing slash. */
function projectLine(prefix: string): string {
  return `add ${shellLine([`./${prefix}`.replace(/[*?[\\]/g, '\\$&')])}`
}

const NEW_HOOK = '#!/bin/sh\n# Made by moot init.\n'
const SHELL_SCRIPT: RegExp = /^#!.*[/ ](ba|da|k|z)?sh\b.*\r?\n/
const LEFTHOOK_COMMAND: string = `mootbook: { run: '${HOOK_LINE}' }`
const LEFTHOOK_COMMANDS: string = `commands: { ${LEFTHOOK_COMMAND} }`
const OUR_LINES: readonly string[] = [HOOK_LINE, LEFTHOOK_COMMAND, LEFTHOOK_COMMANDS].map(
  (line) => line + LINE_MARK,
)

interface HookLocation {
  /** The top of the worktree. */
  top: string
  /** The folder that all worktrees share. */
  gitDir: string
  /** The pre-commit hook that is the user's to edit. */
  hook: string
  /** `chosen` is an outside folder that this repository's own config names; `foreign` is any other outside folder. */
  place: 'git' | 'worktree' | 'chosen' | 'foreign'
  /** Husky runs the hook through sh, so it needs neither a first line nor a mode. */
  isHusky: boolean
  /** The lines of our script that name this project, and the repository's other projects. */
  project: string
  projects: string[]
}

interface Step extends Partial<Pick<FileChange, 'added' | 'removed'>> {
  file: string
  action: FileChange['action']
  run(): void
}

interface Changes {
  files: FileChange[]
  notes: string[]
}

export async function installGitHook(root: string, dryRun: boolean, program?: string): Promise<Changes> {
  const location = await locateHook(root)
  if (!location) return { files: [], notes: [] }
  const steps = planScript(location, [...new Set([...location.projects, location.project])], program)
  const planned = runsScript(location) ? [] : await planHook(location)
  if (typeof planned !== 'string') return runSteps(root, [...steps, ...planned], dryRun)
  const { files, notes } = runSteps(root, steps, dryRun)
  return { files, notes: [...notes, adviceOnObstacle(location, planned)] }
}

export async function removeGitHook(root: string, dryRun: boolean, program?: string): Promise<Changes> {
  const location = await locateHook(root)
  if (!location) return { files: [], notes: [] }
  const { top, gitDir, hook, place, project, projects } = location
  const others = projects.filter((line) => line !== project)
  // A hook manager that came after init may have renamed our hook, or have sent git to another folder.
  const folders = [join(gitDir, 'hooks'), ...(place === 'foreign' ? [] : [dirname(hook)])]
  const files = [...new Set(folders.flatMap((folder) => realFolder(folder) ?? []))]
    .flatMap((folder) => ['', '.legacy', '.old'].map((ending) => join(folder, `pre-commit${ending}`)))
    .concat(findLefthookConfig(top) ?? [])
  const removals = others.length > 0 ? [] : files.flatMap(planRemoval)
  return runSteps(root, [...removals, ...planScript(location, others, program)], dryRun)
}

/** Says what to do so that commits include this project's memory. Resolves to undefined if they already do. */
export async function adviceOnGitHook(root: string): Promise<string | undefined> {
  const location = await locateHook(root)
  if (!location) return undefined
  if (!location.projects.includes(location.project)) return 'Run: moot init'
  if (runsScript(location)) return undefined
  const planned = await planHook(location)
  return typeof planned === 'string' ? adviceOnObstacle(location, planned) : 'Run: moot init'
}

function adviceOnObstacle({ hook }: HookLocation, obstacle: string): string {
  return `${hook} ${obstacle}, so init leaves it alone. For commits to take memory along, have your pre-commit hook run this, which does nothing in other repositories: ${HOOK_LINE}`
}

/** A `.git` that cannot be written to, as in an agent's sandbox, does not undo the rest of init. */
function runSteps(root: string, steps: readonly Step[], dryRun: boolean): Changes {
  const files: FileChange[] = []
  for (const { file, action, added = [], removed = [], run } of steps) {
    try {
      if (!dryRun) run()
    } catch (error) {
      return {
        files,
        notes: [`Could not change the git hook, so run this again where you can: ${messageOf(error)}`],
      }
    }
    files.push({ path: isWithin(root, file) ? gitPath(root, file) : file, action, added, removed })
  }
  return { files, notes: [] }
}

/** Finds the file that git runs before a commit. Resolves to undefined outside a repository. */
async function locateHook(root: string): Promise<HookLocation | undefined> {
  const [paths, chosen] = await Promise.all([
    gitLine(root, 'rev-parse', '--show-toplevel', '--git-common-dir', '--git-path', 'hooks'),
    // With --local, git reads no included file, which could be one that came with the clone.
    gitLine(root, 'config', '--local', 'core.hooksPath'),
  ])
  const [top, gitDir, hooks] = paths?.split('\n').map((path) => resolve(root, path)) ?? []
  if (!top || !gitDir || !hooks) return undefined
  // Husky rewrites its own folder at each install, and runs the hooks in the folder above.
  const isHusky = basename(hooks) === '_'
  const folder = isHusky ? dirname(hooks) : hooks
  const real = realPath(folder)

  let place: HookLocation['place'] = 'foreign'
  if (isWithin(gitDir, real)) place = isWithin(gitDir, folder) ? 'git' : 'foreign'
  else if (isWithin(top, real)) place = 'worktree'
  else if (chosen && !isWithin(top, folder) && !statIfExists(folder)?.isSymbolicLink()) place = 'chosen'

  const usual = join(place === 'worktree' ? real : folder, 'pre-commit')
  // The pre-commit tool rewrites its hook too, and first runs the one that it finds under this name.
  const hook = readIfFile(usual).includes('File generated by pre-commit') ? `${usual}.legacy` : usual
  const project = projectLine(root === top ? '' : `${gitPath(top, root)}/`)
  const script = readIfFile(join(gitDir, SCRIPT_NAME), 'utf8')
  const projects = script.split('\n').filter((line) => line.startsWith('add '))
  return { top, gitDir, hook, place, isHusky, project, projects }
}

/** One script serves every project of the repository, and is deleted with the last of them. */
function planScript({ gitDir }: HookLocation, projects: readonly string[], program?: string): Step[] {
  const file = join(gitDir, SCRIPT_NAME)
  const [before, after] = [
    readIfFile(file, 'utf8'),
    projects.length > 0 ? buildScript(projects, program) : '',
  ]
  if (before === after) return []
  if (!after) return [{ file, action: 'delete', run: () => fs.rmSync(file) }]
  return [{ file, action: before ? 'update' : 'create', run: () => replaceFile(file, after) }]
}

/** Whether the hook runs our script, by init's line or by one that the user added. */
function runsScript(location: HookLocation): boolean {
  const text = readIfFile(location.hook)
  const config = text.includes('lefthook') && findLefthookConfig(location.top)
  return (text + (config ? readIfFile(config) : '')).includes(SCRIPT_NAME) && isEnabled(location)
}

function isEnabled({ hook, isHusky }: HookLocation): boolean {
  return isHusky || process.platform === 'win32' || (fs.statSync(hook).mode & 0o100) !== 0
}

/** The step that makes the hook run our script, or else the reason why init must leave the hook alone. */
async function planHook(location: HookLocation): Promise<Step[] | string> {
  const { top, hook, place, isHusky } = location
  if (fs.existsSync(dirname(hook)) && !realFolder(dirname(hook))) return 'cannot be run by git'
  if (place === 'foreign') return 'is outside this repository, and others may share it'
  if (place === 'worktree') {
    if (listNotCheckedOut(top, [gitPath(top, hook)]).length > 0) return 'is left out of this sparse checkout'
    if ((await findTextLinks(top, [gitPath(top, hook)])).size > 0) return 'is a link'
  }
  const added = [HOOK_LINE]
  const stats = statIfExists(hook)
  if (!stats)
    return [{ file: hook, action: 'create', added, run: () => saveHook(hook, withOurLine(NEW_HOOK)) }]
  const update = (file: string, run: () => void): Step[] => [{ file, action: 'update', added, run }]

  const text = readIfFile(hook)
  const config = text.includes('lefthook') && findLefthookConfig(top)
  const withCommand = config && addLefthookCommand(readIfFile(config))
  if (withCommand) return update(config, () => saveHook(config, withCommand))
  if (stats.isFile() && (isHusky || SHELL_SCRIPT.test(text)) && isEnabled(location))
    return update(hook, () => saveHook(hook, withOurLine(text)))
  // Moving a committed hook would break it for the team, if only half of the move were committed.
  if (place === 'git' && !isLinkTarget(hook)) return update(hook, () => wrapHook(hook))
  return stats.isSymbolicLink() ? 'is a link' : 'is not an executable shell script'
}

/** The line goes first, since a hook may end in `exec` or `exit`. */
function withOurLine(text: string): string {
  const [firstLine = ''] = SHELL_SCRIPT.exec(text) ?? []
  return `${firstLine}${HOOK_LINE}${LINE_MARK}\n${text.slice(firstLine.length)}`
}

/** Whether a hook of another name links to this one, and so would be run as pre-commit after a move. */
function isLinkTarget(hook: string): boolean {
  return fs
    .readdirSync(dirname(hook), { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink() && entry.name !== basename(hook))
    .some(({ name }) => basename(fs.readlinkSync(join(dirname(hook), name))) === basename(hook))
}

/** Where a hook that cannot take a line is moved. At the same depth, its relative paths and links still work. */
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

function wrapHook(hook: string): void {
  fs.mkdirSync(dirname(movedHook(hook)), { recursive: true })
  fs.renameSync(hook, movedHook(hook))
  try {
    saveHook(hook, withOurLine(wrapperFor(hook)))
  } catch (error) {
    fs.renameSync(movedHook(hook), hook)
    throw error
  }
}

function unwrapHook(hook: string): void {
  const folder = dirname(movedHook(hook))
  fs.renameSync(movedHook(hook), hook)
  const entries = fs.readdirSync(folder, { withFileTypes: true })
  if (entries.every((entry) => entry.isSymbolicLink())) fs.rmSync(folder, { recursive: true })
}

function planRemoval(file: string): Step[] {
  const text = statIfExists(file)?.isFile() ? readIfFile(file) : ''
  const rest = text.replace(/[^\n]*\n/g, (line) => (OUR_LINES.includes(line.trim()) ? '' : line))
  if (rest === text) return []
  const removed = [HOOK_LINE]
  if (rest.replaceAll('\r', '') === NEW_HOOK)
    return [{ file, action: 'delete', removed, run: () => fs.rmSync(file) }]
  const isWrapper = rest === wrapperFor(file) && statIfExists(movedHook(file))
  return [
    { file, action: 'update', removed, run: () => (isWrapper ? unwrapHook(file) : saveHook(file, rest)) },
  ]
}

/** Lefthook rewrites its hook at each install, so our line goes in its config, unless that is a link. */
function findLefthookConfig(top: string): string | undefined {
  return fs
    .readdirSync(top)
    .filter((name) => /^\.?lefthook\.ya?ml$/.test(name))
    .map((name) => join(top, name))
    .find((path) => fs.lstatSync(path).isFile())
}

/** Adds our command as one line, which undo can delete. Returns undefined unless `pre-commit` is there in block style. */
function addLefthookCommand(config: string): string | undefined {
  const firstIndent = (yaml: string): string => /^( +)[^\s#]/m.exec(yaml)?.[1] ?? ''
  const section = /^(pre-commit: *(?:#.*)?\r?\n)((?:(?:[ #].*)?(?:\r?\n|$))*)/m.exec(config)
  const [, heading = '', body = ''] = section ?? []
  const indent = firstIndent(body)
  if (!section || !indent) return undefined
  const start = section.index + heading.length
  const insert = (at: number, line: string): string =>
    `${config.slice(0, at)}${line}${LINE_MARK}${findLineEnd(config)}${config.slice(at)}`

  const commands = new RegExp(`^${indent}["']?commands\\b.*\\r?\\n?`, 'm').exec(body)
  if (!commands) return insert(start, indent + LEFTHOOK_COMMANDS)
  const end = commands.index + commands[0].length
  const inner = firstIndent(body.slice(end))
  return inner.length > indent.length ? insert(start + end, inner + LEFTHOOK_COMMAND) : undefined
}

function readIfFile(path: string, encoding: BufferEncoding = 'latin1'): string {
  return fs.existsSync(path) && fs.statSync(path).isFile() ? fs.readFileSync(path, encoding) : ''
}

function saveHook(hook: string, text: string): void {
  replaceFile(hook, Buffer.from(text, 'latin1'), 0o755)
}

/** Follows links in the path of a folder that need not exist yet. */
function realPath(folder: string): string {
  if (folder === dirname(folder)) return folder
  return realFolder(folder) ?? join(realPath(dirname(folder)), basename(folder))
}

function gitPath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, '/')
}
