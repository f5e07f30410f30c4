// The commands of a KB whose store signs its events.
import { MootError, safeLine } from '@mootbook/core'
import type { Finding, Ledger, PolicyState, Right } from '@mootbook/core/extensions'
import { counted } from '@mootbook/core/view'
import { SIGNED_STORE } from '@mootbook/sdk'
import { Option } from 'commander'
import { listOption, pickAction, refuseOtherOptions } from '../options.js'
import { type Session, UsageError, type Verb } from '../session.js'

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

interface PolicyAction {
  /** What its argument is called, if it takes one. */
  operand?: string
  takes?: readonly (keyof PolicyOptions)[]
  run(ledger: Ledger, options: PolicyOptions, operand: string): Promise<PolicyState>
}

const NONE = 'none'

async function openLedger(session: Session): Promise<Ledger> {
  const { ledger, kb } = await session.memory()
  if (ledger) return ledger
  throw new MootError(
    'UNSUPPORTED',
    `The KB "${kb}" is not signed. For one that is, run "moot init --store ${SIGNED_STORE}", with "--kb NAME" to keep it beside this one.`,
  )
}

/** Returns null for "none", and undefined if the option was not given. */
function parseCount(option: string, value: string | undefined): number | null | undefined {
  if (value === undefined) return undefined
  if (value === NONE) return null
  if (/^\d{1,15}$/.test(value)) return Number(value)
  throw new UsageError(`--${option} must be a whole number or "${NONE}", not "${value}".`)
}

function parseShare(value: string | undefined): [number, number] | undefined {
  if (value === undefined) return undefined
  const [, part, whole = '100'] = /^(\d{1,6})(?:\/(\d{1,6})|%)$/.exec(value) ?? []
  if (part !== undefined) return [Number(part), Number(whole)]
  throw new UsageError(`--share must be a fraction such as 2/3 or a percentage such as 75%, not "${value}".`)
}

function parseList<Item extends string>(option: string, items: string[] | undefined): Item[] | undefined {
  // An unset shell variable must not take away every right.
  if (items?.length === 0 || (items?.includes(NONE) && items.length > 1))
    throw new UsageError(`--${option} takes a list separated by commas, or "${NONE}" alone.`)
  return items?.filter((item) => item !== NONE) as Item[] | undefined
}

function setPolicy(ledger: Ledger, options: PolicyOptions): Promise<PolicyState> {
  if (Object.keys(options).length === 0) throw new UsageError('"moot policy set" needs a setting to change.')
  const quorum = parseCount('quorum', options.quorum)
  const review = {
    quorum: quorum ?? undefined,
    share: parseShare(options.share),
    advocates: parseList('advocates', options.advocates),
  }
  const changesReview = Object.values(review).some((value) => value !== undefined)
  if (quorum === null && changesReview)
    throw new UsageError(`--quorum ${NONE} ends the review, so it takes no share or advocates.`)
  return ledger.amend({
    action: 'set',
    anyone: parseList<Right>('anyone', options.anyone),
    budget: parseCount('budget', options.budget),
    review: changesReview ? review : quorum === null ? null : undefined,
  })
}

const POLICY_ACTIONS: Readonly<Record<string, PolicyAction>> = {
  show: { run: (ledger) => ledger.policy() },
  init: { run: (ledger) => ledger.amend({ action: 'found' }) },
  admit: {
    operand: 'member',
    takes: ['name', 'can', 'budget'],
    run: (ledger, { name, can, budget }, member) =>
      ledger.amend({
        action: 'admit',
        member,
        name,
        rights: parseList<Right>('can', can),
        budget: parseCount('budget', budget),
      }),
  },
  revoke: {
    operand: 'member',
    takes: ['last'],
    run: (ledger, { last }, member) =>
      ledger.amend({ action: 'revoke', member, last: last === NONE ? null : last }),
  },
  set: { takes: ['anyone', 'budget', 'quorum', 'share', 'advocates'], run: setPolicy },
  pin: { operand: 'event', run: (ledger, _, event) => ledger.pin({ event }) },
  unpin: { run: (ledger) => ledger.pin({ event: null }) },
}

