import type { Ledger, PolicyState, Right } from '@mootbook/core'
import { Option } from 'commander'
import { collectList } from '../arguments.js'
import { renderPolicy } from '../render/policy.js'
import type { Session } from '../session.js'
import { UsageError } from '../usage-error.js'
import type { Verb } from '../verb.js'

interface PolicyOptions {
  name?: string
  can?: string[]
  budget?: string
  last?: string
  anyone?: string[]
  quorum?: string
  share?: string
  advocates?: string[]
}

interface Action {
  /** What its argument is called, if it takes one. */
  operand?: string
  takes: readonly (keyof PolicyOptions)[]
  run(ledger: Ledger, operand: string, options: PolicyOptions, session: Session): Promise<PolicyState>
}

const NONE = 'none'

function countOf(option: string, value: string | undefined): number | null | undefined {
  if (value === undefined || value === NONE) return value === NONE ? null : undefined
  if (/^\d{1,15}$/.test(value)) return Number(value)
  throw new UsageError(`--${option} must be a whole number or "${NONE}", not "${value}".`)
}

function shareOf(value: string | undefined): [number, number] | undefined {
  if (value === undefined) return undefined
  const [, part, whole = '100'] = /^(\d{1,6})(?:\/(\d{1,6})|%)$/.exec(value) ?? []
  if (part === undefined)
    throw new UsageError(
      `--share must be a fraction such as 2/3 or a percentage such as 75%, not "${value}".`,
    )
  return [Number(part), Number(whole)]
}

function listOf<Item extends string>(option: string, items: string[] | undefined): Item[] | undefined {
  // An unset shell variable must not take away every right.
  if (items?.length === 0 || (items?.includes(NONE) && items.length > 1))
    throw new UsageError(`--${option} takes a list separated by commas, or "${NONE}" alone.`)
  return items?.filter((item) => item !== NONE) as Item[] | undefined
}

function set(ledger: Ledger, _: string, options: PolicyOptions): Promise<PolicyState> {
  if (Object.keys(options).length === 0) throw new UsageError('"moot policy set" needs a setting to change.')
  const quorum = countOf('quorum', options.quorum)
  const review = {
    quorum: quorum ?? undefined,
    share: shareOf(options.share),
    advocates: listOf('advocates', options.advocates),
  }
  const changesReview = Object.values(review).some((value) => value !== undefined)
  if (quorum === null && changesReview)
    throw new UsageError(`--quorum ${NONE} ends the review, so it takes no share or advocates.`)
  return ledger.amend({
    action: 'set',
    anyone: listOf<Right>('anyone', options.anyone),
    budget: countOf('budget', options.budget),
    review: changesReview ? review : quorum === null ? null : undefined,
  })
}

async function unpin(ledger: Ledger, session: Session): Promise<PolicyState> {
  const state = await ledger.pin({ event: null })
  if (state.pinned !== null)
    session.terminal.warn('The only founding policy here is pinned again, as on first sight.')
  return state
}

const ACTIONS: ReadonlyMap<string, Action> = new Map(
  Object.entries<Action>({
    show: { takes: [], run: (ledger) => ledger.policy() },
    init: { takes: [], run: (ledger) => ledger.amend({ action: 'found' }) },
    admit: {
      operand: 'member',
      takes: ['name', 'can', 'budget'],
      run: (ledger, member, { name, can, budget }) =>
        ledger.amend({
          action: 'admit',
          member,
          name,
          rights: listOf<Right>('can', can),
          budget: countOf('budget', budget),
        }),
    },
    revoke: {
      operand: 'member',
      takes: ['last'],
      run: (ledger, member, { last }) =>
        ledger.amend({ action: 'revoke', member, last: last === NONE ? null : last }),
    },
    set: { takes: ['anyone', 'budget', 'quorum', 'share', 'advocates'], run: set },
    pin: { operand: 'event', takes: [], run: (ledger, event) => ledger.pin({ event }) },
    unpin: { takes: [], run: (ledger, _, __, session) => unpin(ledger, session) },
  }),
)

export const policy: Verb<PolicyOptions> = {
  usage: 'policy [action] [member|event]',
  summary: "show a signed KB's policy, or: init, admit <key>, revoke <member>, set, pin <event>, unpin",
  firstWords: () => [...ACTIONS.keys()],
  options: () => [
    new Option('--name <name>', "admit: the member's name"),
    new Option(
      '--can <rights>',
      'admit: any of write, support, contest (the default three), adjudicate, admin',
    ).argParser(collectList),
    new Option('--budget <n|none>', 'admit, set: how many events this member, or each key, may sign'),
    new Option('--last <event|none>', "revoke: the key's last valid event (its newest by default)"),
    new Option('--anyone <rights|none>', 'set: the rights of keys that are not members').argParser(
      collectList,
    ),
    new Option('--quorum <n|none>', 'set: how many members must review a claim before it is accepted'),
    new Option('--share <fraction>', 'set: how many of them must support it (2/3 by default)'),
    new Option('--advocates <members|none>', 'set: members of whom one must contest each claim').argParser(
      collectList,
    ),
  ],
  async run(session, [name = 'show', operand], options) {
    const action = ACTIONS.get(name)
    if (!action)
      throw new UsageError(
        `There is no policy action "${name}". Use one of: ${[...ACTIONS.keys()].join(', ')}.`,
      )
    if ((action.operand === undefined) !== (operand === undefined)) {
      throw new UsageError(
        `"moot policy ${name}" takes ${action.operand ? `one ${action.operand}` : 'no argument'}.`,
      )
    }
    const stray = Object.keys(options).find((option) => !action.takes.some((each) => each === option))
    if (stray) throw new UsageError(`"moot policy ${name}" does not take --${stray}.`)
    const state = await action.run(await session.ledger(), operand ?? '', options, session)
    await session.answer(state, (style) => renderPolicy(state, style))
  },
}
