// `moot key` and `moot policy`: showing, amending and pinning the policy.
import { type Attribution, FORMAT_VERSION, LIMITS, MootError, RIGHTS } from '@mootbook/core'
import { checkRequest, invalid, isObject, randomId } from '@mootbook/core/driver'
import type {
  Amendment,
  Identity,
  Member,
  Policy,
  PolicyState,
  Review,
  Revocation,
  Right,
} from '@mootbook/core/extensions'
import type { Tables } from '@mootbook/log'
import * as graph from './graph.js'
import { findMember, policyFault, survivingEvents } from './policy.js'
import type { SignedLog } from './signed-log.js'
import {
  authorName,
  derivePublicKey,
  keyFingerprint,
  linkedIds,
  PUBLIC_KEY,
  type SignedEvent,
} from './signing.js'

type Action<Name> = Extract<Amendment, { action: Name }>

const MEMBER_RIGHTS: readonly Right[] = ['write', 'support', 'contest']
const DEFAULT_REVIEW: Review = { quorum: 2, share: [2, 3], advocates: [] }

const FIELDS_BY_ACTION: ReadonlyMap<unknown, string[]> = new Map([
  ['found', []],
  ['admit', ['member', 'name', 'rights', 'budget']],
  ['revoke', ['member', 'last']],
  ['set', ['anyone', 'budget', 'review']],
])

/** The types that a field must have before a policy can be built from it. `policyFault` checks the rest. */
const FIELD_TYPES: Readonly<Record<string, [expected: string, fits: (value: unknown) => boolean]>> = {
  name: [
    `one line of at most ${LIMITS.nameLength} characters`,
    (value) => typeof value === 'string' && value.length <= LIMITS.nameLength && !/\p{Cc}/u.test(value),
  ],
  last: ["an event's id or null", (value) => value === null || (typeof value === 'string' && value !== '')],
  review: ['an object or null', (value) => value === null || isObject(value)],
  quorum: ['a whole number', Number.isInteger],
  rights: ['a list', Array.isArray],
  anyone: ['a list', Array.isArray],
  share: ['a list', Array.isArray],
  advocates: ['a list', Array.isArray],
}

function checkFields(given: object, fields: readonly string[]): void {
  checkRequest(given, fields)
  for (const [name, value] of Object.entries(given)) {
    const [expected, fits] = FIELD_TYPES[name] ?? []
    if (value !== undefined && fits?.(value) === false) throw invalid(`${name} must be ${expected}.`)
  }
}

/** What is signed stays for good, so a misspelt or mistyped field is refused. */
function checkAmendment(change: Amendment): void {
  const fields = FIELDS_BY_ACTION.get(change.action)
  if (!fields) throw invalid('action must be found, admit, revoke or set.')
  checkFields(change, ['action', 'author', 'agent', ...fields])
  if (change.action === 'set' && change.review) checkFields(change.review, ['quorum', 'share', 'advocates'])
}

function findByPrefix(ids: readonly string[], prefix: unknown, what: string): string {
  const [id, another] = ids.filter(
    (each) => typeof prefix === 'string' && prefix !== '' && each.startsWith(prefix),
  )
  if (id && !another) return id
  throw new MootError(
    id ? 'AMBIGUOUS_ID' : 'NOT_FOUND',
    `${JSON.stringify(prefix)} must name exactly one ${what}.`,
  )
}

/** Maps each key to the name under which it signed its first event. */
function listSigners(tables: Tables): Map<string, string> {
  const rows = tables.all<SignedEvent>('SELECT signer, author, min(seq) FROM links GROUP BY signer')
  return new Map(rows.map(({ signer, author }) => [signer, authorName(author)]))
}

/** A name finds only a member. Anyone can sign under any name, so a name must never admit a new key. */
function findKey(tables: Tables, { members }: Policy, given: unknown): string {
  if (typeof given !== 'string')
    throw invalid("member must be a public key, a fingerprint or a member's name.")
  if (PUBLIC_KEY.test(given)) return given
  const known = [...members.map(({ key }) => key), ...listSigners(tables).keys()]
  const byFingerprint = known.find((key) => keyFingerprint(key) === given)
  if (byFingerprint) return byFingerprint
  const [named, another] = members.filter(({ name }) => name === given || name.startsWith(`${given} <`))
  if (named && !another) return named.key
  const quoted = JSON.stringify(given.slice(0, 80))
  if (named) throw new MootError('AMBIGUOUS_ID', `Several members are named ${quoted}. Give a fingerprint.`)
  throw new MootError(
    'NOT_FOUND',
    `${quoted} is no member's name, and no key or known fingerprint. Ask its owner for the public key.`,
  )
}

/** Undefined keeps the value, and null clears it. */
function update<Value>(current: Value | undefined, given: Value | null | undefined): Value | undefined {
  return given === undefined ? current : (given ?? undefined)
}

/** Replaces the item with the same key, or else adds one at the end. */
function upsert<Item extends { key: string }>(items: readonly Item[], item: Item): Item[] {
  const at = items.findIndex(({ key }) => key === item.key)
  return at < 0 ? [...items, item] : items.with(at, item)
}

function admit(tables: Tables, policy: Policy, change: Action<'admit'>): Policy {
  const key = findKey(tables, policy, change.member)
  const current = findMember(policy, key)
  const name = change.name ?? current?.name ?? listSigners(tables).get(key)
  if (name === undefined) throw invalid('This key has signed nothing here, so give the member a name.')
  const rights = [...(change.rights ?? current?.rights ?? MEMBER_RIGHTS)]
  const member: Member = { key, name, rights, budget: update(current?.budget, change.budget) }
  return { ...policy, members: upsert(policy.members, member) }
}

