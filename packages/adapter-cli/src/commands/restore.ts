import type { Verb } from '../verb.js'

export const restore: Verb = {
  usage: 'restore <gitref>',
  summary: 'bring back the events that were deleted since a commit',
  async run(session, [from = '']) {
    // The answer says what these would, and would mend it.
    session.mute(['MISSING_EVENTS', 'POLICY'])
    const { restoreAsText, restoreProject } = await import('../review/index.js')
    const result = await restoreProject(session.dir, { ...session.projectOptions, from })
    await session.answer(result, (style) => restoreAsText(result, from, style))
  },
}
