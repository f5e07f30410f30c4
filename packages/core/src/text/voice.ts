import type { Voice } from '../model/entry.js'
import { safeLine } from './safe.js'

export function fullVoiceOf({ author, agent }: Voice): string {
  return safeLine(agent === undefined ? author : `${agent} for ${author}`)
}

/** Without the e-mail address, which crowds a line. A key's fingerprint stays. */
export function voiceOf(voice: Voice): string {
  return fullVoiceOf(voice).replace(/ <[^<>@]+@[^<>]+>(?= \(imported by |( \[[a-z]+\]\)?)?$)/g, '')
}