function repairAdvice(problems: readonly Finding[]): string[] {
  const commits = new Set(problems.flatMap(({ commit }) => commit ?? []))
  const restores = [...commits].map((commit) => `To bring back what is missing, run: moot restore ${commit}`)
  // A problem with the policy carries its own advice, and restoring an event closes the gap in its key's numbers.
  const hasAdvice = ({ code, commit, event }: Finding): boolean =>
    code === 'POLICY' || commit !== undefined || (code === 'MISSING' && !event && commits.size > 0)
  if (problems.every(hasAdvice)) return restores
  const then = problems.some(({ line }) => line !== undefined) ? ' Then delete the lines named above.' : ''
  return [...restores, `A sync with an honest copy brings back what is missing or altered.${then}`]
}

export const SIGNING_VERBS: readonly Verb[] = [
  {
    usage: 'verify',
    summary: 'check every signature and link of a signed KB',
    options: () => [
      new Option('--against <gitref>', 'also require every event that this commit has'),
      new Option('--strict', 'fail on notices too: forks, uncounted events and changed evidence'),
    ],
    async run(session, _, { against, strict }: { against?: string; strict?: boolean }) {
      session.mute(['BAD_LINE', 'MISSING_EVENTS', 'POLICY'])
      const ledger = await openLedger(session)
      const report = await ledger.verify({ against })
      const { events, problems, notices } = report
      const ok = report.ok && !(strict && notices.length > 0)
      const summary = `${counted(events, 'genuine event')}, ${counted(problems.length, 'problem')}, ${counted(notices.length, 'notice')}.`
      await session.answerCheck({ ...report, ok }, summary, ({ colors }) => [
        ...problems.map((finding) => `${colors.red('problem:')} ${safeLine(finding.message)}`),
        ...notices.map((finding) => `${colors.yellow('notice:')} ${safeLine(finding.message)}`),
        `${ok ? colors.green('Verified:') : colors.red('FAILED:')} ${summary}`,
        ...repairAdvice(problems),
      ])
    },
  },
  {
    usage: 'sync <remote>',
    summary: "exchange a signed KB's events with a git remote, leaving your branch alone",
    async run(session, [remote = '']) {
      const ledger = await openLedger(session)
      const result = await ledger.sync({ remote })
      const { received, sent, refused } = result
      if (refused > 0)
        session.terminal.warn(`Left out ${counted(refused, 'line')} of the remote that failed verification.`)
      await session.answer(result, () => [`Received ${counted(received, 'event')} and sent ${sent}.`])
    },
  },
  {
    usage: 'key',
    summary: 'print your public key for a signed KB, making it if need be',
    async run(session) {
      const ledger = await openLedger(session)
      const identity = await ledger.identity()
      await session.answer(identity, ({ roomy }) =>
        roomy ? [safeLine(`${identity.name} [${identity.fingerprint}]`), identity.key] : [identity.key],
      )
    },
  },
  {
    usage: 'policy [action] [member|event]',
    summary: "show a signed KB's policy, or: init, admit <key>, revoke <member>, set, pin <event>, unpin",
    firstWords: () => Object.keys(POLICY_ACTIONS),
    options: () => [
      new Option('--name <name>', "admit: the member's name"),
      listOption(
        '--can <rights>',
        'admit: any of write, support, contest (the default three), adjudicate, admin',
      ),
      new Option('--budget <n|none>', 'admit, set: how many events this member, or each key, may sign'),
      new Option('--last <event|none>', "revoke: the key's last valid event (its newest by default)"),
      listOption('--anyone <rights|none>', 'set: the rights of keys that are not members'),
      new Option('--quorum <n|none>', 'set: how many members must review a claim before it is accepted'),
      new Option('--share <fraction>', 'set: how many of them must support it (2/3 by default)'),
      listOption('--advocates <members|none>', 'set: members of whom one must contest each claim'),
    ],
    async run(session, [name = 'show', operand], options: PolicyOptions) {
      const action = pickAction('policy', POLICY_ACTIONS, name)
      if ((action.operand === undefined) !== (operand === undefined)) {
        const wanted = action.operand ? `one ${action.operand}` : 'no argument'
        throw new UsageError(`"moot policy ${name}" takes ${wanted}.`)
      }
      refuseOtherOptions(`policy ${name}`, options, action.takes ?? [])
      const state = await action.run(await openLedger(session), options, operand ?? '')
      if (name === 'unpin' && state.pinned !== null)
        session.terminal.warn('The only founding policy here is pinned again, as on first sight.')
      const { renderPolicy } = await import('../render/policy.js')
      await session.answer(state, (style) => renderPolicy(state, style))
    },
  },
]
