// What can be done to an entry from the page: when each action is on offer, and the words and choices of its form.

import { type Capabilities, type Entry, LIVE_STATUSES } from '@mootbook/core'
import { allows, findCitationReason, findStoredReason, isExpired } from '@mootbook/core/driver'
import { counted, formatVoice, makeSnippet, viewEntry } from '@mootbook/core/view'
import type { Alike, Change, Detail, EntryAction } from '../views/api.js'
import { nameSide } from './decisions.js'

export interface Situation extends Pick<Detail, 'entry' | 'code'> {
  alikes: readonly Alike[]
  can: Capabilities | undefined
}

/** One radio button. A form with a single choice shows no button, and takes it. */
export interface Choice {
  label: string
  hint?: string
  sets: Partial<Change>
  /** The text that this choice needs, if it needs one. */
  field?: { label: string; placeholder: string }
}

interface Offer {
  button: string
  key?: string
  submit: string
  isOffered(situation: Situation): boolean
  /** Whether the entry waits for this. Its button is then set off from the rest. */
  isDue?(situation: Situation): boolean
  /** What sending the form does. */
  about?(entry: Entry): string
  /** The label of the text field. */
  text?: string
  hasEvidence?: true
  choices?(situation: Situation): Choice[]
}

const NOTE = 'Note (optional)'

function isLive({ status }: Entry): boolean {
  return LIVE_STATUSES.includes(status)
}

/** Under a signed policy, a proposed replacement exists already, and taking it is a merge. */
function listProposals(entry: Entry, action: 'take' | 'decline'): Choice[] {
  if (entry.conflict || !isLive(entry)) return []
  return viewEntry(entry).dissent.flatMap((contest): Choice[] => {
    const { id, open, proposal, replacement, proposes, reason } = contest
    const words = { label: `${formatVoice(contest)} proposes ${proposes}`, hint: makeSnippet(reason) }
    if (open && proposal) return [{ ...words, sets: { pick: id } }]
    return open && replacement && action === 'take'
      ? [{ ...words, sets: { action: 'merge', other: replacement } }]
      : []
  })
}

function describeAcceptance({ contests }: Entry): string {
  const open = contests.filter((contest) => contest.open)
  const names = [...new Set(open.map((contest) => formatVoice(contest)))].join(', ')
  const overrules =
    open.length > 0 ? `This overrules ${counted(open.length, 'open objection')}, by ${names}. ` : ''
  return `${overrules}It holds as it is worded now, and from then on it cannot be edited.`
}

function listPlaces({ code }: Situation): Choice[] {
  const asShown: Choice = {
    label: code.length > 0 ? 'It holds for the code as shown' : 'Follow the code to its new place',
    sets: {},
  }
  return [
    ...(code.every(({ now }) => now) ? [asShown] : []),
    ...code.flatMap(({ ref }): Choice[] => [
      {
        label: `The code of ${ref} is somewhere else`,
        sets: { replaces: ref },
        field: { label: 'File and lines', placeholder: 'src/file.ts:10-20' },
      },
      {
        label: `The code of ${ref} is gone, and the entry holds without it`,
        sets: { replaces: ref, isGone: true },
        field: { label: 'What became of it?', placeholder: 'removed in 3ebd975' },
      },
    ]),
  ]
}

function listMerges({ entry, alikes }: Situation): Choice[] {
  return alikes.flatMap(({ entry: { id, key, revision } }): Choice[] => [
    { label: `Keep this entry, in place of ${id}`, sets: { id: key, revision, other: entry.key } },
    { label: `Keep ${id}, in place of this entry`, sets: { other: key } },
    { label: `Keep both this entry and ${id}`, sets: { action: 'keep', other: key } },
  ])
}

