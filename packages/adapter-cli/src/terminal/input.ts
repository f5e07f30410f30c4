import { LIMITS, MootError } from '@mootbook/core'
import { decodeText } from '@mootbook/sdk'
import { UsageError } from '../usage-error.js'
import { isTerminal } from './output.js'

/** Leaves room for UTF-16 and CRLF. Core judges the exact size once the text is decoded. */
const MAX_INPUT_BYTES: number = 4 * LIMITS.textBytes

export function tidy(text: string): string {
  return text.replaceAll('\r\n', '\n').trim()
}

/** The text from an argument or else from piped input. Nothing when neither is there. */
export async function textFrom(argument: string | undefined): Promise<string | undefined> {
  if (argument !== undefined && argument !== '-') return tidy(argument)
  if (isTerminal(0) && argument === undefined) return undefined
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of process.stdin) {
    chunks.push(chunk)
    size += chunk.length
    if (size > MAX_INPUT_BYTES) {
      throw new MootError(
        'TOO_LARGE',
        'The text on standard input is over the limit of 1 MB. Shorten or split it.',
      )
    }
  }
  const text = tidy(decodeText(Buffer.concat(chunks), 'Standard input'))
  // An open but empty pipe is how a program that forgot the argument looks.
  if (text === '' && argument === undefined)
    throw new UsageError('The text is missing: there is no argument, and standard input is blank.')
  return text
}

/** Text that may be left out, so only `-` reads it from standard input. */
export async function optionalText(argument: string | undefined): Promise<string | undefined> {
  return argument === undefined ? undefined : textFrom(argument)
}

export async function requiredText(argument: string | undefined, name: string): Promise<string> {
  const text = await textFrom(argument)
  if (text === undefined)
    throw new UsageError(`The ${name} is missing. Give it as an argument, or pipe it in.`)
  return text
}
