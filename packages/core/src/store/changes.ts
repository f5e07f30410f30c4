import { MootError, quoted } from '../errors.js'
import { DEFAULT_KIND } from '../fold/outcome.js'
import { type Content, contentOf, type Entry, sameContent, type Voice } from '../model/entry.js'
import { createdKey, type StoredContent } from '../model/events.js'
import { allows, refusal, type Verb } from '../model/lifecycle.js'
import { Committer, type Draft } from './committer.js'
import * as input from './input.js'
import type * as api from './memory-store.js'
import { entryIn, UNREMOVED } from './queries.js'
import type { Reader, Snapshot } from './reader.js'
import { recordOf } from './records.js'
import * as requests from './requests.js'
import { pickedSide } from './resolution.js'
import { label } from './selection.js'

const BLANK: Content = { topics: [], text: '', kind: DEFAULT_KIND, related: [] }

type Plan = (entry: Entry, snapshot: Snapshot) => Draft | undefined | Promise<Draft | undefined>

function stored({ kind, related, ...rest }: Content): StoredContent {
  return { ...rest, ...(kind !== DEFAULT_KIND && { kind }), ...(related.length > 0 && { related }) }
}

function openContests(entry: Entry): string[] {
  return entry.contests.filter(({ open }) => open).map(({ id }) => id)
}

/** The lifecycle's verbs: each checks its whole request, then commits its events. */
export class Changes {
  private readonly reader: Reader
  private readonly committer: Committer
  private readonly voiceFor: (request: api.Attribution) => Promise<Voice>

  constructor(reader: Reader, voiceFor: (request: api.Attribution) => Promise<Voice>) {
    this.reader = reader
    this.committer = new Committer(reader)
    this.voiceFor = voiceFor
  }

  async write(request: api.WriteRequest): Promise<api.ChangeResult> {
    const { evidence } = requests.checkWrite(request)
    const content = await this.revised(BLANK, request)
    const draft: Draft = { type: 'write', ...stored(content), evidence }
    const { events, entries } = await this.committer.commit([], await this.voiceFor(request), async () => [
      draft,
    ])
    const [key = ''] = entries.keys()
    return { entry: await this.reader.presentStored(entryIn({ entries }, key)), event: events[0]?.id ?? null }
  }

  async edit(request: api.EditRequest): Promise<api.ChangeResult> {
    requests.checkEdit(request, this.reader.driver.capabilities)
    return this.change('edit', request, async (entry) => {
      const content = await this.revised(entry, request)
      if (content.related.includes(entry.key) && !entry.related.includes(entry.key)) {
        throw input.invalid('An entry cannot be related to itself.')
      }
      return sameContent(content, entry) ? undefined : { type: 'edit', entry: entry.key, ...stored(content) }
    })
  }

  /** Names who reworded an entry through its document. Without it, the new words would pass for its author's. */
  async ownRewording(before: Entry, request: api.Attribution): Promise<void> {
    await this.committer.commit([before.key], await this.voiceFor(request), async ({ entries }) => {
      const entry = entries.get(before.key)
      if (!entry || entry.text === before.text || !allows('edit', entry)) return []
      return [{ type: 'edit', entry: entry.key, ...stored(contentOf(entry)) }]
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
    const { text, evidence } = requests.checkSupersede(request)
    let answers: string[] | undefined
    return this.change('supersede', request, async (entry) => {
      // Fixed at first sight: a contest that wins a race with this call was not seen by its caller.
      answers ??= openContests(entry)
      const content = await this.revised(
        { topics: entry.topics, kind: entry.kind, related: entry.related, text },
        request,
      )
      return { type: 'supersede', entry: entry.key, ...stored(content), evidence, answers }
    })
  }

  async resolve(request: api.ResolveRequest): Promise<api.ChangeResult> {
    const { note, pick } = requests.checkResolve(request)
    const { verdict } = request
    let open: string[] | undefined
    return this.change('resolve', request, async (entry, snapshot) => {
      const picked = pickedSide(await this.reader.present(entry), pick, verdict)
      const side = entry.conflict?.sides.find(({ id }) => id === picked?.id)
      // A rival replacement shows its predecessor's conflict, which is settled there.
      const subject = entryIn(snapshot, entry.conflict?.entry ?? entry.key)
      open ??= openContests(subject)
      const answers = verdict !== undefined || side?.type === 'remove' ? open : []
      const record = recordOf(snapshot, subject.key)
      const { topics, text, related } = side && side.type !== 'supersede' ? side.content : subject
      const about = record && { ...record, topics, text, related }
      return { type: 'resolve', entry: subject.key, verdict, pick: side?.id, answers, note, about }
    })
  }

  async remove(request: api.RemoveRequest): Promise<api.RemoveResult> {
    const { ids, purge } = requests.checkRemove(request, this.reader.driver.capabilities)
    const type = purge ? 'redact' : 'remove'
    const keys = new Set<string>()
    for (const id of ids) keys.add(await this.reader.find(id, { removed: purge }))

    const { entries } = await this.committer.commit(
      [...keys],
      await this.voiceFor(request),
      async (snapshot) => {
        for (const key of keys) await this.checkLegal(type, entryIn(snapshot, key))
        return [...keys].map((key) => ({ type, entry: key }))
      },
    )
    const removed = [...keys].map((key) => entryIn({ entries }, key))
    const links: api.RemoveResult['dangling'] = []
    for (const to of keys) {
      const linking = this.reader.scan({ statuses: UNREMOVED, labels: [label('related', to)] })
      for await (const { key } of linking) links.push({ from: key, to })
    }
    const alias = await this.reader.aliases(links.flatMap(({ from, to }) => [from, to]))
    return {
      entries: removed.map(await this.reader.presenterOfStored(removed)),
      dangling: links.map(({ from, to }) => ({ from: alias(from), to: alias(to) })),
    }
  }

  private async checkLegal(verb: Verb, entry: Entry): Promise<void> {
    if (allows(verb, entry)) return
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
    const { events, entries } = await this.committer.commit(
      [key],
      await this.voiceFor(request),
      async (snapshot) => {
        const entry = entryIn(snapshot, key)
        if (revision !== undefined && revision !== entry.revision) {
          throw new MootError(
            'CONFLICT',
            `Entry ${quoted(request.id)} has changed since it was read. Read it again, then decide.`,
          )
        }
        await this.checkLegal(verb, entry)
        const draft = await plan(entry, snapshot)
        return draft ? [draft] : []
      },
    )
    const [event] = events
    const shown = (event && createdKey(event)) ?? key
    return { entry: await this.reader.presentStored(entryIn({ entries }, shown)), event: event?.id ?? null }
  }
}
