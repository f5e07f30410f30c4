// How the sdk opens this store from a config, and how `moot init` picks its notebook.
// A repository can choose this store, but only the user's config says which server and notebook that means.
import {
  type HealthCheck,
  type MemoryStore,
  MootError,
  messageOf,
  type SettingRule,
  type StoreContext,
  type StoreModule,
  type StoreSetupContext,
  type StoreSetupResult,
  safeLine,
} from '@mootbook/core'
import { ignoreRefusal } from '@mootbook/core/driver'
import * as v from 'valibot'
import { explainComingTrial, probe } from './kernel/health.js'
import { Kernel, listNotebooks, type NotebookInfo } from './kernel/kernel.js'
import { createSiyuanStore } from './store.js'

type Settings = {
  notebook?: string
  url?: string
  token?: string
  timeoutSeconds?: number
}

const TEXT: SettingRule = {
  schema: v.pipe(v.string(), v.trim(), v.nonEmpty()),
  expected: 'a string that is not blank',
}

export const settingsSchema: StoreModule['settingsSchema'] = {
  notebook: TEXT,
  url: TEXT,
  token: TEXT,
  timeoutSeconds: {
    schema: v.pipe(v.number(), v.minValue(0)),
    expected: 'a number of seconds, without quotes',
  },
}

/** A KB's own settings come first, then the environment, then the user's `siyuan` section. */
function connectionFor({ settings: own, sharedSettings: shared = {} }: StoreContext<Settings>): Settings {
  const url = process.env.MOOT_SIYUAN_URL?.trim() || shared.url
  const token = process.env.MOOT_SIYUAN_TOKEN?.trim() || shared.token
  return {
    url: own.url ?? url,
    // One server's token is never sent to another.
    token: own.token ?? (own.url === undefined || own.url === url ? token : undefined),
    timeoutSeconds: own.timeoutSeconds ?? shared.timeoutSeconds,
  }
}

export function openStore(context: StoreContext<Settings>): MemoryStore {
  const { kb, owner, settings, configFile, author, agent, trustedAgents, copyDir, onWarning, onProgress } =
    context
  const { notebook } = settings
  const options = { author, agent, trustedAgents, copyDir, onWarning, onProgress }
  if (notebook !== undefined) return createSiyuanStore({ ...connectionFor(context), notebook, ...options })
  const command = `moot init --store siyuan${kb === 'project' ? '' : ` --kb ${kb}`}`
  const advice = owner === 'user' ? 'Give its "notebook".' : `Run "${command}" to pick one of yours.`
  throw new MootError(
    'BAD_CONFIG',
    `${configFile}: the KB "${kb}" is kept in SiYuan, and has no notebook here. ${advice}`,
  )
}

export function checkScratch(): never {
  throw new MootError(
    'UNSUPPORTED',
    'Each test needs a new KB, and a SiYuan KB is one of your notebooks, so this store cannot be tested here.',
  )
}

function withKernel<Result>(
  context: StoreContext<Settings>,
  notebook: string,
  work: (kernel: Kernel) => Promise<Result>,
): Promise<Result> {
  const kernel = new Kernel({ ...connectionFor(context), notebook })
  return work(kernel).finally(() => kernel.close())
}

/** The store's probe has reported whatever is known not to work. */
export async function checkHealth(context: StoreContext<Settings>): Promise<HealthCheck[]> {
  const { notebook } = context.settings
  const message = notebook && (await withKernel(context, notebook, explainComingTrial).catch(ignoreRefusal))
  return message ? [{ status: 'warning', message }] : []
}

/** Says what will not work, or is not yet known to. */
function listCaveats(context: StoreContext<Settings>, notebook: string): Promise<string[]> {
  return withKernel(context, notebook, async (kernel) => {
    const { state, message } = await probe(kernel)
    const caveat = state === 'ready' ? await explainComingTrial(kernel) : message
    return caveat ? [caveat] : []
  }).catch((error: unknown) => [messageOf(error)])
}

/** Picks the project's notebook, unless one was picked before and the user names no other. */
export async function setUp(context: StoreSetupContext<Settings>): Promise<StoreSetupResult> {
  const earlier = context.settings.notebook
  if (earlier !== undefined && context.given.notebook === undefined)
    return { settings: {}, notes: await listCaveats(context, earlier) }
  const { id, name } = await pickNotebook(context)
  const note = earlier
    ? `What was written to the notebook "${earlier}" stays there.`
    : `Writes to SiYuan ask first. To allow them, put "writes": "allow" beside the notebook in ${context.configFile}.`
  const notes = [...(await listCaveats(context, id)), ...(id === earlier ? [] : [note])]
  return { settings: { notebook: id }, label: name, notes }
}

async function pickNotebook(context: StoreSetupContext<Settings>): Promise<NotebookInfo> {
  const notebooks = await listNotebooks(connectionFor(context))
  if (notebooks.length === 0)
    throw new MootError('NOT_FOUND', 'SiYuan has no notebooks. Create one there, and run the command again.')
  const question = "Which notebook is to hold this project's memory?"
  const answer = context.given.notebook ?? (await context.choose?.(question, notebooks.map(describeNotebook)))
  const wanted = typeof answer === 'number' ? notebooks[answer]?.id : answer
  if (wanted === undefined) throw pickRequired('This KB needs a SiYuan notebook.', notebooks)

  const found = findNotebooks(notebooks, wanted)
  const [notebook] = found
  if (!notebook) throw pickRequired(`SiYuan has no notebook ${JSON.stringify(wanted)}.`, notebooks)
  if (found.length > 1) throw pickRequired('Several notebooks have that name.', found)
  if (!notebook.encrypted && !notebook.closed) return notebook
  const problem = notebook.encrypted
    ? 'encrypted. Mootbook cannot use it, so pick another.'
    : 'closed. Open it in SiYuan first.'
  throw new MootError('REFUSED', `The notebook ${JSON.stringify(notebook.name)} is ${problem}`)
}

/** Matches by id, or else by name, or else by name in any letter case. */
function findNotebooks(notebooks: readonly NotebookInfo[], wanted: string): NotebookInfo[] {
  const text = wanted.trim().normalize()
  const matches = [
    notebooks.filter(({ id }) => id === text),
    notebooks.filter(({ name }) => name.normalize() === text),
    notebooks.filter(({ name }) => name.normalize().toLowerCase() === text.toLowerCase()),
  ]
  return matches.find((found) => found.length > 0) ?? []
}

function describeNotebook({ id, name, encrypted, closed }: NotebookInfo): string {
  return safeLine(`${id} ${name}${encrypted ? ' (encrypted)' : closed ? ' (closed)' : ''}`)
}

function pickRequired(why: string, notebooks: readonly NotebookInfo[]): MootError {
  const advice = 'Nothing was changed. Run the command again with --notebook and one of these ids or names:'
  return new MootError('PICK_REQUIRED', [`${why} ${advice}`, ...notebooks.map(describeNotebook)].join('\n  '))
}
