import { CheckFailed } from '../check-failed.js'
import type { Verb } from '../verb.js'

export const doctor: Verb = {
  usage: 'doctor',
  summary: 'check the configs, stores and hosts, and say how to mend each fault',
  async run(session) {
    const { diagnose, diagnosisAsText, summaryOf } = await import('../setup/index.js')
    const diagnosis = await diagnose(session.dir, session.projectOptions.kb)
    const error = diagnosis.ok ? undefined : { code: 'CHECK_FAILED', message: summaryOf(diagnosis) }
    await session.answer({ ...diagnosis, error }, (style) => diagnosisAsText(diagnosis, style))
    if (error) throw new CheckFailed()
  },
}
