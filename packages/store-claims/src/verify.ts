// `moot verify`. Signatures and links are checked from the files. Only the policy's rulings come from the index.
import { type Evidence, eventFault, fold, keysOf, LIVE_STATUSES, type MemoryEvent } from '@mootbook/core'
import { isObject, jsonBulkFault } from '@mootbook/core/driver'
import type { Finding, Revocation, Verification } from '@mootbook/core/extensions'
import type { Log, LogLine, Tables } from '@mootbook/log'
import { findCommits } from '@mootbook/node/git-commands'
import { checkEvidence, listEvidence } from './evidence.js'
import { listPolicyEvents, listRevocations, policyProblem, readPolicies } from './graph.js'
import { ID_SUFFIX, isImportEvent } from './import-event.js'
import { byId, linkedIds, type SignedEvent, shortId, signatureFault } from './signing.js'
import { genuineEvent, readLinesAt } from './sync.js'

type Summary = Pick<SignedEvent, 'id' | 'type' | 'author' | 'signer'>

function describe({ type, author }: Summary): string {
  return `the ${type} by ${author}`
}

function claimedId(line: LogLine): string | undefined {
  return 'value' in line && isObject(line.value) && typeof line.value.id === 'string'
    ? line.value.id
    : undefined
}

function evidenceKey({ sha256, ref }: Evidence): string {
  return `${sha256} ${ref}`
}

function sortByKey<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1))
}

/** Takes in every line of a graph, in any order, and keeps only what is needed to find its faults. */
class Audit {
  readonly badLines: Finding[] = []
  readonly genuine: Set<string> = new Set()
  /** Each distinct hashed evidence, with the lowest id of the events that cite it, and their entries' keys. */
  readonly hashed: Map<string, { event: string; evidence: Evidence; keys: string[] }> = new Map()
  /** For each event that is linked to and not here: by signer, the linking event with the lowest id. */
  private readonly wanted: Map<string, Map<string, Summary>> = new Map()
  /** The ids and keys of imported events, which `seen` and `entry` may name. */
  private readonly imported: Set<string> = new Set()
  /** The ids that a `prev` names, for which only a signed event will do. */
  private readonly parents: Set<string> = new Set()
  /** For each signer: its author, and the ids of its events by number. */
  private readonly histories: Map<string, { author: string; ids: Map<number, string[]> }> = new Map()

  addLine(entry: LogLine): void {
    const { file, line } = entry
    const value = 'value' in entry ? entry.value : undefined
    const malformed = 'fault' in entry ? entry.fault : eventFault(value)
    const fault = malformed ? `is malformed: ${malformed}` : signatureFault(value as MemoryEvent)
    const event = claimedId(entry)?.slice(0, 64)
    if (event === undefined)
      this.badLines.push({
        code: 'BAD_LINE',
        file,
        line,
        message: `${file}:${line} is no event: ${malformed}.`,
      })
    else if (fault)
      this.badLines.push({
        code: 'ALTERED',
        event,
        file,
        line,
        message: `${file}:${line}: event ${event} ${fault}.`,
      })
    else if (!this.genuine.has(event)) this.addEvent(value as SignedEvent)
  }

  private addEvent(event: SignedEvent): void {
    const { id, type, author, signer, seq, prev } = event
    this.genuine.add(id)
    this.wanted.delete(id)
    for (const other of linkedIds(event).filter((each) => !this.genuine.has(each))) {
      const linkers = this.wanted.get(other) ?? new Map<string, Summary>()
      this.wanted.set(other, linkers)
      if (id <= (linkers.get(signer)?.id ?? id)) linkers.set(signer, { id, type, author, signer })
    }
    for (const parent of prev) if (!this.genuine.has(parent)) this.parents.add(parent)
    if (isImportEvent(event))
      for (const name of [id, event.event.id, ...keysOf(event.event)]) this.imported.add(name)

    const history = this.histories.get(signer) ?? { author, ids: new Map() }
    this.histories.set(signer, history)
    if (author < history.author) history.author = author
    const sameNumber = history.ids.get(seq)
    if (sameNumber) sameNumber.push(id)
    else history.ids.set(seq, [id])

    for (const evidence of listEvidence(event)) {
      if (typeof evidence?.sha256 !== 'string' || typeof evidence.ref !== 'string') continue
      const known = this.hashed.get(evidenceKey(evidence)) ?? { event: id, evidence, keys: [] as string[] }
      known.keys.push(...keysOf(event))
      this.hashed.set(evidenceKey(evidence), id < known.event ? { ...known, event: id } : known)
    }
  }

  /** Events that are linked to but not here. One is only `DANGLING` if the revocation of each linking key lists it. */
  findMissing(revocations: readonly Revocation[]): Finding[] {
    const altered = new Set(this.badLines.map(({ event }) => event))
    const excused = new Map(revocations.map(({ key, dangling }) => [key, new Set(dangling)]))
    return sortByKey(this.wanted)
      .filter(([id]) => !altered.has(id))
      .filter(([id]) => this.parents.has(id) || !this.imported.has(id.replace(ID_SUFFIX, '')))
      .map(([id, bySigner]): Finding => {
        const linkers = [...bySigner.values()].sort(byId)
        const witness = linkers.find(({ signer }) => !excused.get(signer)?.has(id))
        const linker = witness ?? (linkers[0] as Summary)
        const who = `${describe(linker)} (${shortId(linker.id)})`
        if (witness)
          return { code: 'MISSING', event: id, message: `Event ${id} is missing: ${who} had seen it.` }
        const message = `Event ${id} was not here when an admin revoked the key of ${who}, which links to it.`
        return { code: 'DANGLING', event: id, message }
      })
  }

