import { MootError, quoted } from '../errors.js'
import { DEFAULT_KIND } from '../fold/outcome.js'
import { answerableContests, onlyPeople, onlyProposes, wouldOverrule } from '../model/authority.js'
import { type Content, contentOf, type Entry, sameContent, type Voice } from '../model/entry.js'
import { createdKey, isType } from '../model/events.js'
import { allows, refusal, type Verb } from '../model/lifecycle.js'
import { Committer, type Draft } from './committer.js'
import { evidenceToCarry, isWaiting, proposalDraft, storedContent, takingDraft } from './drafts.js'
import * as input from './input.js'
import type * as api from './memory-store.js'
import { entryIn, UNREMOVED } from './queries.js'
import type { Reader, Snapshot } from './reader.js'
import { recordOf } from './records.js'
import * as requests from './requests.js'
import { pickedProposal, pickedSide } from './resolution.js'
import { label } from './selection.js'

const BLANK: Content = { topics: [], text: '', kind: DEFAULT_KIND, related: [] }

interface Circumstances {
  snapshot: Snapshot
  /** Whether the change is made by an agent that is not trusted to decide. */
  isAgent: boolean
  /** Whether it would overrule a person, and so must be stored as a proposal. */
  isProposal: boolean
}

type Plan = (entry: Entry, circumstances: Circumstances) => Draft | undefined | Promise<Draft | undefined>

/** The lifecycle's verbs: each checks its whole request, then commits its events. */
export class Changes {
  private readonly reader: Reader
  private readonly committer: Committer
  readonly voiceFor: (request: api.Attribution) => Promise<Voice>
  private readonly trustedAgents: readonly string[]

  constructor(
    reader: Reader,
    voiceFor: (request: api.Attribution) => Promise<Voice>,
    trustedAgents: readonly string[] = [],
  ) {
    this.trustedAgents = trustedAgents
    this.reader = reader
    this.committer = new Committer(reader)
    this.voiceFor = voiceFor
  }

  async write(request: api.WriteRequest): Promise<api.ChangeResult> {
    const { evidence } = requests.checkWrite(request)
    const content = await this.revised(BLANK, request)
    const draft: Draft = { type: 'write', ...storedContent(content), evidence }
    const { events, entries } = await this.committer.commit([], await this.voiceFor(request), async () => [
      draft,
    ])
    const [key = ''] = entries.keys()
    return { entry: await this.reader.presentStored(entryIn({ entries }, key)), event: events[0]?.id ?? null }
  }

  async edit(request: api.EditRequest): Promise<api.ChangeResult> {
    requests.checkEdit(request, this.reader.driver.capabilities)
    return this.change('edit', request, async (entry, { isProposal }) => {
      const content = await this.revised(entry, request)
      if (content.related.includes(entry.key) && !entry.related.includes(entry.key)) {
        throw input.invalid('An entry cannot be related to itself.')
      }
      if (sameContent(content, entry)) return undefined
      return isProposal
        ? proposalDraft(entry, { action: 'edit', content })
        : { type: 'edit', entry: entry.key, ...storedContent(content) }
    })
  }

  /** Names who reworded an entry through its document. Without it, the new words would pass for its author's. */
  async ownRewording(before: Entry, request: api.Attribution): Promise<void> {
    await this.committer.commit([before.key], await this.voiceFor(request), async ({ entries }) => {
      const entry = entries.get(before.key)
      if (!entry || entry.text === before.text || !allows('edit', entry)) return []
      return [{ type: 'edit', entry: entry.key, ...storedContent(contentOf(entry)) }]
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
      if (replaces !== undefined && !entry.evidence.some(({ ref }) => ref === replaces)) {
        throw new MootError('NOT_FOUND', `The entry has no evidence ${quoted(String(replaces))} to replace.`)
      }
      return { type: 'evidence', entry: entry.key, evidence, upkeep, replaces }
    })
  }

