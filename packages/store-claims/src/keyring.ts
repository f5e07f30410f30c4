import type { KeyObject } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { digest, MootError, messageOf, type Warning } from '@mootbook/core'
import { crypto, renameFile, temporaryPath, withSyncedFile } from '@mootbook/node'

const OWNER_ONLY = 0o600

function storageError(what: string, cause: unknown): MootError {
  return new MootError('STORAGE', `${what}: ${messageOf(cause)}`, { cause })
}

/** Writes the file whole under another name first, so that nobody ever reads half of it. */
function writePrivately(file: string, text: string, move: (from: string, to: string) => void): void {
  const temporary = temporaryPath(dirname(file))
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  try {
    writeFileSync(temporary, '', { flag: 'wx', mode: OWNER_ONLY })
    withSyncedFile(temporary, 'r+', (descriptor) => writeFileSync(descriptor, text))
    move(temporary, file)
  } finally {
    rmSync(temporary, { force: true })
  }
}

/** The user's private keys, and the policy that this copy of a KB is pinned to. Both lie outside the repository. */
export class Keyring {
  private readonly dir: string
  private readonly pinFile: string
  private readonly warn: (warning: Warning) => void
  private readonly keys: Map<string, KeyObject> = new Map()

  /** `kb` tells this copy of the KB from every other on the machine. */
  constructor(dir: string, kb: string, warn: (warning: Warning) => void) {
    this.dir = dir
    this.pinFile = join(dir, 'pins', digest(kb))
    this.warn = warn
  }

  /** Returns an author's key, and makes one on first use. */
  privateKey(name: string): KeyObject {
    const key = this.keys.get(name) ?? this.load(name)
    this.keys.set(name, key)
    return key
  }

  /** The id of the pinned policy event. */
  pinned(): string | null {
    try {
      return existsSync(this.pinFile) ? readFileSync(this.pinFile, 'utf8').trim() || null : null
    } catch (cause) {
      throw storageError(`Could not read the pinned policy in ${this.pinFile}`, cause)
    }
  }

  pin(event: string | null): void {
    try {
      if (event === null) rmSync(this.pinFile, { force: true })
      else writePrivately(this.pinFile, `${event}\n`, renameFile)
    } catch (cause) {
      throw storageError(`Could not pin the policy in ${this.pinFile}`, cause)
    }
  }

  private load(name: string): KeyObject {
    const composed = name.normalize('NFC')
    const words = composed.toLowerCase().match(/[a-z0-9]+/g) ?? ['author']
    const file = join(this.dir, 'keys', `${words.join('-').slice(0, 40)}-${digest(composed)}.pem`)
    try {
      if (!existsSync(file)) this.create(file, name)
      if (process.platform !== 'win32' && (statSync(file).mode & 0o077) !== 0) {
        chmodSync(file, OWNER_ONLY)
        this.warn({
          code: 'KEY_EXPOSED',
          file,
          message: `Others could read the key ${file}. It is private again; if it may have been copied, have it revoked.`,
        })
      }
      const key = crypto().createPrivateKey(readFileSync(file))
      if (key.asymmetricKeyType !== 'ed25519') throw new Error('it is not an Ed25519 key')
      return key
    } catch (cause) {
      const advice = 'Restore it from a backup, or move it away to start with a new one.'
      throw new MootError(
        'STORAGE',
        `The key ${file} cannot be used (${messageOf(cause)}). ${existsSync(file) ? advice : 'Its folder must be writable. In a sandbox, use memory_write, or first run "moot key" outside it.'}`,
        { cause },
      )
    }
  }

  private create(file: string, name: string): void {
    const pem = crypto().generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' })
    try {
      // A link never replaces a file, so of two processes that make the first key at once, one wins.
      writePrivately(file, String(pem), linkSync)
      this.warn({
        code: 'NEW_KEY',
        file,
        message: `Made a signing key for ${name} in ${file}. Back it up: it is this author's identity.`,
      })
    } catch (error) {
      if (!existsSync(file)) throw error
    }
  }
}
