/** A URL, with or without a login and a port. As for git, a login ends where `?` or `#` begins. */
const URL_FORM: RegExp = /^(?!file:)([a-z][a-z0-9+]*):\/\/(?:[^/?#]*@)?(\[[^\]/]+\]|[^/:]+)(?::\d*)?\/(.+)$/i
const SCP_FORM: RegExp = /^(?:[^/:]*@)?(\[[^\]/]+\]|[^/:]{2,}):(?!\/\/)(.+)$/

/** Services that give a repository another address for SSH than for HTTPS. */
const SPELLINGS: readonly [RegExp, string][] = [
  [/^(?:ssh|www)\.(github\.com\/)/, '$1'],
  [/^(?:altssh|www)\.((?:gitlab\.com|bitbucket\.org)\/)/, '$1'],
  [/^ssh\.dev\.azure\.com\/v3\/([^/]+\/[^/]+)\//, 'dev.azure.com/$1/_git/'],
]

export function withoutGit(path: string): string {
  return path.replace(/\/?\.git\/*$|\/+$/, '')
}

/** The host and the path of a git remote, the same for SSH and HTTPS, and with no login. Nothing for a folder. */
export function repositoryAt(remote: string): string | undefined {
  const [, scheme = '', ...inUrl] = URL_FORM.exec(remote) ?? []
  const [host, path] = scheme ? inUrl : (SCP_FORM.exec(remote)?.slice(1) ?? [])
  if (host === undefined || path === undefined) return undefined
  const isWeb = /^https?$/i.test(scheme)
  // A helper's address, as in `hg::https://…`, may have a login of its own.
  const plain = isWeb ? path.replace(/[?#].*/, '') : path.replace(/\/\/[^/]*@/, '//')
  const repository = `${host}/${withoutGit(plain.replace(/^\/+/, ''))}`.toLowerCase()
  return SPELLINGS.reduce((name, [other, usual]) => name.replace(other, usual), repository)
}
