// Signed evidence carries the SHA-256 of the material that it cites: a whole file, or some of its lines.
import { readFileSync, realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Evidence, MemoryEvent } from '@mootbook/core'
import { invalid } from '@mootbook/core/driver'
import { sha256 as hash, isInProject, isOnOtherShare } from '@mootbook/node'

const MAX_MATERIAL_BYTES: number = 64 * 1024 * 1024
const WITH_HASH: RegExp = /^(.+)#sha256=(\S*)$/s
const WITH_LINES: RegExp = /^(.+):(\d+)(?:-(\d+))?$/
const SHA256: RegExp = /^[0-9a-f]{64}$/

/** Never reads a file outside the project or in `.git`, since a cloned event chooses the path. */
function readProjectFile(root: string, path: string): Buffer | undefined {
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

/** Returns the file that a ref names, or the cited lines, each ended by LF. Latin-1 keeps every byte as it is. */
function readMaterial(root: string, ref: string): Buffer | undefined {
  const whole = readProjectFile(root, ref)
  const [, path, first, last = first] = WITH_LINES.exec(ref) ?? []
  if (whole || path === undefined) return whole
  const lines = readProjectFile(root, path)
    ?.toString('latin1')
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
  const cited = lines?.slice(Math.max(0, Number(first) - 1), Number(last))
  return cited && Buffer.from(cited.map((line) => `${line}\n`).join(''), 'latin1')
}

function hexHash(bytes: Buffer): string {
  return hash(bytes).toString('hex')
}

/** Git may change a text file's line ends on checkout, so either kind matches. */
function hasHash(material: Buffer, sha256: string): boolean {
  if (hexHash(material) === sha256) return true
  if (material.includes(0)) return false
  const text = material.toString('latin1')
  return ['\n', '\r\n'].some((end) => hexHash(Buffer.from(text.replace(/\r?\n/g, end), 'latin1')) === sha256)
}

/** Prepares evidence for signing: checks the hash that was given, or else adds that of the material at hand. */
export function hashEvidence(root: string, evidence: Evidence): Evidence {
  const [, ref = evidence.ref, inline] = WITH_HASH.exec(evidence.ref) ?? []
  const given = inline ?? evidence.sha256
  const material = readMaterial(root, ref)
  if (given === undefined) {
    // An empty file is material. Lines past the end of a file are not.
    const exists = material && (material.length > 0 || readProjectFile(root, ref))
    return exists ? { ...evidence, sha256: hexHash(material) } : evidence
  }
  const sha256 = String(given).toLowerCase()
  if (!SHA256.test(sha256))
    throw invalid(`The SHA-256 of the evidence ${JSON.stringify(ref)} must be 64 hexadecimal digits.`)
  if (material && !hasHash(material, sha256))
    throw invalid(
      `The evidence ${JSON.stringify(ref)} does not have the SHA-256 that was given. Leave it out to commit to the file as it is.`,
    )
  return { ...evidence, ref, sha256 }
}

/** Sets `material` by the files at hand. A value that came with the event is only its signer's word, and is dropped. */
export function checkEvidence(root: string, { material: _claimed, ...evidence }: Evidence): Evidence {
  const { ref, sha256 } = evidence
  const material = typeof sha256 === 'string' ? readMaterial(root, ref) : undefined
  if (!material) return evidence
  return { ...evidence, material: hasHash(material, String(sha256)) ? 'matches' : 'differs' }
}

/** An event's evidence. For an event of an unknown type, nothing has checked the items. */
export function listEvidence(event: MemoryEvent): Evidence[] {
  return 'evidence' in event && Array.isArray(event.evidence) ? event.evidence : []
}
