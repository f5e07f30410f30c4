import { MootError } from '@mootbook/core'
import { listNotCheckedOut } from '@mootbook/node'
import { findRoot } from '../../config/root.js'
import type { Drafts } from '../../files/drafts.js'
import { adviceOnMissing, DEFAULT_COMMAND, fetchesPackage, missingPart } from '../command.js'
import { findTextLinks, LinkedDrafts } from '../files/text-links.js'
import { HOSTS } from '../hosts.js'
import { AGENTS_FILE, missingLines } from '../instructions.js'
import { JOURNAL_FILE, Journal, KNOWN_FILES } from '../journal.js'
import { type Check, type Diagnosis, fault, guarded, ok, warning } from './check.js'
import { checkGit } from './git.js'
import { checkHost } from './hosts.js'
import { checkMemory } from './memory.js'

/** A link out of the repository may well be meant, as into a folder of dotfiles. */
function inRepository(subject: string, work: () => Check[]): Promise<Check[]> {
  return guarded(subject, () => {
    try {
      return work()
    } catch (error) {
      if (!(error instanceof MootError && error.code === 'UNTRUSTED')) throw error
      return [warning(subject, `Not checked. ${error.message}`)]
    }
  })
}

function checkAgentsFile(drafts: Drafts): Check[] {
  const draft = drafts.open(AGENTS_FILE)
  const missing = missingLines(draft)
  if (missing.length === 0) return [ok(AGENTS_FILE, 'sends agents to memory')]
  const problem = draft.text === undefined ? 'There is none.' : `It lacks: ${missing.join(' ')}`
  return [fault(AGENTS_FILE, problem, 'Run: moot init')]
}

function checkCommands(drafts: Drafts, commands: readonly string[][]): Check[] {
  // With no host set up, only the lines in AGENTS.md need it, and those may say what it stands for.
  const needed = commands.length > 0 ? commands : [DEFAULT_COMMAND]
  const missing = new Set(needed.flatMap((words) => missingPart(drafts.root, words) ?? []))
  const programs = [...new Set(needed.map(([program]) => program))].join(', ')
  if (needed.some(fetchesPackage)) {
    const message = "A host's settings fetch it by a package name, which is not Mootbook's on npm."
    return [fault('command', message, 'Put "moot" or its path there.')]
  }
  if (missing.size === 0) return [ok('command', `found ${programs}`)]
  const kind = commands.length > 0 ? fault : warning
  return [...missing].map((part) => kind('command', `"${part}" cannot be found.`, adviceOnMissing(part)))
}

/** Checks all that init sets up. It changes nothing, and runs no command that the repository names. */
export async function diagnose(dir: string, kb?: string): Promise<Diagnosis> {
  const root = findRoot(dir)
  const absent = listNotCheckedOut(root, ['.moot', '.gnosis', ...KNOWN_FILES])
  if (absent.length > 0) {
    // The other checks would take each of those files for missing.
    const message = `This sparse checkout leaves out ${absent.join(', ')}, so nothing else was checked.`
    const fix = `In the project's folder, run: git sparse-checkout add ${absent.join(' ')}`
    return { ok: false, root, checks: [fault('git', message, fix)] }
  }
  const drafts = new LinkedDrafts(root, await findTextLinks(root, KNOWN_FILES))
  const [memory, git] = await Promise.all([checkMemory(root, kb), guarded('git', () => checkGit(root))])
  let journal: Journal | undefined
  const checks = [
    ...memory,
    ...git,
    ...[...drafts.links.keys()].map((name) =>
      warning(
        name,
        'It is a link that git has checked out as text, so a host on this machine cannot follow it.',
        `Where links can be made, run "git config core.symlinks true", delete it, and check it out again.`,
      ),
    ),
    ...(await guarded(JOURNAL_FILE, () => {
      journal = new Journal(drafts)
      return []
    })),
    ...(await inRepository(AGENTS_FILE, () => checkAgentsFile(drafts))),
  ]
  const commands: string[][] = []
  for (const host of HOSTS) {
    const found = await inRepository(host.title, () => {
      const result = checkHost(drafts, journal, host)
      commands.push(...result.commands)
      return result.checks
    })
    checks.push(...found)
  }
  checks.push(...checkCommands(drafts, commands))
  return { ok: checks.every(({ status }) => status !== 'fault'), root, checks }
}
