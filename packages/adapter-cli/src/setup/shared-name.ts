import { projectSetting, readUserConfig, type StorePlan, saveProjectSetting } from '@mootbook/sdk/internal'
import type { SetupResult } from './request.js'

/** Puts the KB's name in the user's config, where it outlasts a change of the git remote. */
export function recordSharedName(
  { root, kb }: StorePlan,
  { name, reached }: { name: string; reached: string },
  dryRun: boolean,
): Pick<SetupResult, 'files' | 'notes'> {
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
  const added = [`projects.${root}.kbs.${kb}.sharedName: "${name}"`]
  const action = Object.keys(user.raw).length > 0 ? 'update' : 'create'
  return { files: [{ path: user.file, action, added, removed: [] }], notes }
}
