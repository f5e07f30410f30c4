// The verbs of the lifecycle. Each checks its whole request, drafts its events, and hands them to the committer.

import { MootError, quoted } from '../errors.js'
import { checkName, invalid } from '../input.js'
import { type Content, pickContent, sameContent, toStoredContent } from '../model/content.js'
import { isExpired } from '../model/days.js'
import {
  type Attribution,
  type Entry,
  LIVE_STATUSES,
  UNKNOWN_AUTHOR,
  UNREMOVED_STATUSES,
  type Voice,
} from '../model/entry.js'
import { createdKey, isType, type MemoryEvent } from '../model/events.js'
import {
  allows,
  answerableContests,
  isUntrustedAgent,
  personOnlyError,
  refusalError,
  type Verb,
  wouldOverrule,
} from '../model/lifecycle.js'
import { checkScope } from '../model/scope.js'
import type { Awaitable } from '../util.js'
import type * as api from './api.js'
import { Committer, type Draft, findRecord } from './commit.js'
import {
  draftEdit,
  draftPin,
  draftProposal,
  draftTaking,
  inheritedEvidence,
  isAlreadyProposed,
  pickProposal,
  pickSide,
} from './drafts.js'
import { label } from './driver.js'
import { type Reader, requireEntry, type Snapshot } from './reader.js'
import * as requests from './requests.js'

interface Situation {
  snapshot: Snapshot
  /** Whether an untrusted agent makes the change. */
  isAgent: boolean
  /** Whether the change would overrule a person, and so must be stored as a proposal. */
  isProposal: boolean
}

/** Returns the event to store for the entry as it is now, or undefined if there is nothing to change. */
type Plan = (entry: Entry, situation: Situation) => Awaitable<Draft | undefined>

export class Changes {
  private readonly committer: Committer

  constructor(
    private readonly reader: Reader,
    private readonly options: api.StoreOptions,
  ) {
    this.committer = new Committer(reader)
  }

  /** Returns who makes a change: whoever the request names, or else whoever the store was opened with. */
  async voiceFor(request: Attribution): Promise<Voice> {
    const named = request.author ?? this.options.author ?? UNKNOWN_AUTHOR
    const author = checkName(typeof named === 'function' ? await named() : named, 'author')
    const agent = request.agent ?? this.options.agent
    return agent === undefined ? { author } : { author, agent: checkName(agent, 'agent') }
  }

  /** Whether a change is made by an agent that may only propose. */
  isAgent({ agent = this.options.agent }: Attribution): boolean {
    return isUntrustedAgent({ agent }, this.options.trustedAgents)
  }

  async write(request: api.WriteRequest): Promise<api.ChangeResult> {
    const { evidence, ...given } = requests.checkWrite(request)
    const content = await this.revise(pickContent({ topics: [], text: '' }), given)
    this.checkPin(request, undefined, content)
    const draft: Draft = { type: 'write', ...toStoredContent(content), evidence }
    const { events, entries } = await this.committer.commit([], await this.voiceFor(request), async () => [
      draft,
    ])
    const [key = ''] = entries.keys()
    return this.toResult(requireEntry(entries, key), events[0])
  }

  async edit(request: api.EditRequest): Promise<api.ChangeResult> {
    const given = requests.checkEdit(request, this.reader.driver.capabilities)
    return this.change(requests.editVerb(request), request, async (entry, { isProposal }) => {
      const content = await this.revise(entry, given)
      if (content.related.includes(entry.key) && !entry.related.includes(entry.key))
        throw invalid('An entry cannot be related to itself.')
      if (sameContent(content, entry)) return undefined
      const pinned = this.checkPin(request, entry, content)
      if (pinned !== undefined && sameContent({ ...content, pinned: entry.pinned }, entry))
        return draftPin(entry, pinned)
      return isProposal
        ? draftProposal(entry, { action: 'edit', content })
        : draftEdit(entry, content, pinned)
    })
  }

