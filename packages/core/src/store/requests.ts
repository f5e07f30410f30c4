// Checks all of a change that can be checked without reading the store. The write gate uses these checks too, so
// that nobody is asked to approve a malformed change.

import { MootError, quoted } from '../errors.js'
import {
  checkFlag,
  checkLegible,
  checkList,
  checkName,
  checkNote,
  checkRequest,
  checkString,
  checkText,
  invalid,
  LIMITS,
} from '../input.js'
import {
  CONTENT_FIELDS,
  type Content,
  checkTopic,
  checkTopics,
  OPTIONAL_FIELDS,
  OPTIONAL_NAMES,
} from '../model/content.js'
import type { Attribution, Evidence } from '../model/entry.js'
import { personOnlyError } from '../model/lifecycle.js'
import { isDeeperThan, isObject } from '../util.js'
import type * as api from './api.js'

const VOICE: readonly string[] = ['author', 'agent']
const TARGET: readonly string[] = ['id', 'revision', ...VOICE]
const VERDICTS: readonly unknown[] = ['accept', 'retract', 'take', 'decline']

const WITHOUT_CAPABILITY = {
  edit: 'This store cannot edit an entry. Supersede it instead.',
  remove: 'This store cannot remove an entry. Retract it instead.',
  erase: 'This store cannot erase text. Retract the entry instead, and change any secret that it held.',
}

/** These fields are set on reading and never stored, so evidence that was read can be passed in again. */
const SET_ON_READING = { material: undefined, freshness: undefined, movedTo: undefined }

/** The content fields that a request gives. A null, which clears its field, is present as undefined. */
export type GivenContent = Partial<Omit<Content, 'related'>> & { related?: unknown[] }

export type CheckedWrite = GivenContent & Pick<Content, 'topics' | 'text'> & { evidence?: Evidence[] }

function checkCapable(capabilities: api.Capabilities, needed: keyof typeof WITHOUT_CAPABILITY): void {
  if (!capabilities[needed]) throw new MootError('UNSUPPORTED', WITHOUT_CAPABILITY[needed])
}

function checkContent(request: Omit<api.EditRequest, 'id'>): GivenContent {
  const { topics, text, kind, related } = request
  const given: GivenContent = {}
  if (topics !== undefined) given.topics = checkTopics(topics)
  if (text !== undefined) given.text = checkText(text, 'text')
  if (kind !== undefined) given.kind = checkTopic(kind, 'kind')
  for (const field of OPTIONAL_NAMES) {
    const value = request[field]
    if (value !== undefined)
      Object.assign(given, { [field]: value === null ? undefined : OPTIONAL_FIELDS[field].check(value) })
  }
  if (related !== undefined) given.related = checkList(related, 'related')
  return given
}

/** Returns undefined for an empty or absent list, so that the event leaves the field out. */
function checkEvidence(value: unknown): Evidence[] | undefined {
  const items = checkList(value ?? [], 'evidence').map((item): Evidence => {
    const given = isObject(item) ? item : { ref: item }
    const ref = checkLegible(checkString(given.ref, 'evidence', LIMITS.refLength), 'evidence').trim()
    let json: string
    try {
      json = JSON.stringify({ ...given, ref, ...SET_ON_READING })
    } catch {
      throw invalid(`evidence ${quoted(ref)} has a field that is not JSON.`)
    }
    const stored: Evidence = JSON.parse(checkString(json, 'evidence', LIMITS.refLength))
    if (isDeeperThan(LIMITS.depth, { evidence: [stored] }))
      throw invalid(`evidence ${quoted(ref)} is nested too deep: its event can have ${LIMITS.depth} levels.`)
    return stored
  })
  return items.length > 0 ? items : undefined
}

export function checkWrite(request: api.WriteRequest): CheckedWrite {
  checkRequest(request, [...CONTENT_FIELDS, 'evidence', ...VOICE])
  const { topics, text, evidence, ...rest } = request
  return {
    topics: checkTopics(topics),
    text: checkText(text, 'text'),
    ...checkContent(rest),
    evidence: checkEvidence(evidence),
  }
}