  async supersede(request: api.SupersedeRequest): Promise<api.ChangeResult> {
    const { evidence } = requests.checkSupersede(request)
    let answers: string[] | undefined
    return this.change('supersede', request, async (entry, { snapshot, isAgent, isProposal }) => {
      const content = await this.revised(entry, request)
      if (isProposal) return proposalDraft(entry, { action: 'supersede', content }, { evidence })
      // Fixed at first sight: a contest that wins a race with this call was not seen by its caller.
      answers ??= answerableContests(entry, isAgent)
      const cited = request.evidence === undefined ? evidenceToCarry(entry, snapshot.events) : evidence
      return { type: 'supersede', entry: entry.key, ...storedContent(content), evidence: cited, answers }
    })
  }

  async resolve(request: api.ResolveRequest): Promise<api.ChangeResult> {
    const { note, pick } = requests.checkResolve(request)
    const { verdict } = request
    const voice = await this.voiceFor(request)
    if (this.isAgent(voice)) requests.checkAgentMay(request, voice)
    if (verdict === 'take' || verdict === 'decline') {
      return this.change('resolve', request, async (entry, { snapshot }) => {
        const { id } = pickedProposal(await this.reader.present(entry), pick)
        if (verdict === 'take')
          return takingDraft(entry, id, note, snapshot.events, this.reader.driver.capabilities)
        return { type: 'resolve', entry: entry.key, verdict, answers: [id], note }
      })
    }
    let open: string[] | undefined
    return this.change(
      verdict === 'accept' ? 'accept' : 'resolve',
      request,
      async (entry, { snapshot, isAgent }) => {
        const picked = pickedSide(await this.reader.present(entry), pick, verdict)
        const side = entry.conflict?.sides.find(({ id }) => id === picked?.id)
        // A rival replacement shows its predecessor's conflict, which is settled there.
        const subject = entryIn(snapshot, entry.conflict?.entry ?? entry.key)
        if (
          isAgent &&
          (wouldOverrule('resolve', subject, [...snapshot.entries.values()]) || side?.type === 'accept')
        ) {
          if (side) throw onlyPeople('pick a side where a person has written, accepted or objected', voice)
          return proposalDraft(entry, { action: 'retract' }, { note })
        }
        open ??= answerableContests(subject, isAgent)
        const answers = verdict !== undefined || side?.type === 'remove' ? open : []
        const record = recordOf(snapshot, subject.key)
        const { topics, text, related } = side && side.type !== 'supersede' ? side.content : subject
        const about = record && { ...record, topics, text, related }
        return { type: 'resolve', entry: subject.key, verdict, pick: side?.id, answers, note, about }
      },
    )
  }

  async remove(request: api.RemoveRequest): Promise<api.RemoveResult> {
    const { ids, purge } = requests.checkRemove(request, this.reader.driver.capabilities)
    const voice = await this.voiceFor(request)
    const isAgent = this.isAgent(voice)
    if (isAgent) requests.checkAgentMay(request, voice)
    const type = purge ? 'redact' : 'remove'
    const keys = new Set<string>()
    for (const id of ids) keys.add(await this.reader.find(id, { removed: purge }))

    const { entries } = await this.committer.commit([...keys], voice, async (snapshot) => {
      const drafts: Draft[] = []
      for (const key of keys) {
        const entry = entryIn(snapshot, key)
        const isProposal = isAgent && wouldOverrule(type, entry)
        await this.checkLegal(type, entry, isProposal)
        if (purge) await this.checkPurgeIsWhole(key, keys, snapshot)
        const draft: Draft = isProposal ? proposalDraft(entry, { action: 'remove' }) : { type, entry: key }
        if (!isWaiting(draft, entry)) drafts.push(draft)
      }
      return drafts
    })
    const named = [...keys].map((key) => entryIn({ entries }, key))
    const isProposed = (entry: Entry): boolean =>
      entry.status !== 'removed' && isAgent && wouldOverrule(type, entry)
    const removed = named.filter((entry) => !isProposed(entry))
    const links: api.RemoveResult['dangling'] = []
    for (const { key: to } of removed) {
      const linking = this.reader.scan({ statuses: UNREMOVED, labels: [label('related', to)] })
      for await (const { key } of linking) links.push({ from: key, to })
    }
    const alias = await this.reader.aliases(links.flatMap(({ from, to }) => [from, to]))
    const present = await this.reader.presenterOfStored(named)
    return {
      entries: removed.map(present),
      ...(removed.length < named.length && { proposed: named.filter(isProposed).map(present) }),
      dangling: links.map(({ from, to }) => ({ from: alias(from), to: alias(to) })),
    }
  }