  /** Records who reworded an entry through its document. Otherwise the new text would pass for its author's. */
  async recordRewording(before: Entry, request: Attribution): Promise<void> {
    await this.committer.commit([before.key], await this.voiceFor(request), async ({ entries }) => {
      const entry = entries.get(before.key)
      if (!entry || entry.text === before.text || !allows('edit', entry)) return []
      return [draftEdit(entry, pickContent(entry))]
    })
  }

  async support(request: api.SupportRequest): Promise<api.ChangeResult> {
    const body = requests.checkSupport(request)
    return this.change('support', request, ({ key }) => ({ type: 'support', entry: key, ...body }))
  }

  async contest(request: api.ContestRequest): Promise<api.ChangeResult> {
    const body = requests.checkContest(request)
    return this.change('contest', request, ({ key }) => ({ type: 'contest', entry: key, ...body }))
  }

  async addEvidence(request: api.EvidenceRequest): Promise<api.ChangeResult> {
    const { evidence, upkeep } = requests.checkAddEvidence(request)
    const { replaces } = request
    return this.change(upkeep ? 'upkeep' : 'evidence', request, (entry) => {
      if (replaces !== undefined && !entry.evidence.some(({ ref }) => ref === replaces))
        throw new MootError('NOT_FOUND', `The entry has no evidence ${quoted(String(replaces))} to replace.`)
      return { type: 'evidence', entry: entry.key, evidence, upkeep, replaces }
    })
  }

  async supersede(request: api.SupersedeRequest | api.MergeRequest): Promise<api.ChangeResult> {
    if (requests.isMerge(request)) return this.merge(request)
    const { evidence, ...given } = requests.checkSupersede(request)
    let answers: string[] | undefined
    return this.change('supersede', request, async (entry, { snapshot, isAgent, isProposal }) => {
      // With a last day that has passed, the replacement would never be offered.
      const content = await this.revise(isExpired(entry) ? { ...entry, until: undefined } : entry, given)
      this.checkPin(request, entry, content)
      if (isProposal) return draftProposal(entry, { action: 'supersede', content }, { evidence })
      // Kept from the first attempt, because the caller never saw a contest that wins a race with this call.
      answers ??= answerableContests(entry, isAgent)
      const cited = request.evidence === undefined ? inheritedEvidence(entry, snapshot.events) : evidence
      return { type: 'supersede', entry: entry.key, ...toStoredContent(content), evidence: cited, answers }
    })
  }

  async resolve(request: api.ResolveRequest): Promise<api.ChangeResult> {
    const { note, pick } = requests.checkResolve(request)
    const { verdict } = request
    const voice = await this.voiceFor(request)
    if (this.isAgent(voice)) requests.checkAgentMay(request, voice)
    if (verdict === 'take' || verdict === 'decline') {
      return this.change('resolve', request, async (entry, { snapshot }) => {
        const id = pickProposal(await this.reader.present(entry), pick)
        if (verdict === 'decline') return { type: 'resolve', entry: entry.key, verdict, answers: [id], note }
        return draftTaking(entry, id, note, snapshot.events, this.reader.driver.capabilities)
      })
    }
    const verb = verdict === 'accept' ? 'accept' : 'resolve'
    let open: string[] | undefined
    return this.change(verb, request, async (entry, { snapshot, isAgent }) => {
      const picked = pickSide(await this.reader.present(entry), pick, verdict)
      const side = entry.conflict?.sides.find(({ id }) => id === picked)
      // A competing replacement shows its predecessor's conflict, which is settled on the predecessor.
      const subject = requireEntry(snapshot.entries, entry.conflict?.entry ?? entry.key)
      const line = [...snapshot.entries.values()]
      if (isAgent && (wouldOverrule('resolve', subject, line) || side?.type === 'accept')) {
        if (side) throw personOnlyError('pick a side where a person has written, accepted or objected', voice)
        return draftProposal(entry, { action: 'retract' }, { note })
      }
      open ??= answerableContests(subject, isAgent)
      const answers = verdict !== undefined || side?.type === 'remove' ? open : []
      const record = findRecord(snapshot, subject.key)
      const { topics, text, related } = side && side.type !== 'supersede' ? side.content : subject
      const about = record && { ...record, topics, text, related }
      return { type: 'resolve', entry: subject.key, verdict, pick: side?.id, answers, note, about }
    })
  }