/** The event that `prefix` names, or by default the key's newest. */
function findLastEvent(tables: Tables, signer: string, prefix: string | null | undefined): string | null {
  if (prefix === null) return null
  const ids = tables.column<string>(
    'SELECT id FROM links WHERE signer = ? GROUP BY id ORDER BY seq DESC, id',
    signer,
  )
  return prefix === undefined ? (ids[0] ?? null) : findByPrefix(ids, prefix, 'event of that key')
}

/**
 * The missing events that a key's revoked events link to. A link to an event that never existed looks like one to an
 * event that was deleted, so only an admin's revocation can excuse it.
 */
function listDangling(tables: Tables, signer: string, last: string | null): string[] {
  const links = graph.readLinks(tables)
  const surviving = survivingEvents(last, (id) => links.get(id)?.prev ?? [])
  const linked = tables
    .column<string>("SELECT json FROM items WHERE json ->> 'signer' = ?", signer)
    .map((json): SignedEvent => JSON.parse(json))
    .filter(({ id }) => !surviving.has(id))
    .flatMap(linkedIds)
  return [...new Set(linked)].filter((id) => !links.has(id)).sort()
}

function revoke(tables: Tables, policy: Policy, change: Action<'revoke'>): Policy {
  const key = findKey(tables, policy, change.member)
  const earlier = policy.revoked.find((each) => each.key === key)
  // Repeating a revocation must not move its cut-off to whatever the key has signed since.
  const last = earlier && change.last === undefined ? earlier.last : findLastEvent(tables, key, change.last)
  const dangling = listDangling(tables, key, last)
  const revocation: Revocation = { key, last, ...(dangling.length > 0 && { dangling }) }
  const members = policy.members.filter((member) => member.key !== key)
  return { ...policy, members, revoked: upsert(policy.revoked, revocation) }
}

function changeSettings(tables: Tables, policy: Policy, change: Action<'set'>): Policy {
  const base = policy.review ?? DEFAULT_REVIEW
  const advocates = change.review?.advocates?.map((each) => findKey(tables, policy, each))
  if (advocates?.some((key) => !findMember(policy, key)?.rights.includes('contest')))
    throw invalid("A devil's advocate must be a member who may contest.")
  const review: Review | null | undefined = change.review && {
    quorum: change.review.quorum ?? base.quorum,
    share: [...(change.review.share ?? base.share)],
    advocates: advocates ?? base.advocates,
  }
  return {
    ...policy,
    anyone: [...(change.anyone ?? policy.anyone)],
    budget: update(policy.budget, change.budget),
    review: update(policy.review, review),
  }
}

/** Returns the whole policy after a change. The author becomes the first member of a new one. */
function applyAmendment(tables: Tables, change: Amendment, { name, key }: Identity): Policy {
  const problem = graph.policyProblem(tables)
  if (problem) throw new MootError('REFUSED', `The policy cannot be changed now. ${problem}`)
  const policy = graph.currentPolicy(tables)?.policy
  if (change.action === 'found') {
    if (policy) throw new MootError('REFUSED', 'This KB has a policy already. Amend it instead.')
    return { members: [{ name, key, rights: [...RIGHTS] }], anyone: [], revoked: [] }
  }
  if (!policy) throw new MootError('REFUSED', 'This KB has no policy to amend. Found one first.')
  if (change.action === 'admit') return admit(tables, policy, change)
  if (change.action === 'revoke') return revoke(tables, policy, change)
  return changeSettings(tables, policy, change)
}

export function identify({ keyring }: SignedLog, name: string = ''): Identity {
  const key = derivePublicKey(keyring.privateKey(name))
  return { name, key, fingerprint: keyFingerprint(key) }
}

export function readPolicyState(tables: Tables): PolicyState {
  const { chain, pinned } = graph.readPolicies(tables)
  const policy = chain.at(-1)?.policy ?? null
  return {
    policy,
    problem: graph.policyProblem(tables) ?? null,
    history: chain.map(({ id, author, at }) => ({ id, author, at })),
    pinned,
    members: (policy?.members ?? []).map((member) => ({
      ...member,
      fingerprint: keyFingerprint(member.key),
      used: graph.budgetUsed(tables, member.key),
    })),
  }
}

export async function amend(signed: SignedLog, request: Amendment & Attribution): Promise<PolicyState> {
  const { log } = signed
  checkAmendment(request)
  const identity = identify(signed, request.author)
  // The new policy is built from the current one, which must come from the log and not from a damaged index.
  await log.driver.reindex()
  await signed.appendNew(async () => {
    const body = await log.read((tables) => ({
      amends: graph.currentPolicy(tables)?.id ?? null,
      policy: applyAmendment(tables, request, identity),
    }))
    const fault = policyFault(body.policy)
    if (fault) throw invalid(`The policy was not changed: ${fault}.`)
    const head = { v: FORMAT_VERSION, type: 'policy', id: randomId(), at: new Date().toISOString() }
    return [await signed.seal({ ...head, author: identity.name, agent: request.agent, seen: [], ...body })]
  })
  await log.driver.refresh()
  return log.read(readPolicyState)
}

export async function pin({ log, keyring }: SignedLog, prefix: string | null): Promise<PolicyState> {
  const before = keyring.pinned()
  const ids = prefix === null ? [] : (await log.read(graph.listPolicyEvents)).map(({ id }) => id)
  keyring.pin(prefix === null ? null : findByPrefix(ids, prefix, 'policy event'))
  await log.driver.refresh()
  const state = await log.read(readPolicyState)
  if (prefix === null || state.policy) return state
  keyring.pin(before)
  throw new MootError(
    'REFUSED',
    'That policy event is not valid under any policy before it, so it cannot be pinned.',
  )
}
