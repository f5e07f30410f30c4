// What core adds to a driver's documents and SQL: input checks, entries in place of keys, and the lifecycle.

import { MootError, messageOf, quoted } from '../errors.js'
import {
  DOCUMENT_MODES,
  type DocumentChange,
  type DocumentMode,
  type DocumentRequest,
  type DocumentsDriver,
  type DocumentView,
  type Keyed,
} from '../extensions/documents.js'
import type { NamedEntry, SqlDriver, SqlRequest, SqlResult, SqlValue } from '../extensions/sql.js'
import { checkFlag, checkLimit, checkName, checkRequest, checkString, checkText, invalid } from '../input.js'
import type { Entry } from '../model/entry.js'
import { isDecision, keysOf, type MemoryEvent } from '../model/events.js'
import { allows, isOwnedByPerson, refusalError } from '../model/lifecycle.js'
import { groupBy, isObject } from '../util.js'
import type { Changes } from './changes.js'
import type { Reader } from './reader.js'

const TARGET: readonly string[] = ['id', 'revision']
const FIELDS_BY_MODE: Record<DocumentMode, readonly string[]> = {
  create: ['title', 'text', 'to', 'confirm'],
  edit: [...TARGET, 'text', 'confirm'],
  append: [...TARGET, 'text', 'at'],
  'replace-section': [...TARGET, 'text'],
  'delete-section': TARGET,
  delete: [...TARGET, 'confirm'],
  move: [...TARGET, 'to', 'at'],
}

const DEFAULT_ROWS = 50
const MAX_ROWS = 1000
const MAX_STATEMENT_LENGTH = 20_000

interface Parts {
  documents: DocumentsDriver
  reader: Reader
  changes: Changes
}

/** Checks all of a change that can be checked without reading the store. */
export function checkDocumentRequest(request: DocumentRequest): DocumentRequest {
  checkRequest(request)
  if (!DOCUMENT_MODES.includes(request.mode))
    throw invalid(`mode ${quoted(String(request.mode))} is not one of ${DOCUMENT_MODES.join(', ')}.`)
  const fields = FIELDS_BY_MODE[request.mode]
  checkRequest(request, ['mode', ...fields, 'author', 'agent'])
  checkFlag(request.confirm, 'confirm')
  if (request.mode === 'create') {
    const text =
      request.text === undefined || request.text === '' ? undefined : checkText(request.text, 'text')
    return { ...request, title: checkName(request.title, 'title'), text }
  }
  const { revision, text, at } = request
  if (revision === undefined)
    throw invalid('revision is missing. Read what you mean to change, and give the revision of that read.')
  if (at !== undefined && at !== 'start' && at !== 'end') throw invalid('at must be "start" or "end".')
  return {
    ...request,
    revision: checkName(revision, 'revision'),
    text: fields.includes('text') ? checkText(text, 'text') : undefined,
  }
}

/** Returns the id of a document or a block as it is, and turns an entry's id into its key. */
async function resolveId({ documents, reader }: Parts, value: unknown, field: string): Promise<string> {
  const id = checkName(value, field)
  return documents.isId(id) ? id : reader.find(id)
}

async function withEntry<Result>(reader: Reader, { key, ...rest }: Keyed<Result>): Promise<Result> {
  const [entry] = await reader.entries(key === null ? [] : [key])
  return {
    ...rest,
    entry: entry && entry.status !== 'removed' ? await reader.present(entry) : null,
  } as Result
}

/** Returns those of the entries `keys` that have an event which passes `test`. */
async function findWithEvents(
  reader: Reader,
  keys: readonly string[],
  test: (event: MemoryEvent) => boolean = () => true,
): Promise<Entry[]> {
  if (keys.length === 0) return []
  const { entries, events } = await reader.load(keys)
  const withEvents = new Set(events.filter(test).flatMap(keysOf))
  return [...new Set(keys)].flatMap((key) => (withEvents.has(key) && entries.get(key)) || [])
}

async function checkLegal(reader: Reader, verb: 'edit' | 'remove', keys: readonly string[]): Promise<void> {
  const barred = (await reader.entries(keys)).find(
    (entry) => entry.status !== 'removed' && !allows(verb, entry),
  )
  if (barred) throw refusalError(verb, await reader.present(barred))
}

/** A document is changed in place, so an agent's change to a person's entry cannot be kept as a proposal. */
async function checkNobodyOverruled(reader: Reader, keys: readonly string[]): Promise<void> {
  // Only the write gate guards a note that no person has written or decided on through Mootbook.
  const isClaim = (event: MemoryEvent): boolean =>
    event.type === 'write' || (isDecision(event) && !event.agent)
  const entry = (await findWithEvents(reader, keys, isClaim)).find(isOwnedByPerson)
  if (!entry) return
  const { id } = await reader.present(entry)
  throw new MootError(
    'REFUSED',
    `Nothing was changed: a person wrote or accepted the entry ${id}, so an agent can only propose a change. Edit, supersede or remove the entry, not its document.`,
  )
}