  async remove(request: api.RemoveRequest): Promise<api.RemoveResult> {
    const { ids, purge } = requests.checkRemove(request, this.reader.driver.capabilities)
    const voice = await this.voiceFor(request)
    const isAgent = this.isAgent(voice)
    if (isAgent) requests.checkAgentMay(request, voice)
    const type = purge ? 'redact' : 'remove'
    const isProposal = (entry: Entry): boolean => isAgent && wouldOverrule(type, entry)
    const keys = new Set<string>()
    for (const id of ids) keys.add(await this.reader.find(id, { removed: purge }))

    const { entries } = await this.committer.commit([...keys], voice, async (snapshot) => {
      const drafts: Draft[] = []
      for (const key of keys) {
        const entry = requireEntry(snapshot.entries, key)
        await this.checkLegal(type, entry, isProposal(entry))
        if (purge) await this.checkPurgeIsWhole(key, keys, snapshot.events)
        const draft: Draft = isProposal(entry)
          ? draftProposal(entry, { action: 'remove' })
          : { type, entry: key }
        if (!isAlreadyProposed(draft, entry)) drafts.push(draft)
      }
      return drafts
    })
    const named = [...keys].map((key) => requireEntry(entries, key))
    const proposed = new Set(named.filter((entry) => entry.status !== 'removed' && isProposal(entry)))
    const removed = named.filter((entry) => !proposed.has(entry))
    const dangling = await this.findDanglingLinks(removed)
    const present = await this.reader.presenterOfStored(named)
    return {
      entries: removed.map(present),
      ...(proposed.size > 0 && { proposed: [...proposed].map(present) }),
      dangling,
    }
  }

  private async merge(request: api.MergeRequest): Promise<api.ChangeResult> {
    requests.checkMerge(request)
    if (this.isAgent(request)) throw personOnlyError('merge two entries', await this.voiceFor(request))
    const by = await this.reader.find(request.by)
    let answers: string[] | undefined
    const plan: Plan = async (entry, { snapshot }) => {
      const kept = requireEntry(snapshot.entries, by)
      if (by === entry.key) throw invalid('An entry cannot replace itself.')
      if (!LIVE_STATUSES.includes(kept.status))
        throw new MootError('REFUSED', `${quoted(request.by)} is ${kept.status}, so it can replace nothing.`)
      if (entry.conflict || kept.conflict)
        throw new MootError(
          'PICK_REQUIRED',
          'One of the entries has changes that disagree. Pick a side first.',
        )
      // A merge settles no objection, apart from one that asked for this very replacement.
      answers ??= entry.contests.flatMap(({ id, open, replacement }) =>
        open && replacement === by ? id : [],
      )
      return { type: 'supersede', entry: entry.key, by, topics: [], text: '', answers }
    }
    return this.change('supersede', request, plan, by)
  }

