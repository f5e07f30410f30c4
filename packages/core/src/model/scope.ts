// Which files an entry governs. Patterns are matched here, without regular expressions, because a stored pattern is
// untrusted and every file hook matches some: the time is at most the pattern's length times the path's.

import { quoted } from '../errors.js'
import { checkList, checkName, invalid } from '../input.js'
import { citationOf, normalisePath } from './citation.js'
import type { Entry, Evidence } from './entry.js'

const MAX_PATTERN_LENGTH = 1024
/** How many patterns the braces in one may stand for. */
const MAX_ALTERNATIVES = 64
const WILDCARD: RegExp = /[*?]/
/** Innermost braces with a comma. Those without one, as in `{{name}}`, are part of a file's name. */
const BRACES: RegExp = /\{([^{},]*,[^{}]*)\}/
const OUTSIDE: RegExp = /^(?:\/|\.\.(?:\/|$)|~\/|[a-z]:\/)/i

/** Returns undefined if the pattern is past a limit. */
function expandBraces(pattern: string): string[] | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) return undefined
  let patterns = [pattern]
  while (patterns.some((each) => BRACES.test(each))) {
    const expanded = patterns.flatMap((each) => {
      const found = BRACES.exec(each)
      return found?.[1]?.split(',').map((choice) => each.replace(BRACES, () => choice)) ?? each
    })
    patterns = [...new Set(expanded)]
    if (patterns.length > MAX_ALTERNATIVES) return undefined
  }
  return patterns
}

/** Returns the segments of each pattern that this one stands for. */
function parsePattern(pattern: string): string[][] {
  return (expandBraces(pattern) ?? []).map((each) => {
    const isAnywhere = WILDCARD.test(each) && !each.includes('/')
    return (isAnywhere ? `**/${each}` : each)
      .split('/')
      .filter((segment) => segment !== '' && segment !== '.')
      .flatMap((segment) => (/^\*\*[^*]/.test(segment) ? ['**', segment.slice(1)] : segment))
  })
}

/** Whether `tokens` match all of `items`. `star` matches any run of items, and each other token matches one. */
function matchesAll(
  tokens: readonly string[],
  items: readonly string[],
  star: string,
  matchesOne: (token: string, item: string) => boolean,
): boolean {
  let [next, lastStar, starEnd] = [0, -1, 0]
  for (let at = 0; at < items.length; ) {
    const token = tokens[next]
    if (token === star) [lastStar, starEnd] = [next++, at]
    else if (token !== undefined && matchesOne(token, items[at] ?? '')) [next, at] = [next + 1, at + 1]
    // Only the last star ever needs to take more.
    else if (lastStar >= 0) [next, at] = [lastStar + 1, ++starEnd]
    else return false
  }
  return tokens.slice(next).every((token) => token === star)
}

/** `token` is a character, `?`, or a class such as `[ch]`, `[0-9]` or `[!_]`. */
function matchesCharacter(token: string, character: string): boolean {
  if (token.length < 3) return token === '?' || token === character
  const isNegated = /^\[[!^]/.test(token)
  const ranges = [...token.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gu)]
  return ranges.some(([, low = '', high = low]) => character >= low && character <= high) !== isNegated
}

/** Brackets are a class only beside a wildcard, so `*.[ch]` is a kind of file and `[id]` is a folder's name. */
function matchesSegment(segment: string, name: string): boolean {
  if (!WILDCARD.test(segment)) return segment === name
  return matchesAll(segment.match(/\[[^[\]]+\]|./gu) ?? [], [...name], '*', matchesCharacter)
}

/** Whether a pattern matches a path from the project's root, or one of the folders that the path is in. */
export function governs(pattern: string, path: string): boolean {
  if (!/[*?{]/.test(pattern)) return `${path}/`.startsWith(`${pattern}/`)
  const names = path.split('/')
  return parsePattern(pattern).some((segments) =>
    matchesAll([...segments, '**'], names, '**', matchesSegment),
  )
}

/** The paths that hold all that a pattern governs: its leading segments without wildcards. The root is empty. */
export function patternBases(pattern: string): string[] {
  if (!/[*?{]/.test(pattern)) return [pattern]
  return parsePattern(pattern).map((segments) => {
    const end = segments.findIndex((segment) => WILDCARD.test(segment))
    return (end < 0 ? segments : segments.slice(0, end)).join('/')
  })
}

/** The bases of the patterns that may govern a path: the root, each folder above the path, and the path itself. */
export function basesAbove(path: string): string[] {
  const names = path.split('/')
  return ['', ...names.map((_, at) => names.slice(0, at + 1).join('/'))]
}

/** A leading `./` stays where the pattern would otherwise match in every folder. */
export function normalisePattern(typed: string): string {
  const path = normalisePath(typed.normalize('NFC'))
  if (path === '') return '**'
  const isAtRoot = /^\.[\\/]/.test(typed) && !path.includes('/') && WILDCARD.test(path) && path !== '**'
  return isAtRoot ? `./${path}` : path
}

/**
 * Returns the pattern that evidence stands for, if it is a glob or may be a folder. Only the disk can tell the folder
 * `src/billing` from the words `and/or`, and it need not: words govern no file, unless there is such a folder.
 */
export function evidencePattern({ ref, fingerprint }: Evidence): string | undefined {
  if (fingerprint !== undefined || /[:#"<>|]|^[\da-f]{7,64}$/.test(ref)) return undefined
  const isFolder = /[\\/]$/.test(ref)
  if (!isFolder && /\s/.test(ref)) return undefined
  const isFile = !isFolder && !/[*{]/.test(ref) && /[^\\/]\.\w+$/.test(ref) && citationOf(ref) !== undefined
  const pattern = isFile ? undefined : normalisePattern(ref)
  return pattern === undefined || OUTSIDE.test(pattern) ? undefined : pattern
}

/** An entry's scope, and its own evidence that is a folder or a glob. */
export function scopePatterns({ scope = [], evidence }: Pick<Entry, 'scope' | 'evidence'>): string[] {
  return scope.concat(evidence.flatMap((item) => evidencePattern(item) ?? []))
}

function outsideError(pattern: string): Error {
  return invalid(
    `scope ${quoted(pattern)} is outside the project. Give a folder, a file or a glob in it, such as src/billing/**.`,
  )
}

function checkPattern(value: unknown): string {
  const typed = checkName(value, 'scope', MAX_PATTERN_LENGTH)
  const refuse = (why: string): Error => invalid(`scope ${quoted(typed)} ${why}`)
  const pattern = normalisePattern(typed)
  if (!expandBraces(pattern)) throw refuse(`stands for over ${MAX_ALTERNATIVES} patterns. Use a wildcard.`)
  if (typed.includes('://')) throw outsideError(typed)
  if (/^!|(?:^|\/)!\(|[@+?*]\([^/)]*\|/.test(pattern))
    throw refuse('uses ! or (a|b), which a scope cannot. List what it governs, with *, ** and {a,b}.')
  return pattern
}

/** Checks a scope as it was typed, before a project has made it relative to its root. Undefined for an empty list. */
export function checkTypedScope(value: unknown): string[] | undefined {
  const patterns = new Set(checkList(value, 'scope').map(checkPattern))
  return patterns.size > 0 ? [...patterns] : undefined
}

/** Checks a scope that is to be stored. Undefined for an empty list. */
export function checkScope(value: unknown): string[] | undefined {
  const scope = checkTypedScope(value)
  const outside = scope?.find((pattern) =>
    expandBraces(pattern)?.some((each) => OUTSIDE.test(normalisePath(each))),
  )
  if (outside !== undefined) throw outsideError(outside)
  return scope
}
