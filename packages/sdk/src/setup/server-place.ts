import type { NotebookInfo } from '@mootbook/store-siyuan'
import { projectSetting, saveProjectSetting } from '../config/project-setting.js'
import { readUserConfig, type UserConfig } from '../config/user.js'
import type { StorePlan } from '../init-project.js'
import type { FileChange } from './journal.js'
import type { SetupResult } from './request.js'

type Recorded = Pick<SetupResult, 'files' | 'notes'>

function changeTo({ file, raw }: UserConfig, line: string): FileChange {
  return { path: file, action: Object.keys(raw).length > 0 ? 'update' : 'create', added: [line], removed: [] }
}

/** Puts the pick in the user's config, which is read anew since the question may have waited for a long time. */
export function recordNotebook(
  { root, kb }: StorePlan,
  { id, name }: NotebookInfo,
  dryRun: boolean,
): Recorded {
  const user = readUserConfig(() => {})
  const earlier = projectSetting(root, kb, user, 'notebook')
  if (id === earlier) return { files: [], notes: [] }
  if (!dryRun) saveProjectSetting(root, kb, user, 'notebook', id)
  const note = earlier
    ? `What was written to the notebook "${earlier}" stays there.`
    : `Writes to SiYuan ask first. To allow them, put "writes": "allow" beside the notebook in ${user.file}.`
  return { files: [changeTo(user, `projects.${root}.kbs.${kb}.notebook: "${id}" (${name})`)], notes: [note] }
}

/** Puts the KB's name in the user's config, where it outlasts a change of the git remote. */
export function recordSharedName(
  { root, kb }: StorePlan,
  { name, reached }: { name: string; reached: string },
  dryRun: boolean,
): Recorded {
  const user = readUserConfig(() => {})
  const earlier = projectSetting(root, kb, user, 'sharedName')
  const notes = [`Reached ${reached}.`]
  if (name === earlier) return { files: [], notes }
  if (!dryRun) saveProjectSetting(root, kb, user, 'sharedName', name)
  if (earlier) notes.push(`What was written under the name "${earlier}" stays there.`)
  if (projectSetting(root, kb, user, 'url') === undefined && user.postgres.url === undefined)
    notes.push(
      `Some hosts do not pass MOOT_POSTGRES_URL on to moot. For those, put "postgres": { "url": … } in ${user.file}.`,
    )
  if (!earlier)
    notes.push(
      `Writes to PostgreSQL ask first. To allow them, put "writes": "allow" beside "sharedName" in ${user.file}.`,
    )
  return { files: [changeTo(user, `projects.${root}.kbs.${kb}.sharedName: "${name}"`)], notes }
}
