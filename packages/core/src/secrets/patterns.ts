// The credentials that secretlint's rules miss: passwords and tokens in prose, commands and config, and keys that
// were cut short when they were pasted.

/** A credential that was found. Its text is never kept, so that it cannot be echoed. */
export interface Credential {
  /** What it looks like, such as `a private key`. */
  kind: string
  index: number
}

interface Shape {
  kind: string
  /** Short words, separated by `|`. Every match holds one, so a text that has none is not searched. */
  cue?: string
  /** Global. Every repeat that can be tried from many places is bounded, so a scan takes linear time. */
  pattern: RegExp
  /** Given the first group of a match, tells a real credential from harmless text of the same shape. */
  isReal?(value: string): boolean
}

/** Where a secret goes, and not the secret: `$TOKEN`, `<password>`, `***`, `your-key-here`. */
const PLACEHOLDER: RegExp =
  /^[$<[{(]|^%(?![\da-f]{2})|^%\w+%$|\$\{|\{\{|^[*x.•…_-]+$|\.\.\.|…|\*\*\*|^(pass|passwd|password|pwd|pw|token|redacted|hidden)$|^your[_-]/i
/** The name of a variable. */
const VARIABLE: RegExp = /^[A-Z][A-Z0-9]*(_[A-Z0-9]+)+$/
/** Code, a path, an address or a term that is said of secrets. */
const REFERENCE: RegExp =
  /^[a-z_]+(\.[a-z_]\w*)+$|^[\w.]+[([]|^(\.{0,2}|~)\/[\w.-]+(\/|\.\w+$)|^[a-z]+:|^(sha|argon|pbkdf|md|base|aes|utf|rsa|hs|rs|ed|oauth|pkcs|uuid)-?v?\d(.{0,16}$|[\da-z]{0,4}[-_])|^\d+-[a-z-]+$/i
/** Where a password is kept, who has it, or how long it must be. */
const SAID_OF_PASSWORDS: RegExp =
  /^[:@!][a-z_]+\d?$|^[a-z][a-z\d_-]*(\/[a-z\d_.-]+){2,}$|^[a-z.]+@[a-z-]+(\.[a-z]+)+$|^1[Pp]assword|^[a-z]*\d+\+?char/

function isValue(value: string): boolean {
  return !PLACEHOLDER.test(value) && !VARIABLE.test(value)
}

/** Where any word could be the password, those that examples use are still let through. */
function isLiteral(value: string): boolean {
  return isValue(value) && !/^(?:(?:my|new|some)?[_-]?(?:password|secret)|change-?me|example)$/i.test(value)
}

function isPassword(value: string): boolean {
  const isWords = REFERENCE.test(value) || SAID_OF_PASSWORDS.test(value)
  return isValue(value) && !isWords && /[a-z]/i.test(value) && /[\d@#%^&$]|!./.test(value)
}

/** Names such as `prod-db-2024` and `oauth2_client_id` are words and numbers. A token has a run that is neither. */
export function isToken(value: string): boolean {
  const isRandom = (run: string): boolean =>
    (run.match(/\d+|[a-z]+/gi)?.length ?? 0) >= 4 ||
    (run.length >= 16 && /\d/.test(run) && /[a-z]/i.test(run))
  return (
    isValue(value) &&
    !REFERENCE.test(value) &&
    (value.split(/[^a-z0-9]/i).some(isRandom) || /^([a-f\d]{4,}-){3}/i.test(value))
  )
}

/** Stricter than `isToken`, for a value with a vague label. It passes hashes and ids, whose letters have one case. */
function isScrambled(value: string): boolean {
  return isToken(value) && /[a-z]/.test(value) && (value.match(/\d[A-Z]|[A-Z]\d/g)?.length ?? 0) >= 3
}

/** `pwd` is also the shell's working directory. */
function isPasswordNotPath(value: string): boolean {
  return isPassword(value) && !/^[/~]|^[a-z]:[\\/]/i.test(value)
}

/** `user:password` in base64, as Docker and npm keep a login. */
function isEncodedLogin(value: string): boolean {
  try {
    const password = /^[!-9;-~]+:([ -~]+)$/.exec(atob(value))?.[1]
    return password !== undefined && isValue(password)
  } catch {
    return false
  }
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
  'xai-[A-Za-z0-9]{40}',
  'AIza[\\w-]{30}',
  '(?:ya29\\.|GOCSPX-|pypi-AgE|hv[sb]\\.|dckr_pat_|ATATT3)[\\w-]{20}',
  'SG\\.[\\w-]{16,32}\\.[\\w-]{16}',
  'AGE-SECRET-KEY-1[A-Z0-9]{20}',
  '\\d{8,10}:AA[\\w-]{30}',
]
/** Quotes, also escaped ones, and Markdown's emphasis. */
const QUOTES = String.raw`(?:\\?["'\x60]|\*\*|\]){0,2}`
/** As in "the key for staging is", and in `password: string =`. */
const QUALIFIER = String.raw`(?: (?:for|of)(?: [\w.-]{1,30}){1,4}?|: ?str(?:ing)?)?`
const IS_SET_TO = String.raw`${QUALIFIER}${QUOTES}[ \t]{0,20}(?::=|=>|[=:\uff1a]|\bis\b:?)(?:\*\*)?[ \t]{0,20}${QUOTES}`
const PASSWORD = 'pass(?:word|wd|phrase)'
const TOKEN =
  'token|secret|(?:api|access|secret|private|account|signing|encryption|master|app)[ _-]?key(?:_base)?|key-data'
const SQL_ACCOUNT = '(?:CREATE|ALTER) (?:USER|ROLE|LOGIN)'
const SQL_ROLE_OPTION =
  'WITH|ENCRYPTED|(?:NO)?(?:LOGIN|SUPERUSER|CREATEDB|CREATEROLE|INHERIT|REPLICATION|BYPASSRLS)'
const SQL_PASSWORD = String.raw`(?:PASSWORD(?: ?=)?|IDENTIFIED(?: WITH \w{1,40})? BY)\s{1,20}N?['"]([^\s'"\x60]{4,200})`

/** Captures a value of at least that length, without the punctuation of the sentence around it. */
function valuePattern(least: number): string {
  return String.raw`([^\s"'\x60,;]{${least - 1},200}[^\s"'\x60,;.)?:\\])`
}

/** Matches a value that is assigned to the label, follows it as a flag, or stands in it as an XML element. */
function matchLabelled(label: string, least: number): RegExp {
  const forms = [
    `(?:${label})${IS_SET_TO}(?:base64:)?`,
    `--(?:[a-z]{1,20}-)?(?:${label}) ["']?`,
    // In `user:<password>@host` it is a placeholder, and no tag.
    String.raw`<(?:${label})>(?=\w|[^\s<]{1,200}</)`,
  ]
  return new RegExp(`(?:${forms.join('|')})${valuePattern(least)}`, 'gi')
}

/** Matches a variable of a Kubernetes container, in YAML or JSON, whose name ends with the label. */
function matchNameAndValue(label: string): RegExp {
  // In code, as in `{ name: 'password', value: typed }`, a value without quotes is a variable.
  const name = String.raw`name["']?: {0,4}["']?[\w.-]{0,60}(?:${label})(?!["'],\s{1,80}value: {0,4}[a-z_])["']?`
  return new RegExp(String.raw`${name}[\s,]{1,80}["']?value["']?: {0,4}["']?${valuePattern(6)}`, 'gi')
}

const SHAPES: readonly Shape[] = [
  {
    kind: 'a private key',
    cue: 'private key|putty-user',
    pattern:
      /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[ \t]{0,8}(?:\r?\n|\\[rn])\s{0,40}[\w+/]|(?:[\s>#*|"',+]|\/\/ |\\{1,2}[rn]){0,40}[\w+/]{16})|PuTTY-User-Key-File-\d: /g,
  },
  { kind: 'an AWS access key', pattern: /(?<![A-Za-z0-9])A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])/g },
  {
    kind: 'an access token',
    pattern: new RegExp(`(?<![A-Za-z0-9])(${TOKEN_PREFIXES.join('|')})`, 'g'),
    isReal: (value) => !/[_-](?:x{16,}$|your[_-])/i.test(value),
  },
  { kind: 'a signed web token', cue: 'eyj', pattern: /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8}/g },
  {
    kind: "a webhook's secret address",
    cue: 'hooks',
    pattern:
      /hooks\.slack\.com\/services\/T\w{5,20}\/B\w{5,20}\/\w{16}|discord(?:app)?\.com\/api\/webhooks\/\d{5,25}\/[\w-]{30}/g,
  },
  {
    kind: 'a URL with a password',
    cue: '://',
    // Not a port, an image's digest, or a local default such as `guest:guest@localhost`.
    pattern:
      /:\/\/(?!(?:postgres:postgres|guest:guest|root:root)@(?:localhost|127\.0\.0\.1)(?![\w-]|\.\w))[^\s/:?#]{0,100}:(?!\d{1,5}[/?#])([^\s/@]{1,200})@(?!sha256:)[\w[]/g,
    isReal: isValue,
  },
  { kind: 'a URL with a token', cue: '://', pattern: /https?:\/\/([\w-]{20,200})@\w/g, isReal: isToken },
  {
    kind: 'an authorization header',
    cue: 'bearer|auth',
    pattern: /\b(?:Bearer|Authorization["']?: {0,2}["']?(?:Basic|Token)) {1,2}([\w.+/=~-]{16,200})/gi,
    isReal: (value) => isToken(value) || /^[A-Za-z0-9+/]+=+$/.test(value),
  },
  {
    kind: 'a password',
    cue: 'pass|pwd|密码',
    pattern: matchLabelled(`${PASSWORD}|(?<!first|second|third|render|next|last)_pass|[_;]pwd|密码`, 6),
    isReal: isPassword,
  },
  {
    kind: 'a password',
    cue: 'curl|mysql|mariadb|login',
    pattern:
      /\b(?:curl [^\n]{0,200}?(?:-u|--user) ["']?[^\s:]{1,100}:|(?:mysql|mariadb)[a-z]{0,8} [^\n]{0,200}?(?<= )-p["']?|(?:docker|podman) login(?: [^\s;&|,]{1,100}){0,5}? -p ["']?|login \S{1,100}\s{1,20}password )([^\s"']{6,200})/g,
    isReal: isPassword,
  },
  {
    // In SQL, whatever is given is the password, even plain words.
    kind: 'a password',
    cue: 'pass|identified',
    pattern: new RegExp(String.raw`\b(?:${SQL_ACCOUNT}|GRANT)\b[^;]{0,200}?\b${SQL_PASSWORD}`, 'g'),
    isReal: isLiteral,
  },
  {
    // In lower case the same words are often English, so only a whole statement counts.
    kind: 'a password',
    cue: 'pass|identified',
    pattern: new RegExp(
      String.raw`\b(?:${SQL_ACCOUNT}(?: IF (?:NOT )?EXISTS)?|GRANT [^;]{1,100}? ON \S{1,100} TO)\s{1,20}\S{1,100}\s{1,20}(?:(?:${SQL_ROLE_OPTION})\s{1,20}){0,8}${SQL_PASSWORD}`,
      'gi',
    ),
    isReal: isLiteral,
  },
  {
    // A plain word counts only in quotes or before a command, unlike that of "sshpass -p leaks it".
    kind: 'a password',
    cue: 'pass',
    pattern:
      /\bsshpass -p ?(?:['"]|(?![a-z]{1,200}[.,;:)]?(?![^\s\x60])(?! (?:ssh|scp|sftp|rsync)\b)))([^\s'"\x60]{4,200})/gi,
    isReal: isLiteral,
  },
  // Oracle takes the password without quotes. In lower case, the words are more likely English.
  {
    kind: 'a password',
    cue: 'identified',
    pattern: new RegExp(`IDENTIFIED BY ["']?${valuePattern(6)}`, 'g'),
    isReal: isPassword,
  },
  {
    kind: 'a password',
    cue: 'value',
    pattern: matchNameAndValue(`${PASSWORD}|_pass|_pwd`),
    isReal: (value) =>
      isLiteral(value) && !REFERENCE.test(value) && !/^(?:(?:en|dis)abled|required|optional)$/i.test(value),
  },
  { kind: 'a token or secret key', cue: 'value', pattern: matchNameAndValue(TOKEN), isReal: isToken },
  {
    kind: 'a signed URL',
    cue: 'signature',
    pattern: /[?&;](?:X-(?:Amz|Goog)-)?Signature=([\w%+/=~-]{20,200})/gi,
    isReal: isToken,
  },
  {
    // In a line of an .env file, even plain letters are a value.
    kind: 'a password',
    cue: 'pass',
    pattern: /PASSWORD=["']?([A-Za-z]{12,200})(?![^\s"'])/g,
    isReal: (value) => isValue(value) && !/pass|secret|change|example|your/i.test(value),
  },
  {
    kind: 'a password',
    cue: 'pwd',
    pattern: new RegExp(String.raw`\bpwd${QUOTES} ?[=:] ?${QUOTES}${valuePattern(6)}`, 'gi'),
    isReal: isPasswordNotPath,
  },
  {
    kind: "a registry's login",
    cue: 'auth',
    pattern: new RegExp(String.raw`(?<![a-z])auth${IS_SET_TO}([a-z\d+/]{8,400}={0,2})`, 'gi'),
    isReal: isEncodedLogin,
  },
  // The base64 of a Docker config, as a Kubernetes secret holds it.
  { kind: "a registry's login", cue: 'eyj', pattern: /eyJhdXRocyI6[A-Za-z\d+/]{40}/g },
  {
    kind: 'a session cookie',
    cue: 'cookie|curl|sessionid|sessid|connect.sid',
    pattern: new RegExp(
      String.raw`(?:(?:cookies?["']?[: ]|\bcurl [^\n]{0,200}?-b )[^\n]{0,200}?(?:sess(?:ion)?(?:[_-]?id)?|sid|auth)|JSESSIONID|PHPSESSID|connect\.sid)=${valuePattern(16)}`,
      'gi',
    ),
    isReal: isToken,
  },
  {
    kind: 'a token or secret key',
    cue: 'token|secret|key',
    pattern: matchLabelled(TOKEN, 12),
    isReal: isToken,
  },
  {
    kind: 'a token or secret key',
    cue: 'token|secret|key|pass|[?&]sig|auth',
    pattern: new RegExp(
      String.raw`(?:(?:${TOKEN}|${PASSWORD})[\s:|]{1,20}|(?:[?&](?:key|sig)|authorization|auth)${IS_SET_TO})${valuePattern(20)}`,
      'gi',
    ),
    isReal: isScrambled,
  },
]

const CUES: RegExp = new RegExp(
  [...new Set(SHAPES.flatMap(({ cue }) => cue?.split('|') ?? []))].join('|'),
  'i',
)
/** No shape matches fewer characters. */
const SHORTEST = 7
const WITHOUT_CUE: readonly Shape[] = SHAPES.filter(({ cue }) => cue === undefined)

/** Goes by known prefixes and by what a value is assigned to. A bare hash or id is never taken for a secret. */
export function findCredential(text: string): Credential | undefined {
  if (text.length < SHORTEST) return undefined
  for (const { kind, pattern, isReal } of CUES.test(text) ? SHAPES : WITHOUT_CUE) {
    // `matchAll` copies its pattern, which costs more than the search of a text that has no match.
    if (text.search(pattern) < 0) continue
    for (const { 1: value = '', index } of text.matchAll(pattern)) {
      if (!isReal || isReal(value)) return { kind, index }
    }
  }
  return undefined
}
