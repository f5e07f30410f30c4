import { MootError } from '../errors.js'
import { onlyPeople } from '../model/authority.js'
import type { Evidence, Voice } from '../model/entry.js'
import type { StoredContent } from '../model/events.js'
import * as input from './input.js'
import type * as api from './memory-store.js'

// All of each change that can be checked without reading the store.

const VOICE: readonly string[] = ['author', 'agent']
const TARGET: readonly string[] = ['id', 'revision', ...VOICE]
const CONTENT: readonly string[] = ['topics', 'text', 'kind', 'confidence', 'claim', 'related']

const VERDICTS: readonly unknown[] = ['accept', 'retract', 'take', 'decline']

const WITHOUT_CAPABILITY: Record<'edit' | 'remove' | 'erase', string> = {
  edit: 'This store cannot edit an entry. Supersede it instead.',
  remove: 'This store cannot remove an entry. Retract it instead.',
  erase: 'This store cannot erase text. Retract the entry instead, and change any secret that it held.',
}

export type ContentFields = Omit<api.EditRequest, keyof api.Target>
type CheckedContent = Partial<Omit<StoredContent, 'related'>> & { related?: unknown[] }

function checkCapable(capabilities: api.Capabilities, needed: keyof typeof WITHOUT_CAPABILITY): void {
  if (!capabilities[needed]) throw new MootError('UNSUPPORTED', WITHOUT_CAPABILITY[needed])
}

/** The fields that are given. A null, which clears its field, is there as undefined. */
export function checkContent({
  topics,
  text,
  kind,
  confidence,
  claim,
  related,
}: ContentFields): CheckedContent {
  return {
    ...(topics !== undefined && { topics: input.checkTopics(topics) }),
    ...(text !== undefined && { text: input.checkText(text, 'text') }),
    ...(kind !== undefined && { kind: input.checkTopic(kind, 'kind') }),
    ...(confidence !== undefined && {
      confidence: confidence === null ? undefined : input.checkConfidence(confidence),
    }),
    ...(claim !== undefined && { claim: claim === null ? undefined : input.checkClaim(claim) }),
    ...(related !== undefined && { related: input.checkList(related, 'related') }),
  }
}

export function checkWrite(
  request: api.WriteRequest,
): CheckedContent & Pick<StoredContent, 'topics' | 'text'> & { evidence?: Evidence[] } {
  input.checkRequest(request, [...CONTENT, 'evidence', ...VOICE])
  const { topics, text, evidence, ...rest } = request
  return {
    topics: input.checkTopics(topics),
    text: input.checkText(text, 'text'),
    ...checkContent(rest),
    evidence: input.checkEvidence(evidence),
  }
}

export function checkEdit(request: api.EditRequest, capabilities: api.Capabilities): void {
  input.checkRequest(request, [...TARGET, ...CONTENT])
  checkCapable(capabilities, 'edit')
  checkContent(request)
}

export function checkSupport(request: api.SupportRequest): { note?: string; evidence?: Evidence[] } {
  input.checkRequest(request, [...TARGET, 'note', 'evidence'])
  return { note: input.checkNote(request.note), evidence: input.checkEvidence(request.evidence) }
}

export function checkContest(request: api.ContestRequest): { reason: string; evidence?: Evidence[] } {
  input.checkRequest(request, [...TARGET, 'reason', 'evidence'])
  return {
    reason: input.checkText(request.reason, 'reason'),
    evidence: input.checkEvidence(request.evidence),
  }
}

export function checkAddEvidence(request: api.EvidenceRequest): { evidence: Evidence[]; upkeep?: true } {
  input.checkRequest(request, [...TARGET, 'evidence', 'upkeep', 'replaces'])
  const evidence = input.checkEvidence(request.evidence)
  if (!evidence) throw input.invalid('evidence is empty. Give a path, a commit, a URL or a description.')
  const upkeep = input.checkFlag(request.upkeep, 'upkeep') || undefined
  if (request.replaces !== undefined && !upkeep)
    throw input.invalid('replaces is for re-anchoring, and needs upkeep: true.')
  return { evidence, upkeep }
}

export function checkSupersede(request: api.SupersedeRequest): { text: string; evidence?: Evidence[] } {
  input.checkRequest(request, [...TARGET, ...CONTENT, 'evidence'])
  const text = input.checkText(request.text, 'text')
  checkContent(request)
  return { text, evidence: input.checkEvidence(request.evidence) }
}

export function checkResolve(request: api.ResolveRequest): { note?: string; pick?: string } {
  input.checkRequest(request, [...TARGET, 'verdict', 'note', 'pick'])
  const { verdict } = request
  const note = input.checkNote(request.note)
  const pick = request.pick === undefined ? undefined : input.checkName(request.pick, 'pick')
  if (verdict === undefined ? pick === undefined : !VERDICTS.includes(verdict))
    throw input.invalid('verdict must be "accept" or "retract", or for a proposal "take" or "decline".')
  return { note, pick }
}

/** Refuses what an agent may never do, whatever the entry. */
export function checkAgentMay(
  request: { verdict?: unknown; purge?: unknown },
  voice: Pick<Voice, 'agent'>,
): void {
  if (request.purge) throw onlyPeople('purge an entry', voice)
  if (request.verdict === 'accept') throw onlyPeople('accept an entry', voice)
  if (request.verdict === 'take' || request.verdict === 'decline')
    throw onlyPeople('take or decline a proposal', voice)
}

export function checkRemove(
  request: api.RemoveRequest,
  capabilities: api.Capabilities,
): { ids: unknown[]; purge: boolean } {
  input.checkRequest(request, ['ids', 'purge', ...VOICE])
  const ids = input.checkList(request.ids, 'ids', input.LIMITS.removals)
  if (ids.length === 0) throw input.invalid('ids is empty. Name at least one entry to remove.')
  const purge = input.checkFlag(request.purge, 'purge')
  checkCapable(capabilities, purge ? 'erase' : 'remove')
  return { ids, purge }
}
