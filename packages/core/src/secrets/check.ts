import { MootError, quoted } from '../errors.js'
import { isIterable, isObject } from '../util.js'
import { type Credential, findCredential } from './patterns.js'
import { findRandomWords, loadVendorRules } from './secretlint.js'

/** Says where a value holds a credential, without quoting it: "text holds what looks like a password, at line 3". */
export type SecretFinder = (value: string | object) => string | undefined

type Scan = (text: string) => Credential | undefined

/** These calls store none of their text. A remote's URL may hold a password, and a purge is how a secret is removed. */
const STORES_NO_TEXT: readonly string[] = ['sync', 'pin', 'remove']
/** The fields of an event or a record that hold ids and dates. */
const NOT_TEXT: ReadonlySet<string> = new Set('type id key entry at seen past createdAt updatedAt'.split(' '))

/** Lists every string in a value. Evidence may have further fields of any shape, even circular ones. */
function listStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  const strings: string[] = []
  const seen = new Set([value])
  for (const each of seen) {
    if (typeof each !== 'object' || each === null) continue
    for (const inner of Object.values(each)) {
      if (typeof inner === 'string') strings.push(inner)
      else seen.add(inner)
    }
  }
  return strings
}

function listTextFields(value: string | object): [string, unknown][] {
  if (typeof value === 'string') return [['text', value]]
  return Object.entries(value).filter(([field]) => !NOT_TEXT.has(field))
}

function describeSecret(fields: readonly [string, unknown][], scan: Scan): string | undefined {
  for (const [field, inner] of fields) {
    for (const text of listStrings(inner)) {
      const found = scan(text)
      if (!found) continue
      const line = text.includes('\n') ? `, at line ${text.slice(0, found.index).split('\n').length}` : ''
      return `${field} holds what looks like ${found.kind}${line}`
    }
  }
  return undefined
}

/** Checks a text, an event or a record at once, by Mootbook's own patterns. Returns undefined if it holds no credential. */
export function findSecret(value: string | object): string | undefined {
  return describeSecret(listTextFields(value), findCredential)
}

async function loadFullScan(): Promise<Scan> {
  const findVendorToken = await loadVendorRules()
  return (text) => findCredential(text) ?? findVendorToken(text)
}

/** Gives the whole check that every change gets: `findSecret`, and then secretlint's rules. */
export async function loadSecretFinder(): Promise<SecretFinder> {
  const scan = await loadFullScan()
  return (value) => describeSecret(listTextFields(value), scan)
}

async function* checkBatches(batches: Iterable<unknown> | AsyncIterable<unknown>): AsyncGenerator<unknown> {
  const find = await loadSecretFinder()
  for await (const batch of batches) {
    for (const item of isObject(batch) ? [batch.events, batch.records].flat().filter(isObject) : []) {
      const found = find(item)
      if (!found) continue
      throw new MootError(
        'SECRET',
        `Loading stopped at the entry ${quoted(String(item.entry ?? item.key ?? item.id))}: ${found}. The batches before it were kept. Purge it where it comes from. Only the user can override this.`,
      )
    }
    yield batch
  }
}

/**
 * Rejects with `SECRET` if a change holds a credential, and otherwise gives the request to go on with. The batches of
 * a load are checked as they are read. A malformed request is passed on, for the store to refuse.
 */
export async function checkSecrets<Request>(method: string, request: Request): Promise<Request> {
  if (STORES_NO_TEXT.includes(method) || !isObject(request)) return request
  const { batches, ...fields } = request
  const hasRandomWord = listStrings(fields).some((text) => findRandomWords(text).length > 0)
  // Ids are checked too, because an error about an id would quote it.
  const found = describeSecret(Object.entries(fields), hasRandomWord ? await loadFullScan() : findCredential)
  if (found)
    throw new MootError(
      'SECRET',
      `Nothing was saved: ${found}. Say where the secret is kept instead, or put a placeholder such as <password> in its place. Only the user can override this.`,
    )
  return isIterable(batches) ? { ...request, batches: checkBatches(batches) } : request
}