  /** Commits at most one event about one entry. `kept` is the key of an existing entry that is to replace it. */
  private async change(
    verb: Verb,
    request: api.Target,
    plan: Plan,
    kept?: string,
  ): Promise<api.ChangeResult> {
    const revision = request.revision === undefined ? undefined : checkName(request.revision, 'revision')
    const key = await this.reader.find(request.id)
    const voice = await this.voiceFor(request)
    const isAgent = this.isAgent(voice)
    let proposed = false
    const { events, entries } = await this.committer.commit(
      kept ? [key, kept] : [key],
      voice,
      async (snapshot) => {
        const entry = requireEntry(snapshot.entries, key)
        if (revision !== undefined && revision !== entry.revision) {
          const message = `Entry ${quoted(request.id)} has changed since it was read. Read it again, then decide.`
          throw new MootError('CONFLICT', message)
        }
        const isProposal = isAgent && wouldOverrule(verb, entry, [...snapshot.entries.values()])
        await this.checkLegal(verb, entry, isProposal)
        const draft = await plan(entry, { snapshot, isAgent, isProposal })
        proposed = draft?.type === 'contest' && draft.proposal !== undefined
        return draft && !isAlreadyProposed(draft, entry) ? [draft] : []
      },
    )
    const [event] = events
    const result = await this.toResult(
      requireEntry(entries, kept ?? (event && createdKey(event)) ?? key),
      event,
    )
    return proposed ? { ...result, proposed } : result
  }

  /** Returns the new state of the pin, or undefined if the change leaves it as it is. */
  private checkPin(request: Attribution, before: Content | undefined, after: Content): boolean | undefined {
    if (before?.pinned === after.pinned) return undefined
    const agent = request.agent ?? this.options.agent
    if (this.isAgent({ agent })) requests.checkAgentMay({ pinned: true }, { agent })
    return after.pinned === true
  }

  private async checkLegal(verb: Verb, entry: Entry, isProposal: boolean): Promise<void> {
    if (allows(isProposal ? 'contest' : verb, entry)) return
    const shown = await this.reader.present(entry)
    if (entry.status === 'removed') throw new MootError('NOT_FOUND', `Entry ${shown.id} was removed.`)
    throw refusalError(verb, shown)
  }

  /** A replacement that began as a proposal also has its text in that proposal, among the old entry's events. */
  private async checkPurgeIsWhole(
    key: string,
    purged: ReadonlySet<string>,
    events: MemoryEvent[],
  ): Promise<void> {
    const creation = events
      .filter((event) => isType(event, 'supersede'))
      .find((event) => createdKey(event) === key)
    const proposal = events
      .filter((event) => isType(event, 'contest'))
      .find(({ id }) => id === creation?.takes)
    if (!proposal?.reason || purged.has(proposal.entry)) return
    const alias = await this.reader.aliases([key, proposal.entry])
    throw new MootError(
      'REFUSED',
      `Nothing was erased: the text of ${alias(key)} also stands in the proposal on ${alias(proposal.entry)}, which it replaced. Purge both at once.`,
    )
  }

  /** Returns `base` with the given fields, and with the ids of related entries turned into keys. */
  private async revise(base: Content, { related, ...given }: requests.GivenContent): Promise<Content> {
    if (given.scope) checkScope(given.scope)
    const content = pickContent({ ...base, ...given })
    if (related === undefined) return content
    const alias = await this.reader.aliases(base.related)
    const keys = new Set<string>()
    // A link that is already there may stay, even if its target has gone.
    for (const id of related)
      keys.add(base.related.find((key) => id === key || id === alias(key)) ?? (await this.reader.find(id)))
    return { ...content, related: [...keys] }
  }

  private async findDanglingLinks(removed: readonly Entry[]): Promise<api.RemoveResult['dangling']> {
    const links: api.RemoveResult['dangling'] = []
    for (const { key: to } of removed) {
      const linking = { statuses: UNREMOVED_STATUSES, labels: [label('related', to)] }
      for await (const { page } of this.reader.scan(linking))
        links.push(...page.map(({ key }) => ({ from: key, to })))
    }
    const alias = await this.reader.aliases(links.flatMap(({ from, to }) => [from, to]))
    return links.map(({ from, to }) => ({ from: alias(from), to: alias(to) }))
  }

  private async toResult(entry: Entry, event: MemoryEvent | undefined): Promise<api.ChangeResult> {
    const present = await this.reader.presenterOfStored([entry])
    return { entry: present(entry), event: event?.id ?? null }
  }
}