export const OFFERS: Record<EntryAction, Offer> = {
  pick: {
    ...{ button: 'Pick a side', key: 'p', submit: 'Pick it', text: NOTE, isDue: () => true },
    isOffered: ({ entry }) => entry.conflict !== null && isLive(entry),
    choices: ({ entry }) =>
      (viewEntry(entry).conflict?.sides ?? []).map((side) => ({
        label: `The ${nameSide(side.type)} by ${formatVoice(side)}`,
        hint: makeSnippet(side.text ?? ''),
        sets: { pick: side.id },
      })),
  },
  take: {
    ...{ button: 'Take', key: 't', submit: 'Take the proposal', text: NOTE, isDue: () => true },
    isOffered: ({ entry }) => listProposals(entry, 'take').length > 0,
    about: () => 'The proposed change is made. Other objections stay open, unless it retracts the entry.',
    choices: ({ entry }) => listProposals(entry, 'take'),
  },
  decline: {
    ...{ button: 'Decline', key: 'd', submit: 'Decline the proposal', text: NOTE, isDue: () => true },
    isOffered: ({ entry }) => listProposals(entry, 'decline').length > 0,
    about: () => 'The entry stays as it was. The next agent sees the proposal and your note.',
    choices: ({ entry }) => listProposals(entry, 'decline'),
  },
  confirm: {
    ...{ button: 'Still holds', key: 'h', submit: 'Confirm', isDue: () => true, choices: listPlaces },
    isOffered: ({ entry }) => isLive(entry) && findCitationReason(entry) !== undefined,
    about: () => 'The entry still holds, and its citations are anchored to the code as it is now.',
  },
  merge: {
    ...{ button: 'Merge or keep', key: 'm', submit: 'Settle it', isDue: () => true, choices: listMerges },
    isOffered: ({ alikes }) => alikes.length > 0,
    about: () =>
      'The entry that stays keeps its own words, scope and citations, and shows the contests of both.',
  },
  accept: {
    ...{ button: 'Accept', key: 'a', submit: 'Accept it', text: NOTE, about: describeAcceptance },
    isOffered: ({ entry }) => allows('accept', entry) && !entry.conflict,
    isDue: ({ entry }) => findStoredReason(entry) === 'new' || findStoredReason(entry) === 'contest',
  },
  support: {
    ...{ button: 'Support', key: 's', submit: 'Add support', text: NOTE, hasEvidence: true },
    isOffered: ({ entry }) => allows('support', entry),
  },
  contest: {
    ...{ button: 'Contest', key: 'c', submit: 'Add contest', text: 'Why is it wrong?', hasEvidence: true },
    isOffered: ({ entry }) => allows('contest', entry),
  },
  edit: {
    ...{ button: 'Edit', key: 'e', submit: 'Save changes' },
    isOffered: ({ entry, can }) => allows('edit', entry) && can?.edit === true,
  },
  supersede: {
    ...{ button: 'Supersede', key: 'u', submit: 'Replace it' },
    isOffered: ({ entry }) => allows('supersede', entry),
  },
  pin: {
    ...{ button: 'Pin', submit: 'Pin it', about: () => "It will open every agent's session." },
    isOffered: ({ entry }) => allows('pin', entry) && !entry.pinned && !entry.commit,
  },
  unpin: {
    ...{ button: 'Unpin', submit: 'Unpin it', about: () => 'It will come up only where it is relevant.' },
    isOffered: ({ entry }) => allows('pin', entry) && entry.pinned === true,
  },
  retract: {
    ...{ button: 'Retract', key: 'x', submit: 'Retract it', text: NOTE },
    isOffered: ({ entry }) => allows('resolve', entry) && !entry.conflict,
    isDue: ({ entry }) => isExpired(entry),
    about: () => 'It does not hold. Searches will leave it out, for good.',
  },
  remove: {
    ...{ button: 'Remove', submit: 'Remove it' },
    isOffered: ({ entry, can }) => allows('remove', entry) && can?.remove === true,
    about: () => 'It was not worth keeping, and leaves every view. Its text stays in the stored history.',
  },
}
