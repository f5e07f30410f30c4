import { isUtf8 } from 'node:buffer'
import { MootError } from '@mootbook/core'
import { decodeText } from '../text.js'

const BOM = '\ufeff'

export type Encoding = 'UTF-8' | 'UTF-8 with a BOM' | 'UTF-16LE' | 'UTF-16BE' | 'Latin-1'

export function encodingOf(bytes: Buffer): Encoding {
  const start = bytes.toString('hex', 0, 3)
  if (start.startsWith('fffe')) return 'UTF-16LE'
  if (start.startsWith('feff')) return 'UTF-16BE'
  if (start === 'efbbbf') return 'UTF-8 with a BOM'
  // Every byte is a Latin-1 character, so a file in any old code page comes back as it was.
  return isUtf8(bytes) ? 'UTF-8' : 'Latin-1'
}

export function decode(name: string, bytes: Buffer): string {
  const text = encodingOf(bytes) === 'Latin-1' ? bytes.toString('latin1') : decodeText(bytes, name)
  if (text.includes('\0')) throw new MootError('BAD_CONFIG', `${name} is not UTF-8 text. Save it as UTF-8.`)
  return text
}

export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'UTF-8') return Buffer.from(text)
  if (encoding === 'Latin-1') return Buffer.from(text, 'latin1')
  if (encoding === 'UTF-8 with a BOM') return Buffer.from(BOM + text)
  const bytes = Buffer.from(BOM + text, 'utf16le')
  return encoding === 'UTF-16BE' ? bytes.swap16() : bytes
}
