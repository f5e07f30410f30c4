import { createInterface } from 'node:readline'
import { MootError, safeLine } from '@mootbook/core'
import type { NotebookInfo } from '@mootbook/store-siyuan'
import { notebooksFor } from '../config/notebook.js'
import { projectSetting } from '../config/project-setting.js'
import type { UserConfig } from '../config/user.js'
import type { StorePlan } from '../init-project.js'

function stateOf({ encrypted, closed }: NotebookInfo): string | undefined {
  return encrypted ? 'encrypted' : closed ? 'closed' : undefined
}

function lineOf(notebook: NotebookInfo): string {
  const state = stateOf(notebook)
  return safeLine(`${notebook.id} ${notebook.name}${state ? ` (${state})` : ''}`)
}

function pickRequired(why: string, notebooks: readonly NotebookInfo[]): MootError {
  const advice = 'Nothing was changed. Run the command again with --notebook and one of these ids or names:'
  return new MootError('PICK_REQUIRED', [`${why} ${advice}`, ...notebooks.map(lineOf)].join('\n  '))
}

/** An empty answer, or the end of input, is none. */
function ask(notebooks: readonly NotebookInfo[]): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output: process.stderr })
  process.stderr.write(notebooks.map((notebook, index) => `${index + 1}. ${lineOf(notebook)}\n`).join(''))
  return new Promise((resolve) => {
    lines.on('close', () => resolve(undefined))
    lines.question("Which notebook is to hold this project's memory? ", (answer) => {
      resolve((/^\s*\d+\s*$/.test(answer) && notebooks[Number(answer) - 1]?.id) || answer.trim() || undefined)
      lines.close()
    })
  })
}

function matching(notebooks: readonly NotebookInfo[], wanted: string): NotebookInfo[] {
  const text = wanted.trim().normalize()
  const tests: ((notebook: NotebookInfo) => boolean)[] = [
    ({ id }) => id === text,
    ({ name }) => name.normalize() === text,
    ({ name }) => name.normalize().toLowerCase() === text.toLowerCase(),
  ]
  return tests.map((test) => notebooks.filter(test)).find((found) => found.length > 0) ?? []
}

/** The notebook that the user names or picks. Nothing when they have picked one before, and name no other. */
export async function pickNotebook(
  { root, kb }: StorePlan,
  user: UserConfig,
  { notebook: named, canAsk }: { notebook?: string; canAsk: boolean },
): Promise<NotebookInfo | undefined> {
  if (named === undefined && projectSetting(root, kb, user, 'notebook') !== undefined) return undefined
  const notebooks = await notebooksFor(root, kb, user)
  if (notebooks.length === 0)
    throw new MootError('NOT_FOUND', 'SiYuan has no notebooks. Create one there, and run the command again.')
  const wanted = named ?? (canAsk ? await ask(notebooks) : undefined)
  if (wanted === undefined) throw pickRequired('This KB needs a SiYuan notebook.', notebooks)
  const found = matching(notebooks, wanted)
  const [notebook] = found
  if (!notebook) throw pickRequired(`SiYuan has no notebook ${JSON.stringify(wanted)}.`, notebooks)
  if (found.length > 1) throw pickRequired('Several notebooks have that name.', found)
  const state = stateOf(notebook)
  if (!state) return notebook
  const advice = notebook.encrypted ? 'Mootbook cannot use it, so pick another.' : 'Open it in SiYuan first.'
  throw new MootError('REFUSED', `The notebook ${JSON.stringify(notebook.name)} is ${state}. ${advice}`)
}
