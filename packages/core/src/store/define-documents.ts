import { MootError, messageOf, quoted } from '../errors.js'
import { belongsToPeople } from '../model/authority.js'
import type { Entry } from '../model/entry.js'
import { isDecision, keysOf } from '../model/events.js'
import { allows, refusal } from '../model/lifecycle.js'
import { createQueue } from '../util.js'
import type { Changes } from './changes.js'
import {
  DOCUMENT_MODES,
  type DocumentChange,
  type DocumentMode,
  type DocumentRequest,
  type Documents,
  type DocumentsDriver,
  type Keyed,
} from './documents.js'
import type { Awaitable } from './driver.js'
import { checkFlag, checkName, checkRequest, checkText, invalid } from './input.js'
import type { Attribution } from './memory-store.js'
import type { Reader } from './reader.js'

const TARGET: readonly string[] = ['id', 'revision']
const FIELDS: Record<DocumentMode, readonly string[]> = {
  create: ['title', 'text', 'to', 'confirm'],
  edit: [...TARGET, 'text', 'confirm'],
  append: [...TARGET, 'text', 'at'],
  'replace-section': [...TARGET, 'text'],
  'delete-section': TARGET,
  delete: [...TARGET, 'confirm'],
  move: [...TARGET, 'to', 'at'],
}

function checkMode(request: DocumentRequest): void {
  checkRequest(request)
  if (!DOCUMENT_MODES.includes(request.mode))
    throw invalid(`mode ${quoted(String(request.mode))} is not one of ${DOCUMENT_MODES.join(', ')}.`)
  checkRequest(request, ['mode', ...FIELDS[request.mode], 'author', 'agent'])
}

/** All of a change that can be checked without reading the store. */
export function checkDocumentRequest(request: DocumentRequest): DocumentRequest {
  checkMode(request)
  checkFlag(request.confirm, 'confirm')
  if (request.mode === 'create') {
    const text =
      request.text === undefined || request.text === '' ? undefined : checkText(request.text, 'text')
    return { ...request, title: checkName(request.title, 'title'), text }
  }
  const { mode, revision, text, at } = request
  if (revision === undefined)
    throw invalid('revision is missing. Read what you mean to change, and give the revision of that read.')
  if (at !== undefined && at !== 'start' && at !== 'end') throw invalid('at must be "start" or "end".')
  return {
    ...request,
    revision: checkName(revision, 'revision'),
    text: FIELDS[mode].includes('text') ? checkText(text, 'text') : undefined,
  }
}

/** Checks input and holds documents to the lifecycle. `call` runs each method as one call of the store. */
export function defineDocuments(
  driver: DocumentsDriver,
  { reader, changes }: { reader: Reader; changes: Changes },
  call: <Result>(work: () => Awaitable<Result>, options?: { refresh: boolean }) => Promise<Result>,
): Documents {
  const enqueue = createQueue()

  async function idOf(value: unknown, field: string): Promise<string> {
    const id = checkName(value, field)
    return driver.isId(id) ? id : reader.find(id)
  }

  async function withEntry<Result>({ key, ...rest }: Keyed<Result>): Promise<Result> {
    const [entry]: Entry[] = key === null ? [] : await reader.entries([key])
    return {
      ...rest,
      entry: entry && entry.status !== 'removed' ? await reader.present(entry) : null,
    } as Result
  }

  async function checkLegal(verb: 'edit' | 'remove', keys: readonly string[]): Promise<void> {
    const entries = keys.length > 0 ? await reader.entries(keys) : []
    const barred = entries.find((entry) => entry.status !== 'removed' && !allows(verb, entry))
    if (barred) throw refusal(verb, await reader.present(barred))
  }

  /** A document is changed in place, so an agent's change to a person's entry cannot wait there as a proposal. */
  async function checkNobodyOverruled(keys: readonly string[]): Promise<void> {
    if (keys.length === 0) return
    const { entries, events } = await reader.load(keys)
    // A note that no person has written or ruled on through Mootbook is guarded by the write gate alone.
    const claimed = new Set(
      events.filter((event) => event.type === 'write' || (isDecision(event) && !event.agent)).flatMap(keysOf),
    )
    const entry = keys
      .flatMap((key) => (claimed.has(key) ? (entries.get(key) ?? []) : []))
      .find(belongsToPeople)
    if (!entry) return
    const { id } = await reader.present(entry)
    throw new MootError(
      'REFUSED',
      `Nothing was changed: a person wrote or accepted the entry ${id}, so an agent can only propose a change. Edit, supersede or remove the entry, not its document.`,
    )
  }

  async function withIds(request: DocumentRequest): Promise<DocumentRequest> {
    const found = request.mode === 'create' ? request : { ...request, id: await idOf(request.id, 'id') }
    return { ...found, to: request.to === undefined ? undefined : await idOf(request.to, 'to') }
  }

  /** Those that events tell of. A note that nobody has spoken of changes as it would in its own program. */
  async function withEvents(keys: readonly string[]): Promise<Entry[]> {
    if (keys.length === 0) return []
    const { entries, events } = await reader.load(keys)
    const told = new Set(events.flatMap(keysOf))
    return [...new Set(keys)]
      .flatMap((key) => (told.has(key) ? (entries.get(key) ?? []) : []))
      .filter(({ status }) => status !== 'removed')
  }

  async function settle(
    result: Keyed<DocumentChange>,
    before: Entry[],
    voice: Attribution,
  ): Promise<DocumentChange> {
    try {
      await reader.driver.refresh?.()
      for (const entry of before) await changes.ownRewording(entry, voice)
      return await withEntry(result)
    } catch (error) {
      const message = `The document was changed, but its entry could not be brought up to date. ${messageOf(error)} Do not repeat the change.`
      throw new MootError('UNVERIFIED', message, { cause: error, details: { blocks: result.blocks } })
    }
  }

  async function change(request: DocumentRequest): Promise<DocumentChange> {
    const checked = checkDocumentRequest(request)
    await reader.driver.refresh?.()
    const plan = await driver.plan(await withIds(checked))
    const voice = { author: request.author, agent: request.agent }
    if (changes.isAgent(await changes.voiceFor(voice)))
      await checkNobodyOverruled([...plan.edits, ...plan.removes])
    await checkLegal('edit', plan.edits)
    await checkLegal('remove', plan.removes)
    const reworded = await withEvents(plan.edits)
    const result = await plan.apply(async () => {
      const ids = (await withEvents(plan.removes)).map(({ key }) => key)
      if (ids.length > 0) await changes.remove({ ids, ...voice })
    })
    if (!('stale' in result)) return settle(result, reworded, voice)
    throw new MootError(
      'CONFLICT',
      'Nothing was changed: that revision is not of what is there now. Look at the current content, and give its revision if the change still makes sense.',
      { details: { current: await withEntry(result.stale) } },
    )
  }

  return {
    read: (request) =>
      call(async () => {
        checkRequest(request, ['id', 'outline'])
        const outline = checkFlag(request.outline, 'outline')
        return withEntry(await driver.read({ id: await idOf(request.id, 'id'), outline }))
      }),
    // One handle's changes take turns, so two with one revision cannot both pass the check.
    change: (request) => call(() => enqueue(() => change(request)), { refresh: false }),
  }
}
