// SHIM
import { decodeText } from '../text.js'

export const decode = (name: string, bytes: Buffer): string => decodeText(bytes, name)