export async function readDocument(
  parts: Parts,
  request: { id: string; outline?: boolean },
): Promise<DocumentView> {
  checkRequest(request, ['id', 'outline'])
  const outline = checkFlag(request.outline, 'outline')
  const id = await resolveId(parts, request.id, 'id')
  return withEntry(parts.reader, await parts.documents.read({ id, outline }))
}

export async function changeDocument(parts: Parts, given: DocumentRequest): Promise<DocumentChange> {
  const { documents, reader, changes } = parts
  const request = checkDocumentRequest(given)
  await reader.driver.refresh?.()
  if (request.mode !== 'create') request.id = await resolveId(parts, request.id, 'id')
  if (request.to !== undefined) request.to = await resolveId(parts, request.to, 'to')
  const plan = await documents.plan(request)

  const voice = { author: request.author, agent: request.agent }
  if (changes.isAgent(await changes.voiceFor(voice)))
    await checkNobodyOverruled(reader, [...plan.edits, ...plan.removes])
  await checkLegal(reader, 'edit', plan.edits)
  await checkLegal(reader, 'remove', plan.removes)

  // A note that has no events just changes, as it would in its own program. Any other gets an event.
  const findTracked = async (keys: readonly string[]): Promise<Entry[]> =>
    (await findWithEvents(reader, keys)).filter(({ status }) => status !== 'removed')
  const reworded = await findTracked(plan.edits)
  const result = await plan.apply(async () => {
    const ids = (await findTracked(plan.removes)).map(({ key }) => key)
    if (ids.length > 0) await changes.remove({ ids, ...voice })
  })
  if ('stale' in result) {
    throw new MootError(
      'CONFLICT',
      'Nothing was changed: that revision is not of what is there now. Look at the current content, and give its revision if the change still makes sense.',
      { details: { current: await withEntry(reader, result.stale) } },
    )
  }
  try {
    await reader.driver.refresh?.()
    for (const entry of reworded) await changes.recordRewording(entry, voice)
    return await withEntry(reader, result)
  } catch (error) {
    const message = `The document was changed, but its entry could not be brought up to date. ${messageOf(error)} Do not repeat the change.`
    throw new MootError('UNVERIFIED', message, { cause: error, details: { blocks: result.blocks } })
  }
}

export async function findNamedEntries(
  driver: SqlDriver,
  reader: Reader,
  rows: readonly SqlValue[][],
): Promise<NamedEntry[]> {
  const values = new Set(rows.flat().filter((value) => typeof value === 'string'))
  const named = groupBy(await driver.keysIn([...values]), ({ key }) => [key])
  const entries = await reader.entries([...named.keys()])
  const present = await reader.presenter(entries)
  return entries.map((entry) => ({
    entry: present(entry),
    ids: (named.get(entry.key) ?? []).map(({ id }) => id),
  }))
}

export async function querySql(driver: SqlDriver, reader: Reader, request: SqlRequest): Promise<SqlResult> {
  checkRequest(request, ['sql', 'limit', 'offset', 'kbs'])
  const { limit = DEFAULT_ROWS, offset = 0 } = request
  if (checkLimit(limit) > MAX_ROWS) throw invalid(`limit is at most ${MAX_ROWS}. Use offset for the rest.`)
  if (!Number.isSafeInteger(offset) || offset < 0)
    throw invalid(`offset must be a whole number of 0 or more, not ${String(offset)}.`)
  const page = { sql: checkText(checkString(request.sql, 'sql', MAX_STATEMENT_LENGTH), 'sql'), limit, offset }

  const own = await driver.source()
  if (request.kbs === undefined) {
    const result = await driver.query({ ...page, parts: [{ part: own.part }] })
    return { ...result, entries: await findNamedEntries(driver, reader, result.rows) }
  }
  const kbs = isObject(request.kbs) ? Object.entries(request.kbs) : []
  if (kbs.length === 0) throw invalid('kbs must name at least one KB.')
  const parts: { kb: string; part: string }[] = []
  for (const [kb, sql] of kbs) {
    const { database, part } = await sql.source()
    if (database !== own.database) {
      const message = `The KB "${kb}" is on another server, so one query cannot see it too. Query it by itself.`
      throw new MootError('UNSUPPORTED', message)
    }
    parts.push({ kb, part })
  }
  const result = await driver.query({ ...page, parts })
  const entries: NamedEntry[] = []
  for (const [, sql] of kbs) entries.push(...(await sql.entriesIn(result.rows)))
  return { ...result, entries }
}
