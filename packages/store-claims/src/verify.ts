import { type Finding, fold, LIVE_STATUSES, type Verification } from '@mootbook/core'
import { isObject } from '@mootbook/core/driver'
import type { Log, LogLine } from '@mootbook/log'
import { Audit, commitmentOf, describe, inKeyOrder, inspect } from './audit.js'
import { check } from './commitments.js'
import { policyProblem } from './extension.js'
import { findCommits } from './git/history.js'
import { Repository } from './git/repository.js'
import { barredEvents, governanceOf, revocationsOf } from './governance.js'
import { policyEvents } from './graph.js'

/** Genuine events of an earlier commit that are no longer here. */
function dropped(audit: Audit, earlier: Iterable<LogLine>, ref: string): Finding[] {
  const findings = new Map<string, Finding>()
  for (const line of earlier) {
    const id = 'value' in line && isObject(line.value) ? line.value.id : undefined
    if (typeof id !== 'string' || audit.has(id)) continue
    const inspected = inspect(line)
    if (!('event' in inspected)) continue
    const { event } = inspected
    const message = `Event ${event.id} is missing: ${describe(event)} is in ${ref} (${line.file}:${line.line}) but not here.`
    findings.set(event.id, { code: 'DROPPED', event: event.id, message })
  }
  return [...findings.values()]
}

/** Adds to each finding of a missing event the commit that has it, where git has one. */
async function withCommits({ root, dir }: Log, findings: readonly Finding[]): Promise<Finding[]> {
  const ids = findings.flatMap(({ event }) => event ?? [])
  const commits = await findCommits(new Repository(root), ids, [dir])
  return findings.map((finding) => {
    const commit = commits.get(finding.event ?? '')
    return commit ? { ...finding, commit, message: `${finding.message} Commit ${commit} has it.` } : finding
  })
}

/** The commitments that these entries still rest on: not those that were re-anchored, answered or retired. */
async function standing({ driver }: Log, keys: ReadonlySet<string>): Promise<Set<string>> {
  const { events } = await driver.read([...keys])
  const evidence = fold(events, { rule: await driver.rule?.(events) })
    .filter(({ key, status }) => keys.has(key) && LIVE_STATUSES.includes(status))
    .flatMap((entry) => [entry, ...entry.supports, ...entry.contests.filter(({ open }) => open)])
    .flatMap((holder) => holder.evidence)
  return new Set(evidence.map(commitmentOf))
}

async function changedMaterial(audit: Audit, log: Log): Promise<Finding[]> {
  const changed = inKeyOrder(audit.commitments).filter(
    ([, { evidence }]) => check(log.root, evidence).material === 'differs',
  )
  const held = await standing(log, new Set(changed.flatMap(([, { keys }]) => keys)))
  return changed
    .filter(([name]) => held.has(name))
    .map(([, { event, evidence }]) => ({
      code: 'EVIDENCE',
      event,
      message: `The evidence ${evidence.ref} no longer has the SHA-256 that event ${event} committed to.`,
    }))
}

/** Signatures and links are checked from the files. Only what the policy makes of them comes from the index. */
export async function verify(log: Log, against: string | undefined): Promise<Verification> {
  const earlier = against === undefined ? undefined : await new Repository(log.root).logAt(against, log.dir)
  const audit = new Audit()
  log.eachLine((line) => audit.take(line))
  const gone = earlier && against !== undefined ? dropped(audit, earlier, against) : []
  const named = new Set(gone.map(({ event }) => event))

  const { problem, uncounted } = await log.read((tables) => {
    const governance = governanceOf(tables)
    const policies = policyEvents(tables).flatMap((event) => {
      const why = governance.rejected[event.id]
      return why === undefined ? [] : [{ ...event, why }]
    })
    return { problem: policyProblem(governance), uncounted: [...policies, ...barredEvents(tables)] }
  })

  const missing = audit.missing(await log.read(revocationsOf)).filter(({ event }) => !named.has(event))
  const problems: Finding[] = [
    ...audit.faults,
    ...(await withCommits(log, [...gone, ...missing.filter(({ code }) => code === 'MISSING')])),
    ...(problem ? [{ code: 'POLICY' as const, message: problem }] : []),
  ]
  const notices: Finding[] = [
    ...missing.filter(({ code }) => code === 'DANGLING'),
    ...audit.forked(),
    ...uncounted.map(
      (event): Finding => ({
        code: 'UNCOUNTED',
        event: event.id,
        message: `Event ${event.id}, ${describe(event)}, changes nothing: ${event.why}.`,
      }),
    ),
    ...(await changedMaterial(audit, log)),
  ]
  return { ok: problems.length === 0, events: audit.size, problems, notices }
}
