import { readFileSync, realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Evidence, MootError } from '@mootbook/core'
import { isInProject, isOnOtherShare, sha256Of } from '@mootbook/node'

const MAX_MATERIAL_BYTES: number = 64 * 1024 * 1024
const WITH_HASH: RegExp = /^(.+)#sha256=(\S*)$/s
const WITH_LINES: RegExp = /^(.+):(\d+)(?:-(\d+))?$/
const SHA256: RegExp = /^[0-9a-f]{64}$/

/** A file of the project, and never one outside it or in `.git`: a cloned event chooses the path. */
function fileIn(root: string, path: string): Buffer | undefined {
  if (isOnOtherShare(root, path)) return undefined
  try {
    const real = realpathSync.native(resolve(root, path))
    if (!isInProject(root, real)) return undefined
    const stats = statSync(real)
    return stats.isFile() && stats.size <= MAX_MATERIAL_BYTES ? readFileSync(real) : undefined
  } catch {
    return undefined
  }
}

/** What a ref names, if it is at hand: a whole file, or some of its lines, each ended by LF. */
function materialOf(root: string, ref: string): Buffer | undefined {
  const whole = fileIn(root, ref)
  const [, path, first, last = first] = WITH_LINES.exec(ref) ?? []
  if (whole || path === undefined) return whole
  const lines = fileIn(root, path)
    ?.toString('latin1')
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
  const cited = lines?.slice(Math.max(0, Number(first) - 1), Number(last))
  return cited && Buffer.from(cited.map((line) => `${line}\n`).join(''), 'latin1')
}

function hexHashOf(bytes: Buffer): string {
  return sha256Of(bytes).toString('hex')
}

/** Git may change a text file's line ends on checkout, which is no change of the material. */
function hasHash(material: Buffer, sha256: string): boolean {
  if (hexHashOf(material) === sha256) return true
  if (material.includes(0)) return false
  const text = material.toString('latin1')
  return ['\n', '\r\n'].some(
    (end) => hexHashOf(Buffer.from(text.replace(/\r?\n/g, end), 'latin1')) === sha256,
  )
}

/** Evidence as it is signed: with the hash that was given, or else that of the material at hand. */
export function commit(root: string, evidence: Evidence): Evidence {
  const [, ref = evidence.ref, inline] = WITH_HASH.exec(evidence.ref) ?? []
  const given = inline ?? evidence.sha256
  const material = materialOf(root, ref)
  if (given === undefined) {
    // An empty file is material. Lines past the end of a file are not.
    const isThere = material && (material.length > 0 || fileIn(root, ref))
    return isThere ? { ...evidence, sha256: hexHashOf(material) } : evidence
  }
  const sha256 = String(given).toLowerCase()
  if (!SHA256.test(sha256))
    throw new MootError(
      'INVALID_INPUT',
      `The SHA-256 of the evidence ${JSON.stringify(ref)} must be 64 hexadecimal digits.`,
    )
  if (material && !hasHash(material, sha256)) {
    throw new MootError(
      'INVALID_INPUT',
      `The evidence ${JSON.stringify(ref)} does not have the SHA-256 that was given. Leave it out to commit to the file as it is.`,
    )
  }
  return { ...evidence, ref, sha256 }
}

/** Evidence as it is shown. A `material` that came with the event is only its signer's word, and is dropped. */
export function check(root: string, { material: _claimed, ...evidence }: Evidence): Evidence {
  const { ref, sha256 } = evidence
  const material = typeof sha256 === 'string' ? materialOf(root, ref) : undefined
  return material
    ? { ...evidence, material: hasHash(material, String(sha256)) ? 'matches' : 'differs' }
    : evidence
}