/** An edit that only pins or unpins is upkeep, so it needs neither a store nor a status that allows edits. */
export function editVerb(request: api.EditRequest): 'edit' | 'pin' {
  const given = CONTENT_FIELDS.filter((field) => request[field] !== undefined)
  return given.join() === 'pinned' ? 'pin' : 'edit'
}

export function checkEdit(request: api.EditRequest, capabilities: api.Capabilities): GivenContent {
  checkRequest(request, [...TARGET, ...CONTENT_FIELDS])
  if (editVerb(request) === 'edit') checkCapable(capabilities, 'edit')
  return checkContent(request)
}

export function checkSupport(request: api.SupportRequest): { note?: string; evidence?: Evidence[] } {
  checkRequest(request, [...TARGET, 'note', 'evidence'])
  return { note: checkNote(request.note), evidence: checkEvidence(request.evidence) }
}

export function checkContest(request: api.ContestRequest): { reason: string; evidence?: Evidence[] } {
  checkRequest(request, [...TARGET, 'reason', 'evidence'])
  return { reason: checkText(request.reason, 'reason'), evidence: checkEvidence(request.evidence) }
}

export function checkAddEvidence(request: api.EvidenceRequest): { evidence: Evidence[]; upkeep?: true } {
  checkRequest(request, [...TARGET, 'evidence', 'upkeep', 'replaces'])
  const evidence = checkEvidence(request.evidence)
  if (!evidence) throw invalid('evidence is empty. Give a path, a commit, a URL or a description.')
  const upkeep = checkFlag(request.upkeep, 'upkeep') || undefined
  if (request.replaces !== undefined && !upkeep)
    throw invalid('replaces is for re-anchoring, and needs upkeep: true.')
  return { evidence, upkeep }
}

export function checkSupersede(request: api.SupersedeRequest): GivenContent & { evidence?: Evidence[] } {
  checkRequest(request, [...TARGET, ...CONTENT_FIELDS, 'evidence'])
  const { text, evidence, ...rest } = request
  return { text: checkText(text, 'text'), ...checkContent(rest), evidence: checkEvidence(evidence) }
}

export function isMerge(request: api.SupersedeRequest | api.MergeRequest): request is api.MergeRequest {
  return isObject(request) && request.by !== undefined
}

export function checkMerge(request: api.MergeRequest): void {
  checkRequest(request, [...TARGET, 'by'])
  checkName(request.by, 'by')
}

export function checkResolve(request: api.ResolveRequest): { note?: string; pick?: string } {
  checkRequest(request, [...TARGET, 'verdict', 'note', 'pick'])
  const { verdict } = request
  const note = checkNote(request.note)
  const pick = request.pick === undefined ? undefined : checkName(request.pick, 'pick')
  if (verdict === undefined ? pick === undefined : !VERDICTS.includes(verdict))
    throw invalid('verdict must be "accept" or "retract", or for a proposal "take" or "decline".')
  return { note, pick }
}

export function checkRemove(
  request: api.RemoveRequest,
  capabilities: api.Capabilities,
): { ids: unknown[]; purge: boolean } {
  checkRequest(request, ['ids', 'purge', ...VOICE])
  const ids = checkList(request.ids, 'ids', LIMITS.removals)
  if (ids.length === 0) throw invalid('ids is empty. Name at least one entry to remove.')
  const purge = checkFlag(request.purge, 'purge')
  checkCapable(capabilities, purge ? 'erase' : 'remove')
  return { ids, purge }
}

/** Refuses what an untrusted agent may never do, whatever the entry. */
export function checkAgentMay(
  { verdict, purge, pinned }: { verdict?: unknown; purge?: unknown; pinned?: unknown },
  voice: Attribution,
): void {
  if (pinned) throw personOnlyError('pin or unpin an entry', voice)
  if (purge) throw personOnlyError('purge an entry', voice)
  if (verdict === 'accept') throw personOnlyError('accept an entry', voice)
  if (verdict === 'take' || verdict === 'decline') throw personOnlyError('take or decline a proposal', voice)
}
