import {
  FORMAT_VERSION,
  type Identity,
  type Ledger,
  type MemoryEvent,
  MootError,
  type PolicyState,
} from '@mootbook/core'
import { randomId } from '@mootbook/core/driver'
import type { Log, Tables } from '@mootbook/log'
import { danglingOf } from './dangling.js'
import { policyProblem, type SignedLog } from './extension.js'
import { budgetUsed, governanceOf } from './governance.js'
import { authors, linksOf, policyEvents } from './graph.js'
import type { Keyring } from './keyring.js'
import { amended, type Directory } from './policy/amend.js'
import { checkAmendment } from './policy/amendment-shape.js'
import { appendEvents, seal, untilUnraced } from './signer.js'
import { fingerprintOf, nameIn, signerOf } from './signing.js'

function stateOf(tables: Tables): PolicyState {
  const governance = governanceOf(tables)
  const { chain, pinned } = governance
  const policy = chain.at(-1)?.policy ?? null
  return {
    policy,
    problem: policyProblem(governance) ?? null,
    history: chain.map(({ id, author, at }) => ({ id, author, at })),
    pinned,
    members: (policy?.members ?? []).map((member) => ({
      ...member,
      fingerprint: fingerprintOf(member.key),
      used: budgetUsed(tables, member.key),
    })),
  }
}

function directoryOf(tables: Tables): Directory {
  return {
    signers: () => new Map(authors(tables).map(({ signer, author }) => [signer, nameIn(author)])),
    eventsOf: (signer) => linksOf(tables, signer),
    danglingOf: (signer, last) => danglingOf(tables, signer, last),
  }
}

function policyEventNamed(tables: Tables, prefix: unknown): string {
  const [event, another] = policyEvents(tables).filter(
    ({ id }) => typeof prefix === 'string' && prefix !== '' && id.startsWith(prefix),
  )
  if (event && !another) return event.id
  throw new MootError(
    event ? 'AMBIGUOUS_ID' : 'NOT_FOUND',
    `${JSON.stringify(prefix)} must name exactly one policy event.`,
  )
}

export function ledgerOf(log: Log, extension: SignedLog, keyring: Keyring): Ledger {
  function identityOf(name: string = ''): Identity {
    const key = signerOf(keyring.keyOf(name))
    return { name, key, fingerprint: fingerprintOf(key) }
  }

  async function freshState(): Promise<PolicyState> {
    await log.driver.refresh?.()
    return log.read(stateOf)
  }

  return {
    // Loaded on demand, since they bring in child processes.
    verify: async ({ against } = {}) => (await import('./verify.js')).verify(log, against),
    sync: async ({ remote }) => (await import('./git/sync.js')).sync(log, remote),
    identity: async (request) => identityOf(request?.author),
    policy: () => log.read(stateOf),

    async amend(request) {
      checkAmendment(request)
      const { name, key } = identityOf(request.author)
      // The new policy is built from the present one, which must come from the log and not from a damaged index.
      await log.driver.reindex?.()
      await untilUnraced(log, async () => {
        const body = await log.read((tables) => {
          const governance = governanceOf(tables)
          const problem = policyProblem(governance)
          if (problem) throw new MootError('REFUSED', `The policy cannot be changed now. ${problem}`)
          const present = governance.chain.at(-1)
          return {
            amends: present?.id ?? null,
            policy: amended(present?.policy, request, { name, key }, directoryOf(tables)),
          }
        })
        const at = new Date().toISOString()
        const event = {
          v: FORMAT_VERSION,
          type: 'policy',
          id: randomId(),
          at,
          author: name,
          agent: request.agent,
          seen: [],
          ...body,
        }
        await appendEvents(log, [await seal(log, extension, keyring, event satisfies MemoryEvent)])
      })
      return freshState()
    },

    async pin({ event }) {
      const before = keyring.pinned()
      keyring.pin(event === null ? null : await log.read((tables) => policyEventNamed(tables, event)))
      const state = await freshState()
      if (event === null || state.policy) return state
      keyring.pin(before)
      throw new MootError(
        'REFUSED',
        'That policy event is not valid under any policy before it, so it cannot be pinned.',
      )
    },
  }
}
