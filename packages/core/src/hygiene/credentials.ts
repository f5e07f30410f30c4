/** A credential that was found. Its text is never kept, so that it cannot be echoed. */
export interface Credential {
  /** What it looks like, such as `a private key`. */
  kind: string
  index: number
}

interface Shape {
  kind: string
  /** Global. Every repeat that can be tried from many places is bounded, so a scan takes linear time. */
  pattern: RegExp
  /** Judges the first group, for a shape that harmless text can have too. */
  isReal?(value: string): boolean
}

/** Where a secret goes, and not the secret: `$TOKEN`, `<password>`, `***`, `your-key-here`. */
const PLACEHOLDER: RegExp =
  /^[$%<[{(]|\$\{|\{\{|^[*x.•…_-]+$|\.\.\.|…|\*\*\*|^(pass|passwd|password|pwd|pw|token|redacted|hidden)$|^your[_-]/i
/** The name of a variable. */
const VARIABLE: RegExp = /^[A-Z][A-Z0-9]*(_[A-Z0-9]+)+$/
/** Code, a path, an address or a term that is said of secrets. */
const REFERENCE: RegExp =
  /^[a-z_]+(\.[a-z_]\w*)+$|^[\w.]+[([]|^(\.{0,2}|~)\/[\w.-]+(\/|\.\w+$)|^[a-z]+:|^(sha|argon|pbkdf|md|base|aes|utf|rsa|hs|rs|ed|oauth|pkcs|uuid)-?v?\d|^\d+-[a-z-]+$/i

function isValue(value: string): boolean {
  return !PLACEHOLDER.test(value) && !VARIABLE.test(value)
}

function isPassword(value: string): boolean {
  return isValue(value) && !REFERENCE.test(value) && /[a-z]/i.test(value) && /[\d@#%^&$]|!./.test(value)
}

/** Names such as `prod-db-2024` and `oauth2_client_id` are words and numbers. A token has a run that is neither. */
function isToken(value: string): boolean {
  const isRandom = (run: string): boolean =>
    (run.match(/\d+|[a-z]+/gi)?.length ?? 0) >= 4 ||
    (run.length >= 16 && /\d/.test(run) && /[a-z]/i.test(run))
  return (
    isValue(value) &&
    !REFERENCE.test(value) &&
    (value.split(/[^a-z0-9]/i).some(isRandom) || /^([a-f\d]{4,}-){3}/i.test(value))
  )
}

const TOKEN_PREFIXES: readonly string[] = [
  'gh[pousr]_[A-Za-z0-9]{20}',
  'github_pat_\\w{20}',
  'gl(?:pat|dt|rt|ptt)-[\\w-]{20}',
  'xox[abeprs]-\\d[\\w-]{9}',
  'xapp-\\d-[\\w-]{10}',
  'sk-(?:ant-[a-z]+\\d*|proj|svcacct|admin|or-v\\d)-[\\w-]{16}',
  'sk-[A-Za-z0-9]{20}',
  '[sr]k_(?:live|test)_[A-Za-z0-9]{16}',
  '(?:whsec|gsk|shp(?:at|ss|ca)|do[opr]_v1|lin_api|ntn|sbp)_[A-Za-z0-9]{24}',
  '(?:npm|hf)_[A-Za-z0-9]{30}',
  'AIza[\\w-]{30}',
  '(?:ya29\\.|GOCSPX-|pypi-AgE|hv[sb]\\.|dckr_pat_|ATATT3)[\\w-]{20}',
  'SG\\.[\\w-]{16,32}\\.[\\w-]{16}',
  'AGE-SECRET-KEY-1[A-Z0-9]{20}',
  '\\d{8,10}:AA[\\w-]{30}',
]
const IS_SET_TO = String.raw`["'\x60]?[ \t]{0,20}(?::=|=>|[=:]|\bis\b:?)[ \t]{0,20}["'\x60]?`
/** Without the punctuation of the sentence that it stands in. */
const VALUE = (least: number): string => String.raw`([^\s"'\x60,;]{${least - 1},200}[^\s"'\x60,;.)?:])`

const SHAPES: readonly Shape[] = [
  {
    kind: 'a private key',
    pattern:
      /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[ \t]{0,8}(?:\r?\n|\\[rn])\s{0,40}[\w+/]|[ \t]{0,8}[\w+/]{16})|PuTTY-User-Key-File-\d: /g,
  },
  { kind: 'an AWS access key', pattern: /(?<![A-Za-z0-9])A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])/g },
  { kind: 'an access token', pattern: new RegExp(`(?<![A-Za-z0-9])(?:${TOKEN_PREFIXES.join('|')})`, 'g') },
  { kind: 'a signed web token', pattern: /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8}/g },
  {
    kind: "a webhook's secret address",
    pattern:
      /hooks\.slack\.com\/services\/T\w{5,20}\/B\w{5,20}\/\w{16}|discord(?:app)?\.com\/api\/webhooks\/\d{5,25}\/[\w-]{30}/g,
  },
  {
    kind: 'a URL with a password',
    pattern: /:\/\/[^\s/:@?#]{0,100}:(?!\d{1,5}[/?#])([^\s/@]{1,200})@[\w[]/g,
    isReal: isValue,
  },
  {
    kind: 'an authorization header',
    pattern: /\b(?:Bearer|Authorization["']?: {0,2}["']?(?:Basic|Token)) {1,2}([\w.+/=~-]{16,200})/gi,
    isReal: (value) => isToken(value) || /^[A-Za-z0-9+/]+=+$/.test(value),
  },
  {
    kind: 'a password',
    pattern: new RegExp(`(?:pass(?:word|wd|phrase)|_pass|_pwd)${IS_SET_TO}${VALUE(6)}`, 'gi'),
    isReal: isPassword,
  },
  {
    kind: 'a token or secret key',
    pattern: new RegExp(
      `(?:token|secret|(?:api|access|secret|private|account|signing)[ _-]?key)${IS_SET_TO}${VALUE(12)}`,
      'gi',
    ),
    isReal: isToken,
  },
]

/** Goes by known prefixes and by what a value is assigned to. A bare hash or id is never taken for a secret. */
export function findCredential(text: string): Credential | undefined {
  for (const { kind, pattern, isReal } of SHAPES) {
    for (const { 1: value = '', index } of text.matchAll(pattern)) {
      if (!isReal || isReal(value)) return { kind, index }
    }
  }
  return undefined
}