  /** Whether a change is that of an agent which may only propose. */
  isAgent(voice: Voice): boolean {
    return onlyProposes(voice, this.trustedAgents)
  }

  /** A replacement that began as a proposal has its text in that proposal too, among the old entry's events. */
  private async checkPurgeIsWhole(
    key: string,
    purged: ReadonlySet<string>,
    { events }: Snapshot,
  ): Promise<void> {
    const creation = events
      .filter((event) => isType(event, 'supersede'))
      .find((event) => createdKey(event) === key)
    const proposal = events
      .filter((event) => isType(event, 'contest'))
      .find(({ id }) => id === creation?.takes)
    if (!proposal?.reason || purged.has(proposal.entry)) return
    const [id, earlier] = [key, proposal.entry].map(await this.reader.aliases([key, proposal.entry]))
    throw new MootError(
      'REFUSED',
      `Nothing was erased: the text of ${id} also stands in the proposal on ${earlier}, which it replaced. Purge both at once.`,
    )
  }

  private async checkLegal(verb: Verb, entry: Entry, isProposal: boolean): Promise<void> {
    if (allows(isProposal ? 'contest' : verb, entry)) return
    const shown = await this.reader.present(entry)
    throw entry.status === 'removed'
      ? new MootError('NOT_FOUND', `Entry ${shown.id} was removed.`)
      : refusal(verb, shown)
  }

  /** `base` with the fields that the request gives, each checked. */
  private async revised(base: Content, request: requests.ContentFields): Promise<Content> {
    const { related, ...given } = requests.checkContent(request)
    const content = { ...contentOf(base), ...given }
    if (related !== undefined) {
      // A link that is already there may stay, even if its target has gone.
      const alias = await this.reader.aliases(base.related)
      const keys = new Set<string>()
      for (const id of related) {
        keys.add(base.related.find((key) => id === key || id === alias(key)) ?? (await this.reader.find(id)))
      }
      content.related = [...keys]
    }
    return contentOf(content)
  }

  /** Commits at most one event about one entry. */
  private async change(verb: Verb, request: api.Target, plan: Plan): Promise<api.ChangeResult> {
    const revision =
      request.revision === undefined ? undefined : input.checkName(request.revision, 'revision')
    const key = await this.reader.find(request.id)
    const voice = await this.voiceFor(request)
    const isAgent = this.isAgent(voice)
    let proposed = false
    const { events, entries } = await this.committer.commit([key], voice, async (snapshot) => {
      const entry = entryIn(snapshot, key)
      if (revision !== undefined && revision !== entry.revision) {
        throw new MootError(
          'CONFLICT',
          `Entry ${quoted(request.id)} has changed since it was read. Read it again, then decide.`,
        )
      }
      const isProposal = isAgent && wouldOverrule(verb, entry, [...snapshot.entries.values()])
      await this.checkLegal(verb, entry, isProposal)
      const draft = await plan(entry, { snapshot, isAgent, isProposal })
      proposed = draft?.type === 'contest' && draft.proposal !== undefined
      return draft && !isWaiting(draft, entry) ? [draft] : []
    })
    const [event] = events
    const shown = (event && createdKey(event)) ?? key
    return {
      entry: await this.reader.presentStored(entryIn({ entries }, shown)),
      event: event?.id ?? null,
      ...(proposed ? { proposed } : {}),
    }
  }
}
