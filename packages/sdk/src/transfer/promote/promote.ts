import { lstatSync } from 'node:fs'
import { join, posix } from 'node:path'
import { type Entry, MootError } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import { gitLine } from '@mootbook/node'
import { Drafts } from '../../files/drafts.js'
import { requireCheckedOut } from '../../not-checked-out.js'
import type { Project } from '../../open-project.js'
import { PROMOTION_TARGETS, type PromoteRequest, type PromoteResult } from './api.js'
import { lineOf } from './origins.js'
import { AdrLog, recordsInForce } from './to-adr.js'
import { AGENTS_FILE, isInAgents, planLine } from './to-agents.js'

const FIELDS: readonly string[] = ['id', 'kb', 'to', 'title', 'folder', 'dryRun', 'author', 'agent']
const MAX_TITLE = 200
const LINK_MODE = '120000'

function checkRequest(request: PromoteRequest): void {
  const invalid = (message: string): MootError => new MootError('INVALID_INPUT', message)
  if (!isObject(request) || !Object.keys(request).every((field) => FIELDS.includes(field)))
    throw invalid(`The request must be an object with no fields but: ${FIELDS.join(', ')}.`)
  const { to, title, folder, dryRun }: PromoteRequest = request
  if (to !== undefined && !PROMOTION_TARGETS.includes(to)) throw invalid('to must be "adr" or "agents".')
  if (dryRun !== undefined && typeof dryRun !== 'boolean') throw invalid('dryRun must be true or false.')
  if (title !== undefined && (typeof title !== 'string' || title.trim() === '' || title.length > MAX_TITLE))
    throw invalid(`The title must be some words, of at most ${MAX_TITLE} characters.`)
  if (folder !== undefined && (typeof folder !== 'string' || !/^[^\0]+$/.test(folder)))
    throw invalid('The folder must be a path in the repository.')
  if (to === 'agents' && (title ?? folder) !== undefined)
    throw invalid(`A title and a folder are for an ADR, not for a line of ${AGENTS_FILE}.`)
}

/** Settled means that nothing stands against the entry: no open contest, no conflict, and no later verdict. */
function checkSettled({ id, status, supersededBy }: Entry): void {
  const wayForward = new Map([
    ['contested', 'Resolve it, or supersede it and promote the replacement.'],
    ['superseded', `Promote its replacement, ${supersededBy}.`],
    ['retracted', 'If it holds after all, write a new entry and promote that.'],
  ]).get(status)
  if (wayForward) throw new MootError('REFUSED', `Cannot promote ${id}: it is ${status}. ${wayForward}`)
}

/** With `core.symlinks=false`, git checks a link out as a file that holds its target. A further line would break it. */
async function refuseTextLink(root: string, name: string): Promise<void> {
  if (!lstatSync(join(root, name), { throwIfNoEntry: false })?.isFile()) return
  if ((await gitLine(root, 'ls-files', '--stage', '--', name))?.startsWith(LINK_MODE))
    throw new MootError(
      'REFUSED',
      `${name} is a link that git has checked out as text (core.symlinks=false), so nothing was changed. Promote the entry to an ADR, or in a clone that has links.`,
    )
}

export async function promoteEntry(memory: Project, request: PromoteRequest): Promise<PromoteResult> {
  checkRequest(request)
  const { id, kb, title, folder, dryRun, author, agent } = request
  let { entry } = await memory.get({ id, kb })
  checkSettled(entry)
  const line = await lineOf(memory, entry)
  const drafts = new Drafts(memory.root)
  const inAgents = line.some(({ promotedTo }) => promotedTo.includes(AGENTS_FILE))
    ? line.filter((each) => isInAgents(drafts, each))
    : []
  const to = request.to ?? (inAgents.length > 0 && (title ?? folder) === undefined ? 'agents' : 'adr')
  const { path, ref, isNew, text, superseded } =
    to === 'adr' ? new AdrLog(drafts, folder).plan(entry, line, title) : planLine(drafts, entry, line)
  const [own, ...replaced] = line
  const statesOlder = inAgents.some((each) => each !== own)
  const outdated = to === 'agents' ? recordsInForce(drafts, replaced) : statesOlder ? [AGENTS_FILE] : []

  // A new record's number depends on all the others in its folder.
  await requireCheckedOut(memory.root, [to === 'adr' ? posix.dirname(path) : path])
  await refuseTextLink(memory.root, path)
  drafts.check()
  const changed = drafts.changed().map(({ name }) => name)
  const isLinked = entry.evidence.some((each) => each.ref === ref) || own.importedFrom.includes(path)
  if (!dryRun && (changed.length > 0 || !isLinked)) {
    // The link goes first, so that the write gate has agreed before any file changes, and the entry is still settled.
    const { key, revision } = entry
    const evidence = [{ ref, promoted: true }]
    ;({ entry } = await memory.addEvidence({
      id: key,
      kb: entry.kb,
      revision,
      evidence,
      upkeep: true,
      author,
      agent,
    }))
    drafts.check()
    drafts.save()
  }
  return {
    entry,
    to,
    path,
    created: isNew,
    dryRun: request.dryRun === true,
    text,
    changed,
    superseded,
    outdated,
  }
}