  /** Gaps in a key's numbers. One after a revoked key's last valid event is only `DANGLING`. */
  findGaps(revocations: readonly Revocation[]): Finding[] {
    const findings: Finding[] = []
    for (const [signer, { author, ids }] of sortByKey(this.histories)) {
      const last = revocations.find(({ key }) => key === signer)?.last
      const lastSeq = last === null ? 0 : last && [...ids].find(([, each]) => each.includes(last))?.[0]
      let expected = 1
      for (const seq of [...ids.keys()].sort((a, b) => a - b)) {
        const numbers = seq - 1 > expected ? `numbers ${expected} to ${seq - 1}` : `number ${expected}`
        const code = typeof lastSeq === 'number' && expected > lastSeq ? 'DANGLING' : 'MISSING'
        if (seq > expected) findings.push({ code, message: `The history of ${author} lacks ${numbers}.` })
        expected = seq + 1
      }
    }
    return findings
  }

  /** The first fork of each key. */
  findForks(): Finding[] {
    return sortByKey(this.histories).flatMap(([, { author, ids }]): Finding[] => {
      const [first] = [...ids].filter(([, each]) => each.length > 1).sort(([a], [b]) => a - b)
      if (!first) return []
      const [one, other] = first[1].toSorted()
      const message = `${author} signed two histories (a fork): events ${one} and ${other} both have number ${first[0]}. One key on two branches or machines does this; so does deceit.`
      return [{ code: 'FORK', event: other, message }]
    })
  }

  /** The genuine events among a commit's lines that are no longer here, by id. */
  findDropped(lines: Iterable<LogLine>, ref: string | undefined): Map<string | undefined, Finding> {
    const findings = new Map<string | undefined, Finding>()
    for (const line of lines) {
      const event = this.genuine.has(claimedId(line) ?? '') ? undefined : genuineEvent(line)
      if (!event) continue
      const message = `Event ${event.id} is missing: ${describe(event)} is in ${ref} (${line.file}:${line.line}) but not here.`
      findings.set(event.id, { code: 'DROPPED', event: event.id, message })
    }
    return findings
  }
}

/** Adds to each finding of a missing event the commit that has it, if git has one. */
async function addCommits({ root, dir }: Log, findings: readonly Finding[]): Promise<Finding[]> {
  const ids = findings.flatMap(({ event }) => event ?? [])
  const commits = await findCommits(root, ids, [dir], jsonBulkFault)
  return findings.map((finding) => {
    const commit = commits.get(finding.event ?? '')
    return commit ? { ...finding, commit, message: `${finding.message} Commit ${commit} has it.` } : finding
  })
}

function findUncounted(tables: Tables): Finding[] {
  const { rejected } = readPolicies(tables)
  const policies = listPolicyEvents(tables).map((event) => ({ ...event, why: rejected[event.id] }))
  const barred = tables.all<Summary & { why: string }>(
    'SELECT DISTINCT id, type, author, why FROM standings JOIN links USING (id) WHERE why IS NOT NULL ORDER BY id',
  )
  return [...policies.filter(({ why }) => why !== undefined), ...barred].map((event) => ({
    code: 'UNCOUNTED',
    event: event.id,
    message: `Event ${event.id}, ${describe(event)}, changes nothing: ${event.why}.`,
  }))
}

/** Evidence that no longer has its hash, unless it was re-anchored, its contest answered or its entry retired. */
async function findChangedEvidence({ root, driver }: Log, audit: Audit): Promise<Finding[]> {
  const changed = sortByKey(audit.hashed).filter(
    ([, { evidence }]) => checkEvidence(root, evidence).material === 'differs',
  )
  const keys = new Set(changed.flatMap(([, each]) => each.keys))
  const { events } = await driver.read([...keys])
  const inUse = fold(events, { rule: await driver.rule?.(events) })
    .filter(({ key, status }) => keys.has(key) && LIVE_STATUSES.includes(status))
    .flatMap((entry) => [entry, ...entry.supports, ...entry.contests.filter(({ open }) => open)])
    .flatMap(({ evidence }) => evidence.map(evidenceKey))
  const used = new Set(inUse)
  return changed
    .filter(([name]) => used.has(name))
    .map(([, { event, evidence }]) => ({
      code: 'EVIDENCE',
      event,
      message: `The evidence ${evidence.ref} no longer has the SHA-256 that event ${event} committed to.`,
    }))
}

export async function verify(log: Log, against: string | undefined): Promise<Verification> {
  const earlier = against === undefined ? [] : await readLinesAt(log, against)
  const audit = new Audit()
  log.eachLine((line) => audit.addLine(line))
  const dropped = audit.findDropped(earlier, against)
  const revocations = await log.read(listRevocations)
  const missing = [...audit.findMissing(revocations), ...audit.findGaps(revocations)].filter(
    ({ event }) => !dropped.has(event),
  )
  const problem = await log.read(policyProblem)
  const problems: Finding[] = [
    ...audit.badLines,
    ...(await addCommits(log, [...dropped.values(), ...missing.filter(({ code }) => code === 'MISSING')])),
    ...(problem ? [{ code: 'POLICY' as const, message: problem }] : []),
  ]
  const notices: Finding[] = [
    ...missing.filter(({ code }) => code === 'DANGLING'),
    ...audit.findForks(),
    ...(await log.read(findUncounted)),
    ...(await findChangedEvidence(log, audit)),
  ]
  return { ok: problems.length === 0, events: audit.genuine.size, problems, notices }
}
